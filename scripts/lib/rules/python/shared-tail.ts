import { commentsIn, indentAt, reindent } from "../../languages/layout.ts";
import { ancestor, armsOf, bodyOf, is, type Node } from "../../languages/python/ast.ts";
import { endOf, hasOwnLines } from "../../languages/python/block-edits.ts";
import { fingerprintOf } from "../../languages/python/fingerprint.ts";
import { isJump } from "../../languages/python/flow.ts";
import { spanOf } from "../../languages/text.ts";
import { code, type Match } from "../rule.ts";
import { isWorthMoving, sharedTailLength } from "../tails.ts";
import { atEach, type Context, fixOf, type PythonRule } from "./shared.ts";

function matchAt({ source }: Context, statement: Node): Match | undefined {
  const arms = armsOf(statement);
  if (!is(arms.at(-1), "else_clause")) return undefined;
  const bodies = arms.map(bodyOf);
  const length = sharedTailLength(source, bodies, (node) => fingerprintOf(node, source.text));
  const kept = bodies[0]?.slice(-length) ?? [];
  if (length === 0 || !isWorthMoving(kept, isJump) || !ancestor(statement, "function_definition"))
    return undefined;
  // Each tail goes from the end of the statement before it.
  const cuts = bodies.map((body) => ({
    start: endOf(source, body.at(-length - 1) as Node),
    end: endOf(source, body.at(-1) as Node),
    text: "",
  }));
  const isPlain = bodies.every((body) => body.slice(-length - 1).every((one) => hasOwnLines(source, one)));
  const tail = spanOf(kept[0] as Node, kept.at(-1));
  const indent = indentAt(source, statement.start);
  const text =
    source.lines.breakAt(statement.start) +
    indent +
    reindent(source, tail, indentAt(source, tail.start), indent);
  const canMove = isPlain && cuts.every((cut) => commentsIn(source, cut).length === 0);
  return {
    span: statement,
    at: tail.start,
    message: `Every branch ends with the same ${length === 1 ? "statement" : `${length} statements`}`,
    advice: "Write the ending once, after the `if`.",
    fix: canMove
      ? fixOf(
          cuts.map((cut) => (cut === cuts.at(-1) ? { ...cut, text } : cut)),
          { needsProof: true },
        )
      : undefined,
  };
}

export const sharedTail: PythonRule = {
  name: "shared-tail",
  cat: "tc-23",
  family: "python",
  fixes: "code",
  summary: "Branches that all end with the same code",
  explanation: `If the shared ending moves after the \`if\`, the branches show only what differs. The rule
    ignores a single short statement, and a lone \`return\`. The fix is [made only if it is
    proven](proofs.md#built-in-fixes).`,
  refactoring: "Slide statements",
  examples: [
    {
      file: "orders.py",
      before: code`
        def close(order):
            if order.paid:
                ship(order)
                order.save()
                notify(order)
            else:
                cancel(order)
                order.save()
                notify(order)`,
      after: code`
        def close(order):
            if order.paid:
                ship(order)
            else:
                cancel(order)
            order.save()
            notify(order)`,
    },
  ],
  check: atEach(["if_statement"], matchAt),
};
