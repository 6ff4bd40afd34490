import { move } from "../move/move.ts";
import { renameAcrossFiles } from "../move/rename.ts";
import type { Operator } from "../operator.ts";
import { extract } from "./extract/extract.ts";
import { inline } from "./inline/inline.ts";
import { merge } from "./merge/merge.ts";
import { javaScriptSyntax } from "./move.ts";
import { rename } from "./rename/rename.ts";

export const javascript: Operator = {
  extract,
  rename: (project, request) =>
    renameAcrossFiles(project, request, javaScriptSyntax) ?? rename(project, request),
  inline,
  merge,
  move: (project, request) => move(project, request, javaScriptSyntax),
};
