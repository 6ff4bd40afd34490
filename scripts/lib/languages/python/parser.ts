import { type Grammar, loadGrammar, type TreeParser } from "../tree-sitter/parser.ts";
import type { Node } from "./ast.ts";

const endsInBlock = (node: Node): boolean => node.type === "block" || node.field === "definition";

const PYTHON: Grammar = {
  name: "tree-sitter-python",
  comments: ["comment"],
  readComment: (raw) => ({ style: "line", body: raw.slice(1) }),
  layout: "line_continuation",
  // The grammar counts the comments after a block as part of it.
  endOf: ({ type, parts, end }) =>
    type === "block" || parts.some(endsInBlock) ? (parts.at(-1)?.end ?? end) : end,
};

export const loadParser = (): Promise<TreeParser> => loadGrammar(PYTHON);
