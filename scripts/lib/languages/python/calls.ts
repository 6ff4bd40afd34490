import { field, is, type Node } from "./ast.ts";
import type { PythonSource } from "./source.ts";

/** A generator expression that stands alone in a call is its one argument. */
export function argumentsOf(call: Node): Node[] {
  const list = field(call, "arguments");
  return list && !is(list, "argument_list") ? [list] : (list?.children ?? []);
}

export const isPositional = (argument: Node | undefined): argument is Node =>
  argument !== undefined && !is(argument, "keyword_argument", "list_splat", "dictionary_splat");

/** The one argument of a call that has no other, if it is given by position. */
export function onlyArgumentOf(call: Node): Node | undefined {
  const [first, second] = argumentsOf(call);
  return !second && isPositional(first) ? first : undefined;
}

export interface MethodCall {
  receiver: Node;
  method: string;
}

/** The parts of `receiver.method(...)`. */
export function methodCalled(source: PythonSource, node: Node | undefined): MethodCall | undefined {
  const callee = is(node, "call") ? field(node, "function") : undefined;
  const receiver = is(callee, "attribute") ? field(callee, "object") : undefined;
  return receiver && { receiver, method: source.textOf(field(callee, "attribute")) };
}

/** A name, or a chain of attributes and subscripts on one with names or literals for keys. */
export function isPlainRead(node: Node): boolean {
  if (is(node, "attribute", "subscript")) return node.children.every(isPlainRead);
  return is(node, "identifier", "integer") || isPlainString(node);
}

/** A string or bytes with no placeholder. */
export const isPlainString = (node: Node | undefined): boolean =>
  is(node, "string") && !node?.children.some((part) => is(part, "interpolation"));
