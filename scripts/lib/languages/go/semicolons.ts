import { is, type Node } from "../tree-sitter/node.ts";
import type { AdaptedSource } from "../tree-sitter/source.ts";

// Go puts a semicolon at the end of a line, even when the line ends inside a block comment. The grammar
// does so only where one would parse.

const ENDS_STATEMENT =
  /identifier$|_literal$|^(label_name|nil|true|false|iota|break|continue|fallthrough|return|\+\+|--|[)\]}])$|^fallthrough_statement$/;

/** Nodes whose children are each ended by a semicolon. */
const SEQUENCES = [
  "source_file",
  "statement_list",
  "field_declaration_list",
  "interface_type",
  "import_spec_list",
  "var_spec_list",
  "const_declaration",
  "type_declaration",
];

const endsLine = (token: Node, next: Node | undefined, { text }: AdaptedSource): boolean =>
  ENDS_STATEMENT.test(token.type) && (!next || text.slice(token.end, next.start).includes("\n"));

function endsMember(token: Node): boolean {
  for (let node: Node | undefined = token; node?.end === token.end; node = node.parent)
    if (node.isNamed && is(node.parent, ...SEQUENCES)) return true;
  return false;
}

/** One before a closing bracket may be left out, so it does not count. */
export function impliedSemicolon(
  token: Node,
  next: Node | undefined,
  source: AdaptedSource,
): string | undefined {
  const isOptional = is(next, ")", "}") && endsMember(token);
  return endsLine(token, next, source) && !isOptional ? ";" : undefined;
}

export const misplacedLineBreaks = (source: AdaptedSource): string[] =>
  source
    .tokens()
    .filter((token, index, tokens) => endsLine(token, tokens[index + 1], source) && !endsMember(token))
    .map((token) => `a line break after \`${source.textOf(token)}\` ends the statement too soon`);
