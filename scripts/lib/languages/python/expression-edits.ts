import { isOneLine } from "../layout.ts";
import { is, type Node, withoutParentheses } from "./ast.ts";
import { scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";
import { isCertainlyBool, isCertainlyInt, operatorsOf } from "./values.ts";

/** From the loosest to the tightest. */
const LEVELS = ["walrus", "conditional", "or", "and", "not", "comparison", "operand"] as const;
export type Precedence = (typeof LEVELS)[number];

const OPPOSITES: Record<string, string> = { is: "is not", "is not": "is", in: "not in", "not in": "in" };
const INTEGER_OPPOSITES: Record<string, string> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

/** The grammar reads `x := a if b else c` as a conditional that starts with a walrus. Python does not. */
export const isMisreadWalrus = (node: Node): boolean =>
  is(node, "conditional_expression") && is(node.children[0], "named_expression");

function precedenceOf(node: Node): Precedence {
  if (is(node, "named_expression", "yield") || isMisreadWalrus(node)) return "walrus";
  if (is(node, "conditional_expression", "lambda")) return "conditional";
  if (is(node, "boolean_operator")) return node.parts.some((part) => is(part, "or")) ? "or" : "and";
  if (is(node, "not_operator")) return "not";
  return is(node, "comparison_operator") ? "comparison" : "operand";
}

/** Whether a line break in an expression is outside its own brackets, and so needs some around it. */
function breaksOutsideBrackets(source: PythonSource, node: Node): boolean {
  if (isOneLine(source, node) || is(node, "string")) return false;
  const opening = node.parts.findIndex((part) => is(part, "(", "[", "{"));
  const outside = opening < 0 ? node.parts : node.parts.slice(0, opening + 1);
  return outside.some((part, index) => {
    const gap = source.text.slice(outside[index - 1]?.end ?? part.start, part.start);
    return gap.includes("\n") || breaksOutsideBrackets(source, part);
  });
}

/** An expression's text, in parentheses only if it needs them where this precedence is the loosest allowed. */
export function textAt(source: PythonSource, expression: Node, loosest: Precedence): string {
  const node = withoutParentheses(expression);
  const isTooLoose = LEVELS.indexOf(precedenceOf(node)) < LEVELS.indexOf(loosest) || is(node, "yield");
  if (!isTooLoose && !breaksOutsideBrackets(source, node)) return source.textOf(node);
  return node === expression ? `(${source.textOf(node)})` : source.textOf(expression);
}

/** Only `is` and `in` have exact opposites: sets are partly ordered, NaN not at all, and `!=` is its own method. */
function flipped(source: PythonSource, comparison: Node): string | undefined {
  const [operator, chained] = operatorsOf(comparison);
  if (!operator || chained || breaksOutsideBrackets(source, comparison)) return undefined;
  const areIntegers = comparison.children.every((operand) => isCertainlyInt(source, operand));
  const opposite = OPPOSITES[operator.type] ?? (areIntegers ? INTEGER_OPPOSITES[operator.type] : undefined);
  return opposite && comparison.children.map((operand) => source.textOf(operand)).join(` ${opposite} `);
}

/** A test with the opposite outcome. */
export function negated(source: PythonSource, test: Node): string {
  const node = withoutParentheses(test);
  if (is(node, "not_operator")) return textAt(source, node.children[0] as Node, "or");
  return flipped(source, node) ?? `not ${textAt(source, test, "operand")}`;
}

/** `True` or `False`, by whether a test has this outcome. Undefined if that takes `bool`, and it is shadowed. */
export function asBool(source: PythonSource, test: Node, outcome: boolean): string | undefined {
  const node = withoutParentheses(test);
  if (!outcome)
    return is(node, "not_operator") ? asBool(source, node.children[0] as Node, true) : negated(source, test);
  if (isCertainlyBool(source, test)) return textAt(source, test, "or");
  if (!scopesOf(source).isBuiltin("bool", test)) return undefined;
  return `bool(${is(node, "yield", "generator_expression") ? source.textOf(test) : source.textOf(node)})`;
}

/** The operands of `a and b and c`. */
export function conjunctsOf(test: Node): Node[] {
  const node = withoutParentheses(test);
  return precedenceOf(node) === "and" ? node.children.flatMap(conjunctsOf) : [test];
}
