import {
  hasNode,
  is,
  isFunction,
  isLoop,
  type Node,
  type NodeOf,
  neighbourOf,
  onlyStatementIn,
  siblingsOf,
  statementsIn,
} from "../../languages/javascript/ast.ts";
import { isNot, negated } from "../../languages/javascript/expressions.ts";
import { canComplete, implicitExitAfter, isJump } from "../../languages/javascript/flow.ts";
import { blockOf, guardOf, semicolonOf } from "../../languages/javascript/habits.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { canUnwrap, contentsOf, movedTo, rewriteStatements } from "../../languages/javascript/statements.ts";
import { indentAt, indentUnit, isOneLine } from "../../languages/layout.ts";
import { spanOf } from "../../languages/text.ts";
import { code } from "../rule.ts";
import {
  atEach,
  type Context,
  commentAfter,
  commentsAbove,
  fitsAt,
  fixOf,
  hasComments,
  type JavaScriptRule,
  lineCount,
  quoted,
} from "./support/matching.ts";
import { returnsAValue } from "./support/types.ts";

type If = NodeOf<"IfStatement">;

interface Inversion {
  /** The last statement that the fix replaces. */
  last: Node;
  /** What happens when the test fails, where the code spells that out. */
  exit?: Node;
}

const SHORT_EXIT = 2;
const BRACE_LINES = 2;
const PYRAMID = 3;
const LONG_BODY = 5;
const LONG_WHEN_ALONE = 4;
const LONG_BESIDE_EXIT = 3;
const MIN_PYRAMID_LINES = 4;
const MIN_NESTED_LINES = 5;
const MIN_SHARE_OF_BLOCK = 0.6;
const DESCRIBES_CONDITION = /\b(if|when|only|unless)\b|^\s*(on|in|for) [^,]+,/i;

const isGuard = (node: Node): boolean =>
  is(node, "IfStatement") && !node.alternate && !canComplete(node.consequent);

/** A `return` that works its value out is an outcome of the function, and not a way to give up. */
const computesResult = (exit: Node | undefined): boolean =>
  is(exit, "ReturnStatement") &&
  hasNode(exit, (node) => is(node, "CallExpression", "NewExpression", "BinaryExpression"));

