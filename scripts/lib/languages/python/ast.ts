import type { Span } from "../text.ts";

/** A node of tree-sitter's Python grammar, copied out of WebAssembly once. Comments are left out. */
export interface Node extends Span {
  type: string;
  /** Its role in the parent, such as `condition` or `body`. */
  field: string | null;
  isNamed: boolean;
  parent: Node | undefined;
  /** Without keywords and punctuation. */
  children: Node[];
  /** With them. */
  parts: Node[];
}

export const is = (node: Node | undefined, ...types: string[]): boolean =>
  node !== undefined && types.includes(node.type);

export const field = (node: Node | undefined, name: string): Node | undefined =>
  node?.parts.find((part) => part.field === name);

export const fields = (node: Node, name: string): Node[] =>
  node.children.filter((child) => child.field === name);

export const childOfType = (node: Node | undefined, ...types: string[]): Node | undefined =>
  node?.parts.find((part) => types.includes(part.type));

/** The indented block of a compound statement or clause. */
export const blockOf = (node: Node | undefined): Node | undefined => childOfType(node, "block");

/** The function or class under any decorators. */
export const undecorated = (node: Node): Node => field(node, "definition") ?? node;

export function withoutParentheses(node: Node): Node {
  const [inner] = node.children;
  return node.type === "parenthesized_expression" && inner ? withoutParentheses(inner) : node;
}

export const isStringStatement = (node: Node): boolean =>
  node.type === "expression_statement" &&
  node.children.length === 1 &&
  is(node.children[0], "string", "concatenated_string");

/** The identifier of a parameter of any form. */
export function parameterName(parameter: Node): Node | undefined {
  if (parameter.type === "identifier") return parameter;
  const inner = field(parameter, "name") ?? parameter.children[0];
  return inner && parameterName(inner);
}
