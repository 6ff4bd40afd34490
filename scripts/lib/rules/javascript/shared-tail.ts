import { is, type Node, type NodeOf, siblingsOf, statementsIn } from "../../languages/javascript/ast.ts";
import { fingerprintOf } from "../../languages/javascript/fingerprint.ts";
import { isJump } from "../../languages/javascript/flow.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { canEndOpenAt, isOpenEnded } from "../../languages/javascript/seams.ts";
import { routineAround } from "../../languages/javascript/stability.ts";
import { movedTo } from "../../languages/javascript/statements.ts";
import { indentAt } from "../../languages/layout.ts";
import { contains, spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { isWorthMoving, sharedTailLength } from "../tails.ts";
import { atEach, type Context, hasComments, type JavaScriptRule } from "./support/matching.ts";

/** The arms of a chain, with null for a missing `else`. */
const armsOf = ({ consequent, alternate }: NodeOf<"IfStatement">): (Node | null)[] => [
  consequent,
  ...(is(alternate, "IfStatement") ? armsOf(alternate) : [alternate]),
];

function matchAt({ source }: Context, node: NodeOf<"IfStatement">): Match | undefined {
  const arms = node.alternate && siblingsOf(node) ? armsOf(node) : [null];
  if (!arms.every((arm) => is(arm, "BlockStatement"))) return undefined;
  const bodies = arms.map(statementsIn);
  const length = sharedTailLength(source, bodies, fingerprintOf);
  const kept = bodies[0]?.slice(-length) ?? [];
  if (length === 0 || !isWorthMoving(kept, isJump) || !routineAround(node)) return undefined;
  const cuts = bodies.map((body) => ({
    start: body.at(-length - 1)?.end ?? 0,
    end: body.at(-1)?.end ?? 0,
    text: "",
  }));
  // The same text means something else in each arm when it has a name that the arm declares.
  const usesOwnName = cuts.some((cut) =>
    scopesOf(source)
      .referencesIn(cut)
      .some(
        ({ binding }) =>
          binding && contains(node, binding.identifiers[0]) && !contains(cut, binding.identifiers[0]),
      ),
  );
  if (usesOwnName || kept.some((statement) => statement.type.endsWith("Declaration"))) return undefined;
  const tail = spanOf(kept[0] as Node, kept.at(-1));
  const indent = indentAt(source, node.start);
  const text = source.lines.breakAt(node.start) + indent + movedTo(source, tail, indent);
  const canMove =
    cuts.every(({ start }, index) => !hasComments(source, { start, end: arms[index]?.end ?? start })) &&
    source.lines.endsLine(node.end) &&
    (!isOpenEnded(source, kept.at(-1)) || canEndOpenAt(source, node.end));
  return {
    span: node,
    at: tail.start,
    message: `Every branch ends with the same ${length === 1 ? "statement" : `${length} statements`}`,
    advice: "Write the ending once, after the `if`.",
    fix: canMove
      ? {
          replacements: [...cuts, { start: node.end - 1, end: node.end, text: `}${text}` }],
          needsProof: true,
        }
      : undefined,
  };
}

export const sharedTail: JavaScriptRule = {
  name: "shared-tail",
  cat: "tc-23",
  fixes: "code",
  family: "javascript",
  aliases: ["branches-sharing-code"],
  summary: "Branches that all end with the same code",
  explanation: `If the shared ending moves after the \`if\`, the branches show only what differs. The rule
    ignores a single short statement, a lone \`return\`, and code that uses a branch's own variables. The fix
    is [made only if it is proven](proofs.md#built-in-fixes).`,
  refactoring: "Slide statements",
  examples: [
    {
      file: "orders.js",
      before: code`
        export function close(order) {
          if (order.paid) {
            ship(order);
            order.save();
            notify(order);
          } else {
            cancel(order);
            order.save();
            notify(order);
          }
        }`,
      after: code`
        export function close(order) {
          if (order.paid) {
            ship(order);
          } else {
            cancel(order);
          }
          order.save();
          notify(order);
        }`,
    },
  ],
  check: atEach(["IfStatement"], matchAt),
};
