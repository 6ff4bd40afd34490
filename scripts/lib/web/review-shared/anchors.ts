// How a comment keeps to its lines. It needs only text, so a page opened as a file does the same.
import type { Anchor, Landmark } from "../../../../schemas/stack.ts";

const NEIGHBOURS = 3;

export interface LineRange {
  start: number;
  end: number;
}

const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim());

const twinsOf = (lines: readonly string[], text: string): number[] =>
  lines.flatMap((line, index) => (line.trim() === text ? index : []));

function neighboursOf(lines: readonly string[], index: number): Pick<Landmark, "above" | "below"> {
  return {
    above: trimmed(lines.slice(Math.max(0, index - NEIGHBOURS), index)),
    below: trimmed(lines.slice(index + 1, index + 1 + NEIGHBOURS)),
  };
}

/** How many of a line's old neighbours are on the same side of this one. */
function likeness(lines: readonly string[], index: number, old: Pick<Landmark, "above" | "below">): number {
  const current = neighboursOf(lines, index);
  return (["above", "below"] as const).flatMap((side) =>
    old[side].filter((text) => text && current[side].includes(text)),
  ).length;
}

function landmarkAt(lines: readonly string[], index: number): Landmark {
  const text = lines[index]?.trim() ?? "";
  const neighbours = neighboursOf(lines, index);
  const twins = twinsOf(lines, text);
  const rivalry = twins.reduce(
    (most, twin) => (twin === index ? most : Math.max(most, likeness(lines, twin, neighbours))),
    -1,
  );
  return { text, ...neighbours, twins: twins.length, ordinal: twins.indexOf(index), rivalry };
}

/** A line that reads the same is taken for the old one only if no twin of that could pass for it. */
function find(lines: readonly string[], landmark: Landmark): number | undefined {
  const twins = twinsOf(lines, landmark.text);
  const [best] = twins
    .map((index) => ({ index, score: likeness(lines, index, landmark) }))
    .sort((a, b) => b.score - a.score);
  if (best && best.score > landmark.rivalry) return best.index;
  return twins.length === landmark.twins ? twins[landmark.ordinal] : undefined;
}

export const anchorAt = (
  lines: readonly string[],
  side: Anchor["side"],
  blob: string,
  { start, end }: LineRange,
): Anchor => ({
  side,
  blob,
  start,
  end,
  code: lines.slice(start - 1, end),
  first: landmarkAt(lines, start - 1),
  last: landmarkAt(lines, end - 1),
});

/** Where an anchor's lines are in another version of its file. Undefined when the first or the last is gone. */
export function follow(anchor: Anchor, lines: readonly string[]): LineRange | undefined {
  const first = find(lines, anchor.first);
  if (first === undefined) return undefined;
  const isIntact = anchor.code.every((text, offset) => lines[first + offset]?.trim() === text.trim());
  const last = isIntact ? first + anchor.end - anchor.start : find(lines, anchor.last);
  return last === undefined || last < first ? undefined : { start: first + 1, end: last + 1 };
}

/** Where lines that are gone used to end, going by the nearest neighbour that is still like no other line. */
export function vicinityOf({ first, last, code }: Anchor, lines: readonly string[]): LineRange | undefined {
  const clues = [
    ...last.below.map((text, index) => ({ text, distance: index, shift: -index })),
    ...first.above
      .toReversed()
      .map((text, index) => ({ text, distance: index, shift: index + code.length + 1 })),
  ].sort((a, b) => a.distance - b.distance);
  for (const { text, shift } of clues) {
    const [only, twin] = twinsOf(lines, text);
    if (!text || only === undefined || twin !== undefined) continue;
    const line = Math.min(Math.max(only + shift, 1), lines.length);
    return { start: line, end: line };
  }
  return undefined;
}
