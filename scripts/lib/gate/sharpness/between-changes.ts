import { contains, type Span } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";

/** The statements that stand between two changes to their own function. `functions` has outer ones first. */
export function betweenChanges<Node extends Span>(
  changes: readonly Span[],
  functions: readonly Node[],
  statements: readonly Node[],
  functionOf: (statement: Node) => Node | undefined,
): Node[] {
  const byFunction = groupBy(changes, (span) => functions.findLast((node) => contains(node, span)));
  return [...byFunction].flatMap(([owner, spans]) => {
    const between = {
      start: Math.min(...spans.map(({ end }) => end)),
      end: Math.max(...spans.map(({ start }) => start)),
    };
    return statements.filter((node) => owner && contains(between, node) && functionOf(node) === owner);
  });
}
