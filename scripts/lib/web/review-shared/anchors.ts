// Maps a comment's lines through a diff. It needs only the page's data, so a page opened as a file does the same.
import type { Anchor, Landmark } from "../../../../schemas/stack.ts";
import type { Edit } from "./data.ts";
import { ALIKE, likeness, wordsOf } from "./likeness.ts";

const NEIGHBOURS = 3;
/** A neighbour that is still there counts for this much, where the same words count for 1. */
const NEIGHBOUR_WEIGHT = 0.1;
/** How many neighbours must come with a line for it to count as moved. Look-alikes often share a few. */
const NEIGHBOURS_OF_A_MOVE = { unique: 2, repeated: 5 };

export interface LineRange {
  start: number;
  end: number;
}

export interface Followed extends LineRange {
  /** Some of the lines were rewritten or deleted, and the range is what stands in their place. */
  isOutdated: boolean;
}

interface Candidate {
  index: number;
  score: number;
}

function landmarkAt(lines: readonly string[], index: number): Landmark {
  const trimmed = (from: number, to: number) => lines.slice(Math.max(0, from), to).map((line) => line.trim());
  return {
    text: lines[index]?.trim() ?? "",
    above: trimmed(index - NEIGHBOURS, index),
    below: trimmed(index + 1, index + 1 + NEIGHBOURS),
  };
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

/** Brackets and blank lines are next to everything, so only neighbours with words count. */
function sharedNeighbours(lines: readonly string[], index: number, old: Landmark): number {
  const current = landmarkAt(lines, index);
  return (["above", "below"] as const).flatMap((side) =>
    old[side].filter((text) => /[\p{L}\p{N}]/u.test(text) && current[side].includes(text)),
  ).length;
}

const addedBy = ({ newAt, added }: Edit): number[] =>
  Array.from({ length: added }, (_, step) => newAt + step);

/** The added lines of a hunk that could be a new version of the line. */
function rewrites(old: Landmark, hunk: Edit, lines: readonly string[]): Candidate[] {
  const words = wordsOf(old.text);
  return addedBy(hunk).flatMap((index) => {
    const alike = likeness(words, wordsOf(lines[index] ?? ""));
    if (alike < ALIKE) return [];
    return { index, score: alike + NEIGHBOUR_WEIGHT * sharedNeighbours(lines, index, old) };
  });
}

/** The added line of another hunk that the line moved to, if there is exactly one. */
function move(old: Landmark, hunks: readonly Edit[], lines: readonly string[]): Candidate[] {
  const isUnique = lines.filter((line) => line.trim() === old.text).length === 1;
  const needed = NEIGHBOURS_OF_A_MOVE[isUnique ? "unique" : "repeated"];
  const found = hunks.flatMap(addedBy).flatMap((index) => {
    const shared = lines[index]?.trim() === old.text ? sharedNeighbours(lines, index, old) : 0;
    return shared < needed ? [] : { index, score: 1 + NEIGHBOUR_WEIGHT * shared };
  });
  return found.length === 1 ? found : [];
}

/** Where a line is after the edits, counting from 0. */
function mapLine(index: number, old: Landmark, edits: readonly Edit[], lines: readonly string[]): number {
  const hunk = edits.findLast(({ oldAt }) => oldAt <= index);
  if (!hunk) return index;
  const { oldAt, removed, newAt, added } = hunk;
  if (index >= oldAt + removed) return index - oldAt - removed + newAt + added;
  // With nothing like it, a line keeps its relative place in the hunk. A deleted one goes to the line above.
  const expected = added === 0 ? newAt - 1 : newAt + Math.floor(((index - oldAt) * added) / removed);
  const others = edits.filter((edit) => edit !== hunk);
  const [best] = [...rewrites(old, hunk, lines), ...move(old, others, lines)].sort(
    (a, b) => b.score - a.score || Math.abs(a.index - expected) - Math.abs(b.index - expected),
  );
  return best?.index ?? expected;
}

/**
 * Where an anchor's lines are in a later version of its file, which has at least one line. Without the `edits`,
 * as when git has pruned the old version, the whole file counts as one hunk.
 */
export function follow(
  anchor: Anchor,
  lines: readonly string[],
  edits: readonly Edit[] | undefined,
): Followed {
  const wholeFile = { oldAt: 0, removed: Math.max(anchor.end, lines.length), newAt: 0, added: lines.length };
  const numberOf = (old: number, landmark: Landmark): number =>
    Math.min(Math.max(mapLine(old - 1, landmark, edits ?? [wholeFile], lines) + 1, 1), lines.length);
  const start = numberOf(anchor.start, anchor.first);
  const end = Math.max(start, numberOf(anchor.end, anchor.last));
  const present = new Set(lines.slice(start - 1, end).map((line) => line.trim()));
  return { start, end, isOutdated: !anchor.code.every((line) => present.has(line.trim())) };
}
