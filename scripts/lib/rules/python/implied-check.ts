import { commentsIn } from "../../languages/layout.ts";
import { field, is, type Node, withParentheses } from "../../languages/python/ast.ts";
import { argumentsOf, isPlainRead, onlyArgumentOf } from "../../languages/python/calls.ts";
import { replaceExpression } from "../../languages/python/expression-edits.ts";
import { isSpelledOut } from "../../languages/python/named-in-text.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { builtinCalled, operatorsOf } from "../../languages/python/values.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fixOf, isOnlyTested, type PythonRule, quoted } from "./shared.ts";

const TYPE_WITHOUT_NONE = /^(bool|bytes|dict|float|frozenset|int|list|set|str|tuple)$/;

/** The `x` of `x is not None and isinstance(x, str)`. */
function subjectOfTypeTest(source: PythonSource, left: Node, right: Node): Node | undefined {
  const [subject, none, third] = left.children;
  if (!is(operatorsOf(left)[0], "is not") || !is(none, "none") || third) return undefined;
  const [value, types] = builtinCalled(source, right) === "isinstance" ? argumentsOf(right) : [];
  const lacksNone = (type: Node): boolean =>
    is(type, "tuple")
      ? type.children.every(lacksNone)
      : TYPE_WITHOUT_NONE.test(source.textOf(type)) && scopesOf(source).isBuiltin(source.textOf(type), type);
  return types && lacksNone(types) && source.textOf(value) === source.textOf(subject) ? subject : undefined;
}

/** `x and len(x) > 0`. */
function testsLengthToo(source: PythonSource, left: Node, right: Node): boolean {
  const [length] = is(right, "comparison_operator") ? right.children : [];
  if (!length || builtinCalled(source, length) !== "len") return false;
  const comparison = source.text.slice(length.end, right.end).replace(/\s/g, "");
  return /^(>0|>=1|!=0)$/.test(comparison) && source.textOf(onlyArgumentOf(length)) === source.textOf(left);
}

function matchAt({ source }: Context, pair: Node): Match | undefined {
  const isAnd = (node: Node): boolean => is(node, "boolean_operator") && is(field(node, "operator"), "and");
  if (!isAnd(pair)) return undefined;
  const [before, right] = pair.children as [Node, Node];
  const left = isAnd(before) ? (before.children[1] as Node) : before;
  const subject = subjectOfTypeTest(source, left, right);
  const isOfLength = !subject && testsLengthToo(source, left, right) && isOnlyTested(pair);
  if (!(subject ?? isOfLength) || !isPlainRead(subject ?? left) || isSpelledOut(pair)) return undefined;
  const [kept, idle] = subject ? [right, left] : [left, right];
  const doubtOfRead = is(subject, "identifier")
    ? undefined
    : `${quoted(source, subject)} would be read only once`;
  // One call or name needs none of the parentheses that the pair had.
  const whole = withParentheses(pair);
  const replaced = left === before && commentsIn(source, whole).length === 0 ? whole : spanOf(left, right);
  return {
    span: spanOf(left, right),
    message: `${quoted(source, kept)} already implies ${quoted(source, idle)}`,
    advice: `Keep only ${quoted(source, kept)}.`,
    fix: fixOf([replaceExpression(source, replaced, source.textOf(kept))], {
      doubt: subject ? doubtOfRead : "a value may be true and still be empty, or have no length",
    }),
  };
}

export const impliedCheck: PythonRule = {
  name: "implied-check",
  cat: "tc-16",
  family: "python",
  fixes: "code",
  summary: "A check that its neighbour in the same test implies",
  explanation: `\`isinstance\` with a built-in type is already false for \`None\`, so it needs no check before
    it. In \`rows and len(rows) > 0\`, the length adds nothing for any standard collection, but that fix is
    unproven.`,
  refactoring: "Remove redundant check",
  examples: [
    {
      file: "tags.py",
      before: code`
        def show(tags):
            if tags is not None and isinstance(tags, list):
                print(*tags)`,
      after: code`
        def show(tags):
            if isinstance(tags, list):
                print(*tags)`,
    },
  ],
  check: atEach(["boolean_operator"], matchAt),
};
