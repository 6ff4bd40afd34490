import { is, type Node, type NodeOf, stringValue } from "../../languages/javascript/ast.ts";
import { isPure } from "../../languages/javascript/purity.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { builtInNameOf } from "../../languages/javascript/values.ts";
import { code, type Match } from "../rule.ts";
import { assertedBy, type Guarded, guardedAt, isOnlyTested } from "./support/guards.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { areSameRead, nullTestIn } from "./support/syntax.ts";

/** A test that `null` and `undefined` fail. */
interface TypeTest {
  subject: Node;
  /** Every other falsy value fails it too. */
  needsTruthy: boolean;
}

function typeTestIn(source: JavaScriptSource, { next, isDenied }: Guarded): TypeTest | undefined {
  if (is(next, "BinaryExpression")) {
    const { left, operator, right } = next;
    const type = stringValue(right) ?? "";
    if (
      !is(left, "UnaryExpression") ||
      left.operator !== "typeof" ||
      !(isDenied ? /^!=/ : /^==/).test(operator)
    )
      return undefined;
    return /^(function|string|number|boolean)$/.test(type)
      ? { subject: left.argument, needsTruthy: type === "function" }
      : undefined;
  }
  const call = assertedBy(next, isDenied);
  if (!is(call, "CallExpression") || builtInNameOf(source, call.callee) !== "Array.isArray") return undefined;
  const [subject, other] = call.arguments;
  return subject && !other ? { subject, needsTruthy: true } : undefined;
}

function matchAt({ source }: Context, node: NodeOf<"LogicalExpression">): Match | undefined {
  const pair = guardedAt(source, node);
  const test = pair && typeTestIn(source, pair);
  if (!pair || !test) return undefined;
  const { guard, next, span, isDenied } = pair;
  const ofNull = nullTestIn(source, guard);
  // As a value, `list && …` gives the falsy `list` itself.
  const isImplied = ofNull
    ? ofNull.isForMissing === isDenied
    : test.needsTruthy && (isDenied || isOnlyTested(node));
  const subject = ofNull?.subject ?? assertedBy(guard, isDenied);
  if (!isImplied || !subject || !areSameRead(source, subject, test.subject)) return undefined;
  const isBracketed = source.text[span.start - 1] === "(" && source.text[span.end] === ")";
  const shed = Number(
    isBracketed &&
      guard === node.left &&
      is(node.parent, "LogicalExpression") &&
      /\W/.test(source.text.charAt(span.start - 2)),
  );
  return {
    span,
    message: `${quoted(source, next)} already covers ${quoted(source, guard)}`,
    advice: `Keep only ${quoted(source, next)}.`,
    fix: fixOf(
      { start: span.start - shed, end: span.end + shed, text: source.textOf(next) },
      { doubt: isPure(source, subject) ? undefined : `${quoted(source, subject)} would be read only once` },
    ),
  };
}

export const impliedCheck: JavaScriptRule = {
  name: "implied-check",
  cat: "tc-16",
  fixes: "code",
  family: "javascript",
  aliases: ["no-unnecessary-condition"],
  summary: "A check that another part of the same condition makes needless",
  explanation: `\`Array.isArray\` and \`typeof\` work on missing values, so they need no check before them.
    The check is kept in \`name && typeof name === "string"\`, where it rules out \`""\`, and before a test
    for \`"object"\`. For a property, the fix is unproven.`,
  refactoring: "Remove the redundant check",
  examples: [
    {
      file: "tags.js",
      before: code`
        export function show(tags) {
          if (!tags || !Array.isArray(tags)) return;
          print(...tags);
        }`,
      after: code`
        export function show(tags) {
          if (!Array.isArray(tags)) return;
          print(...tags);
        }`,
    },
  ],
  check: atEach(["LogicalExpression"], (context, node) =>
    // At the start of a statement, what is left could run into the line above.
    is(node.parent, "ExpressionStatement") ? undefined : matchAt(context, node),
  ),
};
