import { descendants, field, is, type Node } from "./ast.ts";
import type { PythonSource } from "./source.ts";
import { builtinCalled } from "./values.ts";

const CONSUMES = /^(all|any|dict|frozenset|list|max|min|next|set|sorted|sum|tuple)$/;
const TAKES_KEY = /^(max|min|sorted)$/;

/** A comprehension, unlike these, runs in place. */
export const isClosure = (node: Node): boolean =>
  is(node, "function_definition", "class_definition", "lambda", "generator_expression");

/** Whether a generator expression or a lambda is handed to a builtin that runs it at once and does not keep it. */
export function runsAtOnce(source: PythonSource, closure: Node): boolean {
  const isKey = is(closure, "lambda") && source.textOf(field(closure.parent, "name")) === "key";
  const argument = isKey ? (closure.parent as Node) : closure;
  const list = is(argument.parent, "argument_list") ? (argument.parent as Node) : argument;
  const call = list.field === "arguments" ? list.parent : undefined;
  if (!call || descendants(call, "named_expression", "await", "yield").length > 0) return false;
  const [name, callee] = [builtinCalled(source, call) ?? "", field(call, "function")];
  if (isKey) return TAKES_KEY.test(name);
  const isFirst = list === closure || list.children[0] === closure;
  const joins = is(field(callee, "object"), "string") && source.textOf(field(callee, "attribute")) === "join";
  // Given several values, `min` and `max` return one of them.
  const isOneOfSeveral =
    /^m/.test(name) && list !== closure && list.children.slice(1).some((one) => !is(one, "keyword_argument"));
  return is(closure, "generator_expression") && isFirst && !isOneOfSeveral && (joins || CONSUMES.test(name));
}

/** Whether an item of a `with` statement may end an exception. A file never does. */
export function maySwallow(source: PythonSource, item: Node): boolean {
  const value = field(item, "value") as Node;
  return builtinCalled(source, is(value, "as_pattern") ? (value.children[0] as Node) : value) !== "open";
}
