import { is, keyName, type NodeOf } from "../../languages/javascript/ast.ts";
import { replacesGlobal } from "../../languages/javascript/patches.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { code, type Match } from "../rule.ts";
import { assertedBy, guardedAt, isOnlyTested } from "./support/guards.ts";
import { atEach, type Context, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { allowsNullishOperators, areSameRead } from "./support/syntax.ts";

/** `""`, `0` and `false` have these too, and `?.` would read them. */
const isOfPrimitives = (source: JavaScriptSource, key: string): boolean =>
  key in Object("") ||
  key in Object(0) ||
  ["String", "Number", "Boolean", "BigInt", "Object"].some((type) =>
    replacesGlobal(source, `${type}.prototype.${key}`),
  );

function matchAt(context: Context, node: NodeOf<"LogicalExpression">): Match | undefined {
  const { source, skipUglyFixes } = context;
  const pair =
    is(node.right, "MemberExpression", "UnaryExpression") && skipUglyFixes && guardedAt(source, node);
  if (!pair) return undefined;
  const { guard, next, span, isDenied } = pair;
  const [subject, member] = [assertedBy(guard, isDenied), assertedBy(next, isDenied)];
  if (!is(subject, "Identifier") || !is(member, "MemberExpression") || member.computed) return undefined;
  const key = keyName(member.property) ?? "#";
  if (!areSameRead(source, subject, member.object) || key.startsWith("#") || isOfPrimitives(source, key))
    return undefined;
  const declared = scopesOf(source).bindingOf(subject)?.identifiers[0];
  const isOwn = declared && routineAround(node) && routineAround(declared) === routineAround(node);
  if (!isOwn || !isOnlyTested(node) || !allowsNullishOperators(context)) return undefined;
  // Half of a longer chain would be left as it was.
  const { parent } = node;
  const isUsedAgain =
    is(parent, "LogicalExpression") &&
    scopesOf(source).referencesIn(parent.right, subject.name).length > 0 &&
    parent.left === node;
  if (isUsedAgain) return undefined;
  const text = `${isDenied ? "!" : ""}${subject.name}?.${key}`;
  return {
    span,
    message: `${quoted(source, span)} is a long way to write \`?.\``,
    advice: `Write \`${text}\`.`,
    fix: fixOf({ ...span, text }, { needsProof: true }),
  };
}

export const optionalChain: JavaScriptRule = {
  name: "optional-chain",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["prefer-optional-chain", "useOptionalChain"],
  summary: "A test of a variable and then of its property",
  explanation: `\`user?.isAdmin\` is shorter than \`user && user.isAdmin\`. The rule covers a function's own
    variables in a condition, if [the project allows \`?.\`](configuration.md#language-versions). It skips
    properties that strings or numbers have, such as \`length\`. The fix is [made only if it is
    proven](proofs.md#built-in-fixes).`,
  refactoring: "Use the operator",
  examples: [
    {
      file: "menu.js",
      before: code`
        export function show(user) {
          if (user && user.isAdmin) showTools();
        }`,
      after: code`
        export function show(user) {
          if (user?.isAdmin) showTools();
        }`,
    },
  ],
  check: atEach(["LogicalExpression"], matchAt),
};
