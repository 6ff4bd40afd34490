import { diffArrays } from "diff";
import { ALIKE, LONGEST_LINE, likeness, wordsOf } from "../../review-shared/likeness.ts";

export interface Span {
  start: number;
  end: number;
}

const TOKEN = /[\p{L}\p{N}_$]+|[ \t]+|./gsu;
const LOOK_AHEAD = 12;

/** Which removed line became which added one, by their places. The pairs never cross. */
export function pairLines(removed: readonly string[], added: readonly string[]): [number, number][] {
  if (removed.length === 0 || added.length === 0) return [];
  const candidates = added.map(wordsOf);
  const pairs: [number, number][] = [];
  for (const [index, line] of removed.entries()) {
    const [lastRemoved, lastAdded] = pairs.at(-1) ?? [-1, -1];
    const words = wordsOf(line);
    // After a long stretch with no pair, the search keeps pace on the other side.
    const from =
      lastAdded + 1 + Math.max(0, Math.min(index - lastRemoved, added.length - lastAdded) - LOOK_AHEAD);
    const scores = candidates.slice(from, from + 2 * LOOK_AHEAD).map((other) => likeness(words, other));
    const best = Math.max(...scores);
    // A lone bracket is like too many lines to skip ahead for.
    const skipped = scores.indexOf(best);
    if (best >= ALIKE && (skipped === 0 || /\w/.test(line))) pairs.push([index, from + skipped]);
  }
  return pairs;
}

/** The parts of a line that its other version lacks. */
export function changedSpans(old: string, current: string, side: "old" | "new"): Span[] {
  if (Math.max(old.length, current.length) > LONGEST_LINE) return [];
  const text = side === "old" ? old : current;
  const spans: Span[] = [];
  let start = 0;
  for (const part of diffArrays(old.match(TOKEN) ?? [], current.match(TOKEN) ?? [])) {
    if (side === "old" ? part.added : part.removed) continue;
    const end = start + part.value.join("").length;
    const last = spans.at(-1);
    if (part.added || part.removed) {
      if (last && text.slice(last.end, start).trim() === "") last.end = end;
      else spans.push({ start, end });
    }
    start = end;
  }
  return spans;
}
