import { is, type Node, type NodeOf, onlyStatementIn, statementsIn } from "../../languages/javascript/ast.ts";
import { joined, written } from "../../languages/javascript/expressions.ts";
import { fingerprintOf } from "../../languages/javascript/fingerprint.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { movedTo } from "../../languages/javascript/statements.ts";
import { indentAt } from "../../languages/layout.ts";
import { code, type Match } from "../rule.ts";
import { atEach, type Context, fitsAt, fixOf, type JavaScriptRule, quoted } from "./support/matching.ts";
import { isTypeChecked, mayNarrowIn } from "./support/types.ts";

const shapeOf = (arm: Node): string => statementsIn(arm).map(fingerprintOf).join();

function matchAt(context: Context, outer: NodeOf<"IfStatement">): Match | undefined {
  const { source } = context;
  const { test, consequent, alternate } = outer;
  const inner = onlyStatementIn(consequent);
  if (!alternate || !is(inner, "IfStatement") || !inner.alternate || !routineAround(outer)) return undefined;
  if (statementsIn(alternate).length === 0 || shapeOf(alternate) !== shapeOf(inner.alternate))
    return undefined;
  const head = `if (${joined("&&", [written(source, test), written(source, inner.test)]).text}) `;
  const canJoin = is(inner.consequent, "BlockStatement") && fitsAt(source, outer.start, `${head}{`);
  const narrows =
    [test, inner.test].some((one) => mayNarrowIn(source, one, alternate)) && isTypeChecked(context);
  const text = head + movedTo(source, inner.consequent, indentAt(source, outer.start));
  return {
    span: outer,
    at: inner.alternate.start,
    message: `The same \`else\` follows ${quoted(source, test)} and ${quoted(source, inner.test)}`,
    advice: "Join the two tests with `&&`, and keep one `else`.",
    fix:
      canJoin && !narrows
        ? fixOf({ start: outer.start, end: consequent.end, text }, { needsProof: true })
        : undefined,
  };
}

export const repeatedElse: JavaScriptRule = {
  name: "repeated-else",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  summary: "Two nested `if`s with the same `else`",
  explanation: `The two conditions can be joined, with a single \`else\`. The fix is [made only if it is
    proven](proofs.md#built-in-fixes). There is no fix if the joined line would be long, or a condition may
    narrow a type for the \`else\`.`,
  refactoring: "Consolidate conditional expression",
  examples: [
    {
      file: "door.js",
      before: code`
        export function enter(isMember, hasPaid) {
          if (isMember) {
            if (hasPaid) {
              open();
            } else {
              refuse();
            }
          } else {
            refuse();
          }
        }`,
      after: code`
        export function enter(isMember, hasPaid) {
          if (isMember && hasPaid) {
            open();
          } else {
            refuse();
          }
        }`,
    },
  ],
  check: atEach(["IfStatement"], matchAt),
};
