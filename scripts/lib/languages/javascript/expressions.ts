import { commentsIn } from "../layout.ts";
import type { Replacement } from "../text.ts";
import { ancestorOf, is, type Node, type NodeOf, operandsOf } from "./ast.ts";
import { replacesGlobal } from "./patches.ts";
import { scopesOf } from "./scopes.ts";
import { canStartAt, skipTrivia } from "./seams.ts";
import type { JavaScriptSource } from "./source.ts";
import { isBoolean } from "./values.ts";

/** How tightly an expression holds together, in the few steps that the fixes need to tell apart. */
const TIGHTNESS = { sequence: 0, assignment: 1, or: 2, and: 3, binary: 4, unary: 5, primary: 6 } as const;
type Tightness = keyof typeof TIGHTNESS;

/** An expression's text, without parentheses around it: the syntax tree has none either. */
export interface Written {
  text: string;
  tightness: Tightness;
}

const OPPOSITES: Record<string, string> = { "===": "!==", "!==": "===", "==": "!=", "!=": "==" };
/** At the start of a statement, these begin something other than an expression. */
export const MISREAD_AT_START = /^(\{|(function|class|let|async)\b)/;
const WORD_CHARACTER = /[\p{ID_Continue}$]/u;

function tightnessOf(node: Node): Tightness {
  switch (node.type) {
    case "SequenceExpression":
      return "sequence";
    case "AssignmentExpression":
    case "ArrowFunctionExpression":
    case "YieldExpression":
    case "ConditionalExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return "assignment";
    case "LogicalExpression":
      // `??` may not stand bare beside `&&` or `||`.
      return ({ "??": "assignment", "||": "or", "&&": "and" } as const)[node.operator];
    case "BinaryExpression":
      return "binary";
    case "UnaryExpression":
    case "UpdateExpression":
    case "AwaitExpression":
    case "TSTypeAssertion":
      return "unary";
    default:
      return "primary";
  }
}

export const written = (source: JavaScriptSource, node: Node): Written => ({
  text: source.textOf(node),
  tightness: tightnessOf(node),
});

/** The text, in parentheses if it would come apart in a place that needs this much. */
export const atLeast = (needed: Tightness, { text, tightness }: Written): string =>
  TIGHTNESS[tightness] < TIGHTNESS[needed] ? `(${text})` : text;

export function joined(operator: "&&" | "||", operands: Written[]): Written {
  const tightness = operator === "&&" ? "and" : "or";
  return { text: operands.map((operand) => atLeast(tightness, operand)).join(` ${operator} `), tightness };
}

export const isNot = (node: Node | null | undefined): node is NodeOf<"UnaryExpression"> =>
  is(node, "UnaryExpression") && node.operator === "!";

/** Equality has an opposite. Order has none: with `NaN`, both `a > b` and `a <= b` are false. */
function flipped(source: JavaScriptSource, node: Node): Written | undefined {
  const opposite = is(node, "BinaryExpression") && OPPOSITES[node.operator];
  if (!opposite) return undefined;
  const { text } = source;
  let at = skipTrivia(text, node.left.end);
  while (text[at] === ")") at = skipTrivia(text, at + 1);
  return {
    text: text.slice(node.start, at) + opposite + text.slice(at + opposite.length, node.end),
    tightness: "binary",
  };
}

const not = (operand: Written): Written => ({ text: `!${atLeast("unary", operand)}`, tightness: "unary" });

/** An expression that is truthy exactly when the test is not. */
export function negated(source: JavaScriptSource, test: Node): Written {
  if (isNot(test)) return written(source, test.argument);
  if (is(test, "LogicalExpression") && test.operator !== "??" && commentsIn(source, test).length === 0) {
    const operands = operandsOf(test, test.operator);
    const opposites = operands.map((operand) => negated(source, operand));
    const isPlainer = opposites.every(
      ({ text, tightness }) => TIGHTNESS[tightness] > TIGHTNESS.and && !text.startsWith("!("),
    );
    if (isPlainer) return joined(test.operator === "&&" ? "||" : "&&", opposites);
  }
  return flipped(source, test) ?? not(written(source, test));
}

/** An expression that is `true` when the test's truthiness is `wanted`, and otherwise `false`. */
export function asBoolean(source: JavaScriptSource, test: Node, wanted: boolean): Written {
  if (!wanted)
    return isNot(test)
      ? asBoolean(source, test.argument, true)
      : (flipped(source, test) ?? not(written(source, test)));
  const value = written(source, test);
  if (isBoolean(source, test)) return value;
  if (!scopesOf(source).isGlobalAt(test, "Boolean") || replacesGlobal(source, "Boolean"))
    return not(not(value));
  return { text: `Boolean(${atLeast("assignment", value)})`, tightness: "primary" };
}

function tightnessNeededAt(node: Node): Tightness {
  const { parent } = node;
  if (is(parent, "LogicalExpression") && parent.operator !== "??") return tightnessOf(parent);
  if (is(parent, "ConditionalExpression") && parent.test === node) return "or";
  return tightnessOf(node) === "assignment" || /Statement$/.test(parent?.type ?? "")
    ? "assignment"
    : tightnessOf(node);
}

function isInParentheses({ text }: JavaScriptSource, { start, end }: Node): boolean {
  return text[start - 1] === "(" && text[end] === ")";
}

/** Puts one expression in the place of another. Undefined when it would run into the statement before. */
export function replaceExpression(
  source: JavaScriptSource,
  node: Node,
  value: Written,
): Replacement | undefined {
  const isBracketed = isInParentheses(source, node);
  // Formatters bracket a ternary in these places, and nothing that replaces it.
  const shedsBrackets = isBracketed && is(node.parent, "ArrowFunctionExpression", "ReturnStatement");
  const { start, end } = shedsBrackets ? { start: node.start - 1, end: node.end + 1 } : node;
  let text = atLeast(isBracketed ? "assignment" : tightnessNeededAt(node), value);
  const owner = ancestorOf(node, (ancestor) =>
    is(ancestor, "ExpressionStatement", "ArrowFunctionExpression", "ExportDefaultDeclaration"),
  );
  if (owner && MISREAD_AT_START.test(text)) text = `(${text})`;
  if (owner?.start === start && !canStartAt(source, owner, text)) return undefined;
  const [before, after] = [start - 1, end].map((at) =>
    WORD_CHARACTER.test(source.text.charAt(at)) ? " " : "",
  );
  return { start, end, text: `${before}${text}${after}` };
}
