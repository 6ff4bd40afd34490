import {
  hasNode,
  is,
  isFunction,
  type Node,
  type NodeOf,
  neighbourOf,
  onlyStatementIn,
  siblingsOf,
} from "../../languages/javascript/ast.ts";
import {
  asBoolean,
  isNot,
  replaceExpression,
  type Written,
  written,
} from "../../languages/javascript/expressions.ts";
import { semicolonOf } from "../../languages/javascript/habits.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { isFixedTarget } from "../../languages/javascript/stability.ts";
import { rewriteStatements } from "../../languages/javascript/statements.ts";
import { isBoolean } from "../../languages/javascript/values.ts";
import { spanOf } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import { code, type Match } from "../rule.ts";
import { isOnlyTested } from "./support/guards.ts";
import {
  atEach,
  type Context,
  fitsAt,
  fixOf,
  hasComments,
  type JavaScriptRule,
  quoted,
  topLevelFootprint,
} from "./support/matching.ts";
import { mayBeRefusedAsTest, wouldBecomePredicate } from "./support/types.ts";

type If = NodeOf<"IfStatement">;

const HABIT = 3;

const truthOf = (node: Node | null | undefined): boolean | undefined =>
  is(node, "Literal") && typeof node.value === "boolean" ? node.value : undefined;

interface Verdict {
  /** The statement's code up to its value. */
  head: string;
  truth: boolean;
  target?: Node;
}

/** A statement that returns `true` or `false`, or assigns it. */
function verdictOf(source: JavaScriptSource, statement: Node | null | undefined): Verdict | undefined {
  const only = onlyStatementIn(statement);
  if (is(only, "ReturnStatement")) {
    const truth = truthOf(only.argument);
    return truth === undefined ? undefined : { head: "return", truth };
  }
  if (!is(only, "ExpressionStatement") || !is(only.expression, "AssignmentExpression")) return undefined;
  const { left, operator, right } = only.expression;
  const truth = operator === "=" ? truthOf(right) : undefined;
  return truth === undefined ? undefined : { head: `${source.textOf(left)} =`, truth, target: left };
}

/** Whether the statement before is a guard, or a loop around one, that gives the same answer. */
function endsSeries(source: JavaScriptSource, node: If, { head, truth }: Verdict): boolean {
  const previous = node.alternate ? undefined : neighbourOf(node, -1);
  const isAlike = (other: Node): boolean => {
    const verdict = verdictOf(source, other);
    return verdict?.head === head && verdict.truth === truth;
  };
  return previous !== undefined && hasNode(previous, isAlike, (other) => !isFunction(other));
}

function inStatement(context: Context, node: If): Match | undefined {
  const { source, skipUglyFixes } = context;
  const last = node.alternate ? node : neighbourOf(node, 1);
  const [first, second] = [verdictOf(source, node.consequent), verdictOf(source, node.alternate ?? last)];
  if (!last || !first || first.head !== second?.head || first.truth === second.truth || !siblingsOf(node))
    return undefined;
  const isSafe = first.target
    ? node.alternate && isFixedTarget(source, first.target, node)
    : !wouldBecomePredicate(context, node.test, 2);
  if (!isSafe) return undefined;

  const span = spanOf(node, last);
  const text = `${first.head} ${asBoolean(source, node.test, first.truth).text}${semicolonOf(source)}`;
  const isOnPurpose = endsSeries(source, node, first) || hasComments(source, source.lines.around(span));
  if (skipUglyFixes && (isOnPurpose || !fitsAt(source, node.start, text))) return undefined;
  return {
    span,
    message: `The \`if\` only turns ${quoted(source, node.test)} into \`true\` or \`false\``,
    advice: `Write \`${text}\`.`,
    fix: fixOf(rewriteStatements(source, node, last, [text]), topLevelFootprint(node, last)),
  };
}

const comparesToTruth = (node: NodeOf<"BinaryExpression">): boolean =>
  /^[=!]==?$/.test(node.operator) && truthOf(node.right) !== undefined;

/** Where `=== false` is the house style, changing only those that are provably needless would break it. */
const comparesByHabit = memoize(
  (source: JavaScriptSource): boolean =>
    source.nodes("BinaryExpression").filter(comparesToTruth).length >= HABIT,
);

/** The compiler follows a test through `!`, `&&`, `||` and constants. */
const mayBeReturned = ({ parent }: Node): boolean =>
  is(parent, "LogicalExpression", "UnaryExpression")
    ? mayBeReturned(parent)
    : is(parent, "ReturnStatement", "ArrowFunctionExpression", "VariableDeclarator");

function plainerFormOf(context: Context, node: Node): Written | undefined {
  const { source } = context;
  if (is(node, "ConditionalExpression")) {
    const truth = truthOf(node.consequent);
    if (truth === undefined || truthOf(node.alternate) !== !truth) return undefined;
    if (truth && isOnlyTested(node)) return written(source, node.test);
    return mayBeReturned(node) && wouldBecomePredicate(context, node.test, 1)
      ? undefined
      : asBoolean(source, node.test, truth);
  }
  if (is(node, "BinaryExpression")) {
    if (!comparesToTruth(node) || !isBoolean(source, node.left)) return undefined;
    if (context.skipUglyFixes && comparesByHabit(source)) return undefined;
    return asBoolean(source, node.left, truthOf(node.right) === node.operator.startsWith("="));
  }
  if (!isNot(node) || !isNot(node.argument) || !isOnlyTested(node)) return undefined;
  const tested = node.argument.argument;
  return mayBeRefusedAsTest(context, tested) ? undefined : written(source, tested);
}

function inExpression(context: Context, node: Node): Match | undefined {
  const { source } = context;
  const plainer = plainerFormOf(context, node);
  if (!plainer || (context.skipUglyFixes && (hasComments(source, node) || plainer.text.includes("\n"))))
    return undefined;
  return {
    span: node,
    message: `${quoted(source, node)} is a long way to write a boolean`,
    advice: `Write \`${plainer.text}\`.`,
    fix: fixOf(replaceExpression(source, node, plainer), topLevelFootprint(node)),
  };
}

export const needlessBool: JavaScriptRule = {
  name: "needless-bool",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: [
    "no-unneeded-ternary",
    "noUselessTernary",
    "no-extra-boolean-cast",
    "noExtraBooleanCast",
    "prefer-single-boolean-return",
  ],
  summary: "Code that turns a test into `true` or `false` by hand",
  explanation: `The condition can be used directly. If it may not be a boolean, it is wrapped in
    \`Boolean()\`, because \`a && b\` gives one of its operands.

    The last in a series of guard clauses is kept, to match the others. So is a TypeScript function that the
    fix would turn into a type predicate.`,
  refactoring: "Return the condition",
  examples: [
    {
      file: "session.js",
      before: code`
        export function isExpired(session, now) {
          if (now >= session.expiresAt) {
            return true;
          }
          return false;
        }`,
      after: code`
        export function isExpired(session, now) {
          return now >= session.expiresAt;
        }`,
    },
  ],
  check: atEach(
    ["IfStatement", "ConditionalExpression", "BinaryExpression", "UnaryExpression"],
    (context, node) => (is(node, "IfStatement") ? inStatement(context, node) : inExpression(context, node)),
  ),
};
