import { isOneLine } from "../layout.ts";
import type { Replacement, Span } from "../text.ts";
import { field, is, type Node, withoutParentheses } from "./ast.ts";
import { scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";
import { isCertainlyBool, isCertainlyInt, operatorsOf } from "./values.ts";

/** From the loosest to the tightest. */
const LEVELS = ["walrus", "conditional", "or", "and", "not", "comparison", "operand"] as const;
export type Precedence = (typeof LEVELS)[number];

const DUAL = { and: "or", or: "and" } as const;
const OPPOSITES: Record<string, string> = { is: "is not", "is not": "is", in: "not in", "not in": "in" };
const INTEGER_OPPOSITES: Record<string, string> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

const RUN_TOGETHER = /^([\p{L}\p{N}_.][\p{L}\p{N}_.]|\{\{)$/u;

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

/** Writes one expression over another, and keeps it from running into a keyword or an f-string's brace. */
export function replaceExpression(
  { text: whole }: PythonSource,
  { start, end }: Span,
  text: string,
): Replacement {
  const gap = (before = "", after = ""): string => (RUN_TOGETHER.test(before + after) ? " " : "");
  return { start, end, text: gap(whole[start - 1], text[0]) + text + gap(text.at(-1), whole[end]) };
}

/** Only `is` and `in` have exact opposites: sets are partly ordered, NaN not at all, and `!=` is its own method. */
function flipped(source: PythonSource, comparison: Node): string | undefined {
  const [operator, chained] = operatorsOf(comparison);
  if (!operator || chained || breaksOutsideBrackets(source, comparison)) return undefined;
  const areIntegers = comparison.children.every((operand) => isCertainlyInt(source, operand));
  const opposite = OPPOSITES[operator.type] ?? (areIntegers ? INTEGER_OPPOSITES[operator.type] : undefined);
  return opposite && comparison.children.map((operand) => source.textOf(operand)).join(` ${opposite} `);
}

/** The operands of `a and b and c`, or of the same with `or`. */
export function operandsOf(test: Node, operator: "and" | "or"): Node[] {
  const node = withoutParentheses(test);
  return precedenceOf(node) === operator
    ? node.children.flatMap((side) => operandsOf(side, operator))
    : [test];
}

/** A chain of `and` or of `or` that is on one line and has no other inside it. */
function flatChain(
  source: PythonSource,
  node: Node,
): { operator: "and" | "or"; operands: Node[] } | undefined {
  if (!is(node, "boolean_operator") || !isOneLine(source, node)) return undefined;
  const operator = is(field(node, "operator"), "or") ? "or" : "and";
  const operands = operandsOf(node, operator).map(withoutParentheses);
  const isFlat = operands.every((operand) => !is(withoutNot(operand), "boolean_operator"));
  return isFlat ? { operator, operands } : undefined;
}

const withoutNot = (node: Node): Node =>
  is(node, "not_operator") ? withoutNot(withoutParentheses(node.children[0] as Node)) : node;

/** A test with the opposite outcome. */
export function negated(source: PythonSource, test: Node, loosest: Precedence = "or"): string {
  const node = withoutParentheses(test);
  if (is(node, "not_operator")) return textAt(source, node.children[0] as Node, loosest);
  const chain = flatChain(source, node);
  const opposites = chain?.operands.map((operand) => negated(source, operand, "not"));
  if (chain && opposites?.every((text) => !text.startsWith("not (")))
    return opposites.join(` ${DUAL[chain.operator]} `);
  return flipped(source, node) ?? `not ${textAt(source, test, "operand")}`;
}

/** As a value, `a and b` hands on an `a` that it has tested, and `bool` or `not` would test it again. */
function retestsOperand(source: PythonSource, node: Node): boolean {
  if (is(node, "not_operator")) return retestsOperand(source, withoutParentheses(node.children[0] as Node));
  if (is(node, "conditional_expression"))
    return node.children.some((part) => retestsOperand(source, withoutParentheses(part)));
  if (!is(node, "boolean_operator")) return false;
  const givesBool = (side: Node): boolean =>
    is(side, "boolean_operator")
      ? side.children.map(withoutParentheses).every(givesBool)
      : is(side, "comparison_operator") || isCertainlyBool(source, side);
  const [left, right] = node.children.map(withoutParentheses) as [Node, Node];
  return !givesBool(left) || retestsOperand(source, left) || retestsOperand(source, right);
}

/** `True` or `False`, by whether a test has this outcome. Undefined if there is no plain way to write that. */
export function asBool(
  source: PythonSource,
  test: Node,
  outcome: boolean,
  loosest: Precedence = "or",
): string | undefined {
  const node = withoutParentheses(test);
  if (!outcome && is(node, "not_operator")) return asBool(source, node.children[0] as Node, true, loosest);
  if (retestsOperand(source, node)) {
    if (is(node, "not_operator")) return asBool(source, node.children[0] as Node, false);
    const chain = flatChain(source, node);
    const answers = chain?.operands.map((operand) => asBool(source, operand, outcome, "not"));
    if (!chain || answers?.includes(undefined)) return undefined;
    return answers?.join(` ${outcome ? chain.operator : DUAL[chain.operator]} `);
  }
  if (!outcome) return flipped(source, node) ?? `not ${textAt(source, test, "operand")}`;
  if (isCertainlyBool(source, test)) return textAt(source, test, loosest);
  if (!scopesOf(source).isBuiltin("bool", test)) return undefined;
  return `bool(${is(node, "yield", "generator_expression") ? source.textOf(test) : source.textOf(node)})`;
}
