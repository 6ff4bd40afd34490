import { is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { isPlaceholder } from "../../languages/javascript/build-branches.ts";
import { isNot } from "../../languages/javascript/expressions.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { code, type Fix } from "../rule.ts";
import { keepArm, keepValue } from "./support/branches.ts";
import { atEach, type Context, type JavaScriptRule, quoted } from "./support/matching.ts";
import { dropDeadCode, removalOf } from "./support/removal.ts";

const isPlainLiteral = (node: Node): node is NodeOf<"Literal"> =>
  is(node, "Literal") && !("regex" in node) && !("bigint" in node) && !isPlaceholder(node);

function compare(left: unknown, operator: string, right: unknown): boolean | undefined {
  if (/^[=!]==$/.test(operator)) return (left === right) === (operator === "===");
  if (typeof left !== "number" || typeof right !== "number") return undefined;
  return { "<": left < right, "<=": left <= right, ">": left > right, ">=": left >= right }[operator];
}

/** The outcome of a test that literals decide, when what runs of it has no effect. */
function outcomeOf(source: JavaScriptSource, test: Node): boolean | undefined {
  if (isNot(test)) {
    const operand = outcomeOf(source, test.argument);
    return operand === undefined ? undefined : !operand;
  }
  if (is(test, "BinaryExpression")) {
    const { left, operator, right } = test;
    return isPlainLiteral(left) && isPlainLiteral(right)
      ? compare(left.value, operator, right.value)
      : undefined;
  }
  if (!is(test, "LogicalExpression")) return isPlainLiteral(test) ? Boolean(test.value) : undefined;
  if (test.operator === "??") return undefined;
  const decisive = test.operator === "||";
  const left = outcomeOf(source, test.left);
  if (left === decisive) return left;
  const right = outcomeOf(source, test.right);
  return left !== undefined || (right === decisive && isPure(source, test.left)) ? right : undefined;
}

function fixFor(
  context: Context,
  node: NodeOf<"IfStatement" | "WhileStatement" | "ConditionalExpression">,
  outcome: boolean,
): Fix | undefined {
  if (is(node, "ConditionalExpression")) return keepValue(context, node, outcome);
  if (is(node, "WhileStatement")) return dropDeadCode(context, [node], removalOf(context.source, node, node));
  // The part of such a test that never runs can be the last use of an import.
  const hidesCode = outcome && context.source.isTypeScript && is(node.test, "LogicalExpression");
  return hidesCode ? undefined : keepArm(context, node, outcome);
}

export const constantCondition: JavaScriptRule = {
  name: "constant-condition",
  cat: "tc-14",
  fixes: "code",
  family: "javascript",
  aliases: ["no-constant-condition", "noConstantCondition", "no-unnecessary-condition"],
  summary: "A condition that is always true or always false",
  explanation: `\`if (false)\` hides code that never runs, and \`if (true)\` checks nothing. The fix keeps
    only the branch that runs.

    The rule ignores named flags, \`while (true)\`, and strings that a build may replace, such as
    \`"__MODE__"\`. A dead branch is kept if it declares a \`var\` that other code uses, or contains
    \`exports\` or \`require\`, which tools read without running them.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "headers.js",
      before: code`
        export function send(request) {
          if (false) {
            request.debug = true;
          }
          return fetch(request);
        }`,
      after: code`
        export function send(request) {
          return fetch(request);
        }`,
    },
  ],
  check: atEach(["IfStatement", "WhileStatement", "ConditionalExpression"], (context, node) => {
    const outcome = outcomeOf(context.source, node.test);
    if (outcome === undefined || (outcome && is(node, "WhileStatement"))) return undefined;
    return {
      span: node,
      message: `${quoted(context.source, node.test)} is always ${outcome}`,
      advice: "Keep only the code that runs.",
      fix: fixFor(context, node, outcome),
    };
  }),
};
