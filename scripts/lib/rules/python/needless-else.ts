import { armsOf, bodyOf, is, type Node, returnedBy } from "../../languages/python/ast.ts";
import { endOf, headerComments, headerOf, liftedText } from "../../languages/python/block-edits.ts";
import { bodyCompletes, isJump, sizeOf } from "../../languages/python/flow.ts";
import { isConstant } from "../../languages/python/purity.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { hasStaticArm } from "../../languages/python/type-checks.ts";
import { code, type Match } from "../rule.ts";
import { type Context, type PythonRule, quoted } from "./shared.ts";

const LONGEST_GUARD = 3;
const NOTHING = /^(|None|0|0\.0|""|''|\[\]|\{\}|\(\))$/;

/** An early exit is short, and unlike the way on. Anything else is a choice between equals. */
function isEarlyExit(source: PythonSource, arm: Node, otherwise: Node): boolean {
  const [exit, rest] = [bodyOf(arm), bodyOf(otherwise)];
  const [last, end] = [exit.at(-1), rest.at(-1)];
  if (!isJump(last) || sizeOf(exit) > LONGEST_GUARD) return false;
  if (is(last, "break_statement") && (is(end, "break_statement") || sizeOf(exit) > 1))
    return sizeOf(rest) > LONGEST_GUARD;
  if (sizeOf(rest) > sizeOf(exit)) return true;
  if (is(end, "raise_statement", "assert_statement", "break_statement", "continue_statement")) return false;
  const answer = returnedBy(end);
  const givesUp =
    NOTHING.test(source.textOf(returnedBy(last))) && answer !== undefined && !isConstant(source, answer);
  return last?.type !== end?.type || givesUp;
}

/** A chain of cases keeps its last one, unless that is plainly the main path. */
function isLastCase(earlier: Node[], otherwise: Node): boolean {
  const rest = bodyOf(otherwise);
  const givesValues = earlier.some((arm) => returnedBy(bodyOf(arm).at(-1)));
  return earlier.length > 1 && (is(rest.at(-1), "raise_statement") || (givesValues && rest.length < 2));
}

function dropElse({ source, skipUglyFixes }: Context, statement: Node): Match | undefined {
  const earlier = armsOf(statement);
  const clause = earlier.pop() as Node;
  if (!is(clause, "else_clause") || earlier.some(bodyCompletes) || hasStaticArm(source, statement))
    return undefined;
  const readsBetter =
    headerComments(source, clause).length === 0 &&
    !isLastCase(earlier, clause) &&
    earlier.every((arm) => isEarlyExit(source, arm, clause));
  const text = skipUglyFixes && !readsBetter ? undefined : liftedText(source, statement, [clause]);
  if (text === undefined) return undefined;
  return {
    span: headerOf(clause),
    message: `\`else\` is not needed after ${quoted(source, bodyOf(earlier.at(-1)).at(-1))}`,
    advice: "Drop the `else` and dedent its block.",
    fix: { replacements: [{ start: clause.start, end: endOf(source, clause), text }], footprint: statement },
  };
}

export const needlessElse: PythonRule = {
  name: "needless-else",
  cat: "tc-03",
  family: "python",
  fixes: "code",
  aliases: ["RET", "RET505", "RET506", "RET507", "RET508", "R", "R1705", "R1720", "R1723", "R1724"].concat(
    ["return", "raise", "break", "continue"].map((jump) => `no-else-${jump}`),
  ),
  summary: "An `else` after an early exit",
  explanation: `When every earlier branch returns, raises, breaks or continues, the \`else\` only adds
    indentation.

    It is kept if the branches are of similar length and end the same way, or it has a comment on its line. It
    is also kept after a condition that type checkers evaluate, such as one on \`sys.platform\`.`,
  refactoring: "Remove else after an early exit",
  examples: [
    {
      file: "text.py",
      before: code`
        def truncate(text, limit):
            if len(text) <= limit:
                return text
            else:
                head = text[:limit].rstrip()
                return head + "..."`,
      after: code`
        def truncate(text, limit):
            if len(text) <= limit:
                return text
            head = text[:limit].rstrip()
            return head + "..."`,
    },
  ],
  check: (context) =>
    context.source.nodes("if_statement").flatMap((statement) => dropElse(context, statement) ?? []),
};