/** `!a` or `a !== b`, but not `a !== null`, which says that something is there. */
const isNegative = (source: JavaScriptSource, test: Node): boolean =>
  isNot(test) ||
  (is(test, "BinaryExpression") &&
    test.operator.startsWith("!=") &&
    !/^(null|-1|0|""|''|["']?undefined["']?)$/.test(source.textOf(test.right)));

/** The `if` deals with a failure or a special case, and the usual one comes last: it is a guard already. */
function precedesUsualCase(source: JavaScriptSource, node: If, exit: Node): boolean {
  if (is(statementsIn(node.consequent).at(-1), "ThrowStatement")) return true;
  const [first, last = first] = statementsIn(exit);
  if (canComplete(node.consequent) || !is(last, "ReturnStatement")) return false;
  if (node.alternate) return first !== last && last.argument !== null && !is(last.argument, "Literal");
  return computesResult(exit) || isNegative(source, node.test);
}

/** One case of several, such as `kind === "a"` before `kind === "b"`, or a loop or `if` that does work of its own. */
function isPeer(source: JavaScriptSource, other: Node, node: If): boolean {
  if (!is(other, "IfStatement")) return isLoop(other);
  const body = statementsIn(other.consequent);
  if (!isGuard(other) || body.length > SHORT_EXIT || body.some(nests) || computesResult(body.at(-1)))
    return true;
  const [own, theirs] = [node.test, other.test];
  return (
    is(own, "BinaryExpression") &&
    is(theirs, "BinaryExpression") &&
    own.operator === theirs.operator &&
    source.textOf(own.left) === source.textOf(theirs.left)
  );
}

const nests = (node: Node): boolean =>
  isLoop(node) || is(node, "IfStatement", "TryStatement", "SwitchStatement");

/** How many `if`s with no `else` stand each at the end of the one before. */
const stepsOf = (node: Node | undefined): number =>
  is(node, "IfStatement") && !node.alternate ? 1 + stepsOf(statementsIn(node.consequent).at(-1)) : 0;

/** Whether every failed test of a pyramid falls to one plain `return`, which each guard can repeat. */
function sharesExit(source: JavaScriptSource, node: If, exit: Node): boolean {
  if (!is(exit, "ReturnStatement") || !is(exit.argument, "Literal", "Identifier")) return false;
  // Under `if (found === undefined)`, the pyramid is a fallback for the value that is returned.
  const returned = source.textOf(exit.argument);
  if (hasNode(node.test, (part) => is(part, "Identifier") && part.name === returned)) return false;
  const isAlike = (other: Node): boolean =>
    is(other, "IfStatement") &&
    source.textOf(onlyStatementIn(other.consequent) ?? other) === source.textOf(exit);
  return stepsOf(node) >= (siblingsOf(node)?.some(isAlike) ? PYRAMID - 1 : PYRAMID);
}

function inversionOf(source: JavaScriptSource, node: If): Inversion | undefined {
  const { consequent, alternate } = node;
  const body = statementsIn(consequent);
  if (body.length === 0 || isJump(body[0])) return undefined;
  if (alternate) {
    const exit = statementsIn(alternate);
    const isShortExit = !exit.some(nests) && !canComplete(alternate) && exit.length <= SHORT_EXIT;
    return isShortExit && (body.length > exit.length || body.some(nests))
      ? { last: node, exit: alternate }
      : undefined;
  }
  const next = neighbourOf(node, 1);
  if (!next) return implicitExitAfter(node) && { last: node };
  if (!isJump(next) || neighbourOf(next, 1)) return undefined;
  if (!canComplete(consequent)) return { last: next, exit: next };
  return sharesExit(source, node, next) ? { last: node, exit: next } : undefined;
}

const triesOneThing = (node: Node | undefined): boolean =>
  is(node, "TryStatement") && node.block.body.length === 1;

/** Whether the body is long or deep, and clearly outweighs what happens when the test fails. */
function isWeighty(source: JavaScriptSource, node: If, exit: Node | undefined): boolean {
  const { consequent } = node;
  const body = statementsIn(consequent);
  const lines = lineCount(source, consequent) - BRACE_LINES;
  const exitLines = exit ? statementsIn(exit).reduce((sum, part) => sum + lineCount(source, part), 0) : 0;
  const enough = siblingsOf(node)?.length === 1 ? LONG_WHEN_ALONE : LONG_BODY;
  const isLong = body.length >= (exit ? LONG_BESIDE_EXIT : enough);
  const isDeep =
    body.some(nests) && lines >= (exit || stepsOf(node) > 1 ? MIN_PYRAMID_LINES : MIN_NESTED_LINES);
  return (isLong || isDeep) && lines > 2 * exitLines && !triesOneThing(onlyStatementIn(consequent));
}

/** A guard such as `!(a > b)` is worth it to lose an `else` or a level, and a longer one only to take a pyramid apart. */
function readsWellNegated(source: JavaScriptSource, node: If): boolean {
  const { text } = negated(source, node.test);
  const gainsMuch = Boolean(node.alternate) || statementsIn(node.consequent).some(nests);
  return (
    // A test that its author had to wrap would not fit on one line negated either.
    isOneLine(source, spanOf(node, node.test)) &&
    fitsAt(source, node.start, `if (${text}) {`) &&
    !hasNode(node.test, (part) => is(part, "AssignmentExpression")) &&
    (!text.startsWith("!(") || stepsOf(node) >= PYRAMID || (is(node.test, "BinaryExpression") && gainsMuch))
  );
}

const isExplained = (source: JavaScriptSource, node: If, { last, exit = last }: Inversion): boolean =>
  hasComments(source, { start: node.consequent.end, end: exit.end }) ||
  hasComments(source, source.lines.around(node.test)) ||
  commentAfter(source, exit) !== undefined ||
  commentsAbove(source, node).some(({ body }) => DESCRIBES_CONDITION.test(body));

/** The `if` must hold the real work of its function or loop, and not be one section of several. */
function isWorthInverting({ source, file }: Context, node: If, inversion: Inversion): boolean {
  const { exit } = inversion;
  const owner = node.parent?.parent;
  if (!(isFunction(owner) || isLoop(owner)) || !isWeighty(source, node, exit)) return false;
  if (exit && precedesUsualCase(source, node, exit)) return false;
  // A bare `return` would be at odds with those that give a value, and in a test would look like a way to pass.
  if (!exit && isFunction(owner) && (returnsAValue(owner) || file.kind === "test")) return false;
  // Linters, and readers, expect this test around the body of a `for…in`.
  if (is(owner, "ForInStatement") && source.textOf(node.test).includes("hasOwn")) return false;
  // A search reads best with what it does on a hit inside the test.
  if (!exit && isLoop(owner) && !canComplete(node.consequent)) return false;
  const others = (siblingsOf(node) ?? []).filter((other) => other !== node && other !== exit);
  const otherLines = others.reduce((sum, other) => sum + (isGuard(other) ? 0 : lineCount(source, other)), 0);
  const ownLines = lineCount(source, node);
  return (
    ownLines / (ownLines + otherLines) >= MIN_SHARE_OF_BLOCK &&
    !others.some((other) => isPeer(source, other, node)) &&
    source.lines.startsLine(node.start) &&
    readsWellNegated(source, node) &&
    !isExplained(source, node, inversion)
  );
}

function guardFor(source: JavaScriptSource, node: If, exit: Node | undefined): string {
  const indent = indentAt(source, node.start);
  const test = negated(source, node.test).text;
  if (!exit) return guardOf(source, indent, test, `${implicitExitAfter(node)}${semicolonOf(source)}`);
  if (is(exit, "BlockStatement")) return `if (${test}) ${movedTo(source, exit, indent)}`;
  if (isOneLine(source, exit)) return guardOf(source, indent, test, source.textOf(exit));
  return `if (${test}) ${blockOf(source, indent, [movedTo(source, exit, indent + indentUnit(source))])}`;
}

export const guardClause: JavaScriptRule = {
  name: "guard-clause",
  cat: "tc-03",
  fixes: "code",
  family: "javascript",
  aliases: ["prefer-early-return"],
  summary: "An `if` that wraps the real work of a function or loop",
  explanation: `Returning early when there is nothing to do saves a level of indentation. The rule inverts an
    \`if\` that contains most of its function or loop, if its body is long or has further nesting. It ignores
    one that already handles a failure or a special case first.

    A comparison such as \`a > b\` is only reported, because \`a <= b\` is not its opposite for \`NaN\`, and
    \`!(a > b)\` reads badly.`,
  refactoring: "Replace nested conditional with guard clauses",
  examples: [
    {
      file: "ship.js",
      before: code`
        export function ship(order) {
          if (order.paid) {
            pack(order);
            if (order.express) {
              bookCourier(order);
            }
          }
        }`,
      after: code`
        export function ship(order) {
          if (!order.paid) {
            return;
          }
          pack(order);
          if (order.express) {
            bookCourier(order);
          }
        }`,
    },
  ],
  check: atEach(["IfStatement"], (context, node) => {
    const { source, skipUglyFixes } = context;
    const inversion = inversionOf(source, node);
    if (!inversion || (skipUglyFixes && !isWorthInverting(context, node, inversion))) return undefined;
    if (!canUnwrap(source, node.consequent, node)) return undefined;
    const body = contentsOf(source, node.consequent, indentAt(source, node.start));
    return {
      span: spanOf(node, inversion.last),
      message: `The main work is nested under ${quoted(source, node.test)}`,
      advice: "Leave early when the test fails, and unindent the rest.",
      fix: fixOf(
        rewriteStatements(source, node, inversion.last, [guardFor(source, node, inversion.exit), body]),
      ),
    };
  }),
};
