import { hasNode, is, type Node, type NodeOf } from "../../languages/javascript/ast.ts";
import { knownAnswer } from "../../languages/javascript/conditions.ts";
import { replaceExpression, written } from "../../languages/javascript/expressions.ts";
import { canComplete, isElseIf } from "../../languages/javascript/flow.ts";
import { isNullCheck, isPure } from "../../languages/javascript/purity.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { globalNameOf } from "../../languages/javascript/values.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { keepArm } from "./support/branches.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { doubted } from "./support/removal.ts";

const INSPECTS_VALUE = /^(Array\.isArray|Number\.is(NaN|Finite|(Safe)?Integer))$/;

/** Whether a test depends only on which values its names have, and runs no other code. */
function isByIdentity(source: JavaScriptSource, node: Node): boolean {
  const holds = (part: Node): boolean => isByIdentity(source, part);
  switch (node.type) {
    case "Identifier":
    case "Literal":
      return true;
    case "UnaryExpression":
      return ["!", "typeof", "void"].includes(node.operator) && holds(node.argument);
    case "LogicalExpression":
      return holds(node.left) && holds(node.right);
    case "BinaryExpression": {
      const operands = [node.left, node.right];
      const convertsNothing = /^[=!]==$/.test(node.operator) || isNullCheck(source, node);
      return (convertsNothing && operands.every(holds)) || isPure(source, node);
    }
    case "CallExpression":
      return INSPECTS_VALUE.test(globalNameOf(source, node.callee) ?? "") && node.arguments.every(holds);
    default:
      return false;
  }
}

const mayChangeState = (node: Node): boolean =>
  /^(Call|New|Await|Yield|Assignment|Update|TaggedTemplate)Expression$|^ForOfStatement$/.test(node.type) ||
  (is(node, "UnaryExpression") && node.operator === "delete");

/** Whether something that ran on the way to a test could have changed an object. */
const mayHaveChanged = (source: JavaScriptSource, test: Node, since: Span): boolean =>
  hasNode(
    routineAround(test) ?? source.program,
    (node) => contains(since, node) && mayChangeState(node),
    (node) => overlaps(since, node) && (contains(node, test) || canComplete(node)),
  );

function inWholeTest(context: Context, node: NodeOf<"IfStatement">): Match | undefined {
  const { source, mindsStyle } = context;
  const answer = knownAnswer(source, node.test);
  if (!answer) return undefined;
  const isCertain = isByIdentity(source, node.test);
  if (!isCertain && mayHaveChanged(source, node.test, answer.since)) return undefined;
  // The last arm of a chain may name its case for the reader. One that never runs is more likely a slip than waste.
  const isArm = mindsStyle && isElseIf(node);
  if (isArm && answer.truth) return undefined;
  return {
    span: node,
    message: `${quoted(source, node.test)} was already ${answer.truth ? "established" : "ruled out"} above`,
    advice: "Remove the second check.",
    fix: doubted(
      isArm ? undefined : keepArm(context, node, answer.truth),
      !isCertain && "a getter or a conversion could give another answer the second time",
    ),
  };
}

/** The `user &&` in `if (user && user.name)`. */
function inFirstOperand({ source }: Context, test: Node): Match | undefined {
  let pair = test;
  while (is(pair, "LogicalExpression") && is(pair.left, "LogicalExpression")) pair = pair.left;
  if (!is(pair, "LogicalExpression") || pair.operator === "??") return undefined;
  const { left, operator, right } = pair;
  if (!isByIdentity(source, left) || knownAnswer(source, left)?.truth !== (operator === "&&"))
    return undefined;
  return {
    span: pair,
    message: `${quoted(source, left)} was already ${operator === "&&" ? "established" : "ruled out"} above`,
    advice: "Remove that part of the test.",
    fix: fixOf(replaceExpression(source, pair, written(source, right))),
  };
}

export const repeatedGuard: JavaScriptRule = {
  name: "repeated-guard",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unnecessary-condition"],
  summary: "A check that an earlier one has already answered",
  explanation: `When a guard has left the block for some case, testing for that case again finds nothing, and neither does repeating
    a test inside its own branch. The second check goes when its names certainly still have the same values. If it reads a
    property or converts a value, the edit is offered as unproven.

    Declared types count for nothing: a check that only the types rule out stays.`,
  refactoring: "Remove the redundant check",
  examples: [
    {
      file: "greet.js",
      before: code`
        export function greet(user) {
          if (!user) return "Hello";
          record(user);
          if (!user) return "Hello, stranger";
          return user.greeting;
        }`,
      after: code`
        export function greet(user) {
          if (!user) return "Hello";
          record(user);
          return user.greeting;
        }`,
    },
  ],
  check: atEach(
    ["IfStatement"],
    (context, node) =>
      inWholeTest(context, node) ?? (isElseIf(node) ? undefined : inFirstOperand(context, node.test)),
  ),
};
