import { move } from "../move/move.ts";
import type { Operator } from "../operator.ts";
import { extract } from "./extract/extract.ts";
import { javaScriptSyntax } from "./move.ts";

export const javascript: Operator = {
  extract,
  move: (project, request) => move(project, request, javaScriptSyntax),
};
