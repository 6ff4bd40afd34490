import {
  ancestorOf,
  dottedName,
  hasNode,
  is,
  isLoop,
  type Node,
  type NodeOf,
} from "../../languages/javascript/ast.ts";
import { knownAnswer } from "../../languages/javascript/conditions.ts";
import { replaceExpression, written } from "../../languages/javascript/expressions.ts";
import { canComplete, isElseIf } from "../../languages/javascript/flow.ts";
import { isAction, isNullCheck, isPure } from "../../languages/javascript/purity.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { builtInNameOf } from "../../languages/javascript/values.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { keepArm, keepValue } from "./support/branches.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { doubted } from "./support/removal.ts";

const MAY_DIFFER = "a getter, a method or a conversion could give another answer the second time";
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
      return INSPECTS_VALUE.test(builtInNameOf(source, node.callee)) && node.arguments.every(holds);
    default:
      return false;
  }
}

/** On a string, an array or a collection, these only look. */
const isQuery = (node: Node): boolean =>
  is(node, "CallExpression") && /\.(includes|startsWith|endsWith|has)$/.test(dottedName(node.callee) ?? "");

const mayChangeState = (node: Node): boolean =>
  (isAction(node) && !isQuery(node)) || is(node, "ForOfStatement");

const stopsJumps = (node: Node): node is Node =>
  isLoop(node) || is(node, "TryStatement", "SwitchStatement", "LabeledStatement");

/** Code that ends in a jump can still lead on, by way of a `catch` or the end of a loop. */
const mayLeadOn = (node: Node, since: Span): boolean =>
  canComplete(node) || (ancestorOf(node, stopsJumps)?.start ?? -1) >= since.start;

/** Whether something that ran on the way to a test could have changed an object. */
const mayHaveChanged = (source: JavaScriptSource, test: Node, since: Span): boolean =>
  hasNode(
    routineAround(test) ?? source.program,
    (node) => contains(since, node) && mayChangeState(node),
    (node) => overlaps(since, node) && (contains(node, test) || mayLeadOn(node, since)),
  );

/** The part of a test that never runs can be the last use of an import, which TypeScript would then drop. */
function doubtAbout(source: JavaScriptSource, test: Node): string | false {
  if (!isByIdentity(source, test)) return MAY_DIFFER;
  const uses = source.isTypeScript ? scopesOf(source).referencesIn(test) : [];
  return (
    uses.some(({ binding }) => binding?.kind === "import") && "an imported module may no longer be loaded"
  );
}

const alreadyAnswered = (source: JavaScriptSource, test: Node, truth: boolean): string =>
  `${quoted(source, test)} was already ${truth ? "established" : "ruled out"} above`;

function inWholeTest(
  context: Context,
  node: NodeOf<"IfStatement" | "ConditionalExpression">,
): Match | undefined {
  const { source, skipUglyFixes } = context;
  const answer = knownAnswer(source, node.test);
  if (!answer) return undefined;
  if (!isByIdentity(source, node.test) && mayHaveChanged(source, node.test, answer.since)) return undefined;
  // The last arm of a chain may name its case for the reader. One that never runs is more likely a slip than waste.
  const isArm = skipUglyFixes && isElseIf(node);
  if (isArm && answer.truth) return undefined;
  const fix = is(node, "IfStatement")
    ? keepArm(context, node, answer.truth)
    : keepValue(context, node, answer.truth);
  return {
    span: node,
    message: alreadyAnswered(source, node.test, answer.truth),
    advice: "Remove the second check.",
    fix: doubted(isArm ? undefined : fix, doubtAbout(source, node.test)),
  };
}

/** The `user &&` in `if (user && user.name)`, at either end of the test or in the middle. */
function inOperand(source: JavaScriptSource, pair: Node): Match | undefined {
  if (!is(pair, "LogicalExpression") || pair.operator === "??") return undefined;
  const { left, operator, right } = pair;
  const neutral = operator === "&&";
  const idle = [left, right].find((operand) => {
    const answer = knownAnswer(source, operand);
    if (answer?.truth !== neutral) return false;
    return (
      isByIdentity(source, operand) || (isQuery(operand) && !mayHaveChanged(source, operand, answer.since))
    );
  });
  if (!idle) return inOperand(source, left);
  return {
    span: pair,
    message: alreadyAnswered(source, idle, neutral),
    advice: "Remove that part of the test.",
    fix: doubted(
      fixOf(replaceExpression(source, pair, written(source, idle === left ? right : left))),
      doubtAbout(source, idle),
    ),
  };
}

export const repeatedGuard: JavaScriptRule = {
  name: "repeated-guard",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unnecessary-condition"],
  summary: "A check that an earlier one has already answered",
  explanation: `After a guard clause has dealt with a case, checking for it again is pointless. So is
    repeating a condition inside its own branch. The second check is removed if its variables cannot have
    changed. The fix is unproven if the check reads a property, converts a value or calls a method such as
    \`includes\`.

    Declared types are not trusted, so a check that only the types rule out is kept.`,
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
    ["IfStatement", "ConditionalExpression"],
    (context, node) =>
      inWholeTest(context, node) ?? (isElseIf(node) ? undefined : inOperand(context.source, node.test)),
  ),
};
