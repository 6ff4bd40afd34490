import { is, type NodeOf, onlyStatementIn, statementsIn } from "../../languages/javascript/ast.ts";
import { fingerprintOf } from "../../languages/javascript/fingerprint.ts";
import { canEndOpenAt, isBeforeElse, isOpenEnded, skipTrivia } from "../../languages/javascript/seams.ts";
import { movedTo } from "../../languages/javascript/statements.ts";
import { indentAt } from "../../languages/layout.ts";
import { code } from "../rule.ts";
import {
  atEach,
  fixOf,
  hasCommentsAround,
  type JavaScriptRule,
  quoted,
  statementFootprint,
} from "./support/matching.ts";

type If = NodeOf<"IfStatement">;

/** Both arms make a choice of their own, and look alike on purpose. */
function isSymmetrical({ consequent }: If, inner: If): boolean {
  const statements = statementsIn(consequent);
  const last = statements.at(-1);
  if (!is(last, "IfStatement")) return false;
  const isSameChoice = fingerprintOf(last.test) === fingerprintOf(inner.test);
  return statements.length === 1 || isSameChoice || Boolean(last.alternate && inner.alternate);
}

export const lonelyIf: JavaScriptRule = {
  name: "lonely-if",
  cat: "tc-03",
  fixes: "code",
  family: "javascript",
  aliases: ["no-lonely-if", "useCollapsedElseIf"],
  summary: "An `else` that holds only an `if`",
  explanation: `\`else if\` says the same with less indentation. The block is kept if it has its own comment,
    or the other branch has the same shape.`,
  refactoring: "Use else if",
  examples: [
    {
      file: "tally.js",
      before: code`
        if (status >= 500) {
          countServerError();
        } else {
          if (status >= 400) {
            countClientError();
          }
        }`,
      after: code`
        if (status >= 500) {
          countServerError();
        } else if (status >= 400) {
          countClientError();
        }`,
    },
  ],
  check: atEach(["IfStatement"], ({ source, skipUglyFixes }, outer) => {
    const block = outer.alternate;
    const inner = onlyStatementIn(block);
    if (!is(block, "BlockStatement") || !is(inner, "IfStatement") || isBeforeElse(source, block))
      return undefined;
    if (isOpenEnded(source, inner) && !canEndOpenAt(source, block.end)) return undefined;
    const isOnPurpose = isSymmetrical(outer, inner) || hasCommentsAround(source, block, inner);
    if (skipUglyFixes && isOnPurpose) return undefined;

    const keywordEnd = skipTrivia(source.text, outer.consequent.end) + "else".length;
    const text = ` ${movedTo(source, inner, indentAt(source, keywordEnd))}`;
    return {
      span: block,
      at: inner.start,
      message: `The \`else\` holds only the \`if\` on ${quoted(source, inner.test)}`,
      advice: "Write `else if`.",
      fix: fixOf({ start: keywordEnd, end: block.end, text }, statementFootprint(outer)),
    };
  }),
};
