import { is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import {
  atLeast,
  isNot,
  joined,
  replaceExpression,
  type Written,
  written,
} from "../../languages/javascript/expressions.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, hasComments, type JavaScriptRule, quoted } from "./support/matching.ts";
import { allowsNullishOperators, areSameRead, nullTestIn } from "./support/syntax.ts";

interface Presence {
  subject: Node;
  isForMissing: boolean;
  operator: "||" | "??";
}

function presenceIn(source: JavaScriptSource, test: Node): Presence | undefined {
  const parts = is(test, "LogicalExpression") ? [test.left, test.right] : [test];
  const [first, second = first] = parts.map((part) => nullTestIn(source, part));
  if (!first)
    return { subject: isNot(test) ? test.argument : test, isForMissing: isNot(test), operator: "||" };
  const isJoinedRightly =
    !is(test, "LogicalExpression") ||
    (test.operator === (first.isForMissing ? "||" : "&&") && nullTestIn(source, test.right));
  const coversBoth =
    second?.isForMissing === first.isForMissing &&
    areSameRead(source, first.subject, second.subject) &&
    new Set([...first.covers, ...second.covers]).size === 2;
  return isJoinedRightly && coversBoth ? { ...first, operator: "??" } : undefined;
}

function matchAt(context: Context, node: NodeOf<"ConditionalExpression">): Match | undefined {
  const { source } = context;
  const presence = presenceIn(source, node.test);
  if (!presence) return undefined;
  const { subject, isForMissing, operator } = presence;
  const [value, fallback] = isForMissing
    ? [node.alternate, node.consequent]
    : [node.consequent, node.alternate];
  if (!areSameRead(source, subject, value) || hasComments(source, node)) return undefined;
  // A chain of choices reads best as it is.
  if (is(fallback, "ConditionalExpression") || is(node.parent, "ConditionalExpression")) return undefined;
  if (operator === "??" && !allowsNullishOperators(context)) return undefined;
  const [left, right] = [written(source, value), written(source, fallback)];
  const plainer: Written =
    operator === "||"
      ? joined(operator, [left, right])
      : { text: `${left.text} ?? ${atLeast("binary", right)}`, tightness: "assignment" };
  if (plainer.text.includes("\n")) return undefined;
  const doubt = is(value, "Identifier") ? undefined : `${quoted(source, value)} would be read only once`;
  return {
    span: node,
    message: `${quoted(source, node)} is a long way to write \`${operator}\``,
    advice: `Write \`${plainer.text}\`.`,
    fix: fixOf(replaceExpression(source, node, plainer), { doubt, needsProof: !doubt }),
  };
}

export const needlessTernary: JavaScriptRule = {
  name: "needless-ternary",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["prefer-logical-operator-over-ternary", "prefer-nullish-coalescing", "no-unneeded-ternary"],
  summary: "A ternary that only supplies a default",
  explanation: `\`name ? name : "guest"\` can be \`name || "guest"\`. A check for both \`null\` and
    \`undefined\` becomes \`??\`, if [the project allows it](configuration.md#language-versions). The fix is
    [made only if it is proven](proofs.md#built-in-fixes). For a property it is unproven, because a getter
    would run once instead of twice.`,
  refactoring: "Use the operator",
  examples: [
    {
      file: "greet.js",
      before: code`
        export function greet(name) {
          show(name ? name : "guest");
        }`,
      after: code`
        export function greet(name) {
          show(name || "guest");
        }`,
    },
  ],
  check: atEach(["ConditionalExpression"], matchAt),
};
