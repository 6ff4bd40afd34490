import { ancestor, armsOf, descendants, field, is, type Node, withoutParentheses } from "./ast.ts";
import { type Binding, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

// What mypy and pyright make of code. They read some things that make no difference when it runs.

export const STATIC_TEST = /\b(\w*sys\.platform|version_info|os\.name|TYPE_CHECKING|MYPY|PY[23])\b/;

const LITERAL_TYPES: Record<string, string> = {
  integer: "int",
  float: "float",
  string: "str",
  concatenated_string: "str",
  true: "bool",
  false: "bool",
  none: "None",
  list: "list",
  list_comprehension: "list",
  dictionary: "dict",
  dictionary_comprehension: "dict",
  set: "set",
  set_comprehension: "set",
  tuple: "tuple",
};
const MAY_RETURN_NOTHING = /^["']?(None|(\w+\.)?Any)["']?$/;
const SCALARS = ["int", "float", "str", "bytes", "bool"];
const ACCEPTS: Record<string, string[]> = { float: ["int", "bool"], int: ["bool"] };

/** Whether a type checker decides a test itself, and then skips the other branch. */
export const isStaticTest = (source: PythonSource, test: Node | undefined): boolean =>
  STATIC_TEST.test(source.textOf(test));

export const hasStaticArm = (source: PythonSource, statement: Node): boolean =>
  armsOf(statement).some((arm) => isStaticTest(source, field(arm, "condition")));

const isAnnotated = (definition: Node): boolean =>
  field(definition, "return_type") !== undefined ||
  descendants(field(definition, "parameters") as Node, "type").length > 0;

/** By default mypy reads everything but the bodies of functions with no annotation. */
export function isTypeChecked(node: Node): boolean {
  const definition = ancestor(node, "function_definition");
  return !definition || isAnnotated(definition);
}

/** Whether a function is declared to return something, so that it must say `return None` in full. */
export function promisesValue(source: PythonSource, definition: Node): boolean {
  const promised = source.textOf(field(definition, "return_type"));
  if (!promised || MAY_RETURN_NOTHING.test(promised)) return false;
  return descendants(definition, "yield").every(
    (node) => ancestor(node, "function_definition") !== definition,
  );
}

export const isDeclared = ({ sites }: Binding): boolean =>
  sites.some(({ identifier, kind }) => kind === "parameter" || field(identifier.parent, "type"));

export function literalTypeOf(source: PythonSource, expression: Node): string | undefined {
  const node = withoutParentheses(expression);
  if (is(node, "unary_operator")) return literalTypeOf(source, node.children[0] as Node);
  return is(node, "string") && /^r?b/i.test(source.textOf(node)) ? "bytes" : LITERAL_TYPES[node.type];
}

/**
 * A variable with no annotation takes its type from the first value assigned to it. This says whether the later
 * values are certain to fit that type, certain not to, or neither.
 */
export function fitFirstValue(source: PythonSource, values: readonly Node[]): boolean | undefined {
  const types = values.map((value) => literalTypeOf(source, value));
  // After `None`, mypy waits for the next value and makes the type optional.
  const isOptional = types[0] === "None";
  const [first, ...later] = isOptional ? types.filter((type) => type !== "None") : types;
  if (later.length === 0) return true;
  if (first === undefined) return undefined;
  if (later.some((type) => type && type !== first && !ACCEPTS[first]?.includes(type))) return false;
  return SCALARS.includes(first) && !later.includes(undefined) ? true : undefined;
}

/** Whether mypy may reject one assignment for each of these values, where it took a choice among them. */
export function mayRejectSplit(source: PythonSource, target: Node, values: readonly Node[]): boolean {
  const binding = scopesOf(source).bindingOf(target);
  const hasType = binding && (isDeclared(binding) || binding.sites[0]?.identifier !== target);
  if (hasType || is(target, "subscript")) return false;
  return !(fitFirstValue(source, values) ?? !isTypeChecked(target));
}

/** Strict mypy lets a value of type `Any` be returned as one case of a choice, but not by a `return` of its own. */
export function mayReturnAny(
  source: PythonSource,
  values: readonly Node[],
  isStrict: () => boolean,
): boolean {
  const definition = values[0] && ancestor(values[0], "function_definition");
  if (!definition || !promisesValue(source, definition)) return false;
  if (values.every((value) => literalTypeOf(source, value))) return false;
  return /\bAny\b/.test(source.textOf(definition)) || isStrict();
}

/** The values that a conditional expression may give, in the order of the text. */
export function outcomesOf(expression: Node): Node[] {
  const node = withoutParentheses(expression);
  const [yes, , no] = node.children;
  return is(node, "conditional_expression") && yes && no ? [yes, no].flatMap(outcomesOf) : [node];
}
