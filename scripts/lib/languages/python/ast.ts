import { firstIndexWhere } from "../../system/collections.ts";
import { childOfType, closest, field, fields, is, type Node } from "../tree-sitter/node.ts";

export { childOfType, field, fields, is, type Node };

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

/** The nearest node of these types around a node. */
export const ancestor = (node: Node, ...types: string[]): Node | undefined => closest(node.parent, ...types);

/** The nodes of these types in a node, itself included. */
export function descendants(node: Node, ...types: string[]): Node[] {
  const found: Node[] = [];
  const visit = (inner: Node): void => {
    if (types.includes(inner.type)) found.push(inner);
    for (const child of inner.children) visit(child);
  };
  visit(node);
  return found;
}

export function statementOf(node: Node): Node {
  return !node.parent || is(node.parent, "block", "module") ? node : statementOf(node.parent);
}

/** The statements in the block of a compound statement or clause. */
export const bodyOf = (node: Node | undefined): Node[] => blockOf(node)?.children ?? [];

export function siblingOf(node: Node, step: 1 | -1): Node | undefined {
  const siblings = node.parent?.children ?? [];
  return siblings[firstIndexWhere(siblings, ({ start }) => start >= node.start) + step];
}

/** The arms of an `if`: the statement itself, then each `elif` and the `else`. */
export const armsOf = (statement: Node): Node[] => [statement, ...fields(statement, "alternative")];

/** The two sides of a statement that is one plain `target = value`. */
export function plainAssignment(statement: Node | undefined): { target: Node; value: Node } | undefined {
  const assignment = is(statement, "expression_statement") ? statement?.children[0] : undefined;
  const [target, value] = [field(assignment, "left"), field(assignment, "right")];
  if (!is(assignment, "assignment") || field(assignment, "type") || is(value, "assignment")) return undefined;
  return target && value && { target, value };
}

/** What a statement returns, if it is a `return` with a value. */
export const returnedBy = (statement: Node | undefined): Node | undefined =>
  is(statement, "return_statement") ? statement?.children[0] : undefined;

/** An expression with the parentheses that are around it. */
export const withParentheses = (node: Node): Node =>
  node.parent && is(node.parent, "parenthesized_expression") ? withParentheses(node.parent) : node;
