import type { Source } from "../languages/source.ts";
import type { Span } from "../languages/text.ts";

/** Repeating a shorter statement costs the reader less than looking for it after the branches. */
const SHORTEST_STATEMENT = 40;

/** How many statements all of these lists end with. None when that is all that one of them has. */
export function sharedTailLength<Node extends Span>(
  { text }: Source,
  [first = [], ...others]: Node[][],
  fingerprintOf: (node: Node) => string,
): number {
  const squeezed = ({ start, end }: Node): string => text.slice(start, end).replace(/\s+/g, "");
  // Few pairs pass the cheap tests.
  const areAlike = (a: Node | undefined, b: Node | undefined): boolean =>
    !!a &&
    !!b &&
    text[a.start] === text[b.start] &&
    squeezed(a) === squeezed(b) &&
    fingerprintOf(a) === fingerprintOf(b);
  let length = 0;
  while (others.length > 0 && others.every((other) => areAlike(first.at(-length - 1), other.at(-length - 1))))
    length += 1;
  return [first, ...others].some((statements) => statements.length === length) ? 0 : length;
}

/** A jump at the end of each branch shows that the branch is done, so it does not count. */
export function isWorthMoving<Node extends Span>(tail: Node[], isJump: (node: Node) => boolean): boolean {
  const [first, second] = tail.filter((statement) => !isJump(statement));
  return second !== undefined || (first !== undefined && first.end - first.start >= SHORTEST_STATEMENT);
}
