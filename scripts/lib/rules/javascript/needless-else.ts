import { is, type NodeOf, siblingsOf, statementsIn } from "../../languages/javascript/ast.ts";
import { canComplete } from "../../languages/javascript/flow.ts";
import { skipTrivia } from "../../languages/javascript/seams.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { canUnwrap, contentsOf, rewriteStatements } from "../../languages/javascript/statements.ts";
import { indentAt } from "../../languages/layout.ts";
import { spanOf } from "../../languages/text.ts";
import { code } from "../rule.ts";
import { atEach, fixOf, hasComments, type JavaScriptRule, lineCount, quoted } from "./support/matching.ts";

type If = NodeOf<"IfStatement">;

const LONG_ARM = 3;
const MOST_GUARD_LINES = 5;
const MAIN_WORK_LINES = 12;

const armsOf = (node: If): If[] =>
  is(node.alternate, "IfStatement") ? [node, ...armsOf(node.alternate)] : [node];

/** Two outcomes of equal weight read best side by side. */
function isBalanced({ consequent, alternate }: If): boolean {
  if (!alternate || canComplete(alternate)) return false;
  const [first, second] = [statementsIn(consequent), statementsIn(alternate)];
  const endAlike = first.at(-1)?.type === second.at(-1)?.type;
  const isEven = first.length === second.length || Math.min(first.length, second.length) >= LONG_ARM;
  return (endAlike && isEven) || (first.length > second.length && first.length >= LONG_ARM);
}

/** After a long first arm, the `else` is what tells the reader which case the rest is for. */
const leadsWithMainWork = (source: JavaScriptSource, { consequent, alternate }: If): boolean =>
  alternate !== null &&
  lineCount(source, consequent) > Math.max(MAIN_WORK_LINES, lineCount(source, alternate));

function readsBetterFlat(source: JavaScriptSource, node: If, arms: If[]): boolean {
  const hasCommentOnElse = ({ consequent, alternate }: If): boolean =>
    alternate !== null && hasComments(source, { start: consequent.end, end: alternate.start });
  // With no last `else`, nothing would be unindented.
  if (!arms.at(-1)?.alternate) return false;
  const isCase = ({ consequent }: If): boolean => lineCount(source, consequent) > MOST_GUARD_LINES;
  const isOnPurpose =
    arms.length === 1 ? isBalanced(node) || leadsWithMainWork(source, node) : arms.some(isCase);
  return source.lines.startsLine(node.start) && !isOnPurpose && !arms.some(hasCommentOnElse);
}

export const needlessElse: JavaScriptRule = {
  name: "needless-else",
  cat: "tc-03",
  fixes: "code",
  family: "javascript",
  aliases: ["no-else-return", "noUselessElse"],
  summary: "An `else` after an early exit",
  explanation: `After a \`return\`, \`throw\`, \`continue\` or \`break\`, the remaining code needs no
    \`else\`. In a chain, every earlier branch must exit.

    The \`else\` is kept if the two branches are equally important, the first is long, or its variables would
    clash outside the block. So is a chain with long cases, or with no final \`else\`.`,
  refactoring: "Remove else after an exit",
  examples: [
    {
      file: "shipping.js",
      before: code`
        export function shipping(order) {
          if (order.subtotal >= 50) {
            return 0;
          } else {
            const surcharge = order.weight * 2;
            return 4 + surcharge;
          }
        }`,
      after: code`
        export function shipping(order) {
          if (order.subtotal >= 50) {
            return 0;
          }
          const surcharge = order.weight * 2;
          return 4 + surcharge;
        }`,
    },
  ],
  check: atEach(["IfStatement"], ({ source, skipUglyFixes }, node) => {
    if (!node.alternate || !siblingsOf(node)) return undefined;
    const arms = armsOf(node);
    const rest = arms.at(-1)?.alternate;
    if (arms.some(({ consequent }) => canComplete(consequent))) return undefined;
    if (rest && (statementsIn(rest).length === 0 || !canUnwrap(source, rest, node))) return undefined;
    if (skipUglyFixes && !readsBetterFlat(source, node, arms)) return undefined;

    const guards = arms.map((arm) => source.textOf(spanOf(arm, arm.consequent)));
    const tail = rest ? contentsOf(source, rest, indentAt(source, node.start)) : "";
    return {
      span: node,
      at: skipTrivia(source.text, node.consequent.end),
      message: `The branch for ${quoted(source, node.test)} always leaves, so its \`else\` is needless`,
      advice: "Drop the `else` and unindent what it holds.",
      fix: fixOf(rewriteStatements(source, node, node, [...guards, tail])),
    };
  }),
};
