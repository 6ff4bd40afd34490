import { move } from "../move/move.ts";
import type { Operator } from "../operator.ts";
import { extract } from "./extract/extract.ts";
import { inline } from "./inline/inline.ts";
import { merge } from "./merge/merge.ts";
import { javaScriptSyntax } from "./move.ts";
import { rename } from "./rename/rename.ts";

export const javascript: Operator = {
  extract,
  rename,
  inline,
  merge,
  move: (project, request) => move(project, request, javaScriptSyntax),
};
