import { is, isAnonymousDefinition, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { isNot, replaceExpression, written } from "../../languages/javascript/expressions.ts";
import { code, type Fix } from "../rule.ts";
import { keepArm } from "./support/branches.ts";
import { atEach, type Context, type JavaScriptRule, quoted } from "./support/matching.ts";
import { doubted, dropDeadCode, removalOf } from "./support/removal.ts";
import { isTypeChecked } from "./support/types.ts";

/** The outcome of a test that literals decide before anything else in it runs. */
function outcomeOf(test: Node): boolean | undefined {
  if (is(test, "Literal")) return "regex" in test || "bigint" in test ? undefined : Boolean(test.value);
  if (isNot(test)) {
    const operand = outcomeOf(test.argument);
    return operand === undefined ? undefined : !operand;
  }
  if (!is(test, "LogicalExpression") || test.operator === "??") return undefined;
  const left = outcomeOf(test.left);
  if (left === undefined) return undefined;
  return left === (test.operator === "||") ? left : outcomeOf(test.right);
}

function fixForTernary(
  context: Context,
  node: NodeOf<"ConditionalExpression">,
  outcome: boolean,
): Fix | undefined {
  const { source } = context;
  const [kept, dropped] = outcome ? [node.consequent, node.alternate] : [node.alternate, node.consequent];
  // Elsewhere a bare name or member could mean more than its value: a receiver, or the operand of `delete`.
  const takesValue =
    is(
      node.parent,
      "VariableDeclarator",
      "ReturnStatement",
      "AssignmentExpression",
      "Property",
      "ArrayExpression",
      "TemplateLiteral",
    ) ||
    (is(node.parent, "CallExpression") && node.parent.callee !== node);
  if (!takesValue || isAnonymousDefinition(kept)) return undefined;
  const fix = dropDeadCode(context, [dropped], replaceExpression(source, node, written(source, kept)));
  return doubted(fix, isTypeChecked(context) && "the expression's type may change");
}

function fixFor(
  context: Context,
  node: NodeOf<"IfStatement" | "WhileStatement" | "ConditionalExpression">,
  outcome: boolean,
): Fix | undefined {
  if (is(node, "ConditionalExpression")) return fixForTernary(context, node, outcome);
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
  summary: "A test whose outcome is written into it",
  explanation: `\`if (false)\` hides code that never runs, and \`if (true)\` tests nothing. Only the arm that runs stays.

    A named flag is a switch that someone may flip, and \`while (true)\` is a way to loop, so neither is reported. A dead arm
    stays when it declares a \`var\` that other code names.`,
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
    const outcome = outcomeOf(node.test);
    if (outcome === undefined || (outcome && is(node, "WhileStatement"))) return undefined;
    return {
      span: node,
      message: `${quoted(context.source, node.test)} is always ${outcome}`,
      advice: "Keep only the code that runs.",
      fix: fixFor(context, node, outcome),
    };
  }),
};
