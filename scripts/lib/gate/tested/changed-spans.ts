import type { Source } from "../../languages/source.ts";
import { differingSpans, overlapping, overlaps, type Span } from "../../languages/text.ts";
import { firstIndexWhere, memoize } from "../../system/collections.ts";
import { changedTokens } from "../sharpness/changed-tokens.ts";
import type { Side } from "../sharpness/goals.ts";
import type { TestedLanguage } from "./languages.ts";

/** A file before and after one draft. A file that is not there is empty. */
export type Versions = Record<Side, Source>;

const isEmpty = ({ start, end }: Span): boolean => start === end;

const changesIn = memoize((language: TestedLanguage) => memoize(language.changesIn));

/** The lines of one version that a draft touched. */
interface Window extends Span {
  changed: Span[];
  /** The offsets of the code that stayed. The other version has the same characters, in the same order. */
  kept: number[];
}

const windowsOf = memoize(({ before, after }: Versions): Record<Side, Window> => {
  const [old, current] = differingSpans(before.text, after.text);
  const start = before.lines.startOf(before.lines.lineAt(old.start));
  const restOfLine = before.text.slice(old.end).search(/\n|$/);
  const excerpts = {
    before: { source: before, start, end: old.end + restOfLine, literals: [] },
    after: { source: after, start, end: current.end + restOfLine, literals: [] },
  };
  const tokens = changedTokens(excerpts.before, excerpts.after);
  const windowOn = (side: Side): Window => {
    const { source, end } = excerpts[side];
    const changed = tokens[side].filter((span) => !isEmpty(span));
    const isIn = (spans: readonly Span[], at: number): boolean =>
      overlapping(spans, { start: at, end: at + 1 }).length > 0;
    const kept = [...source.text.slice(start, end).matchAll(/\S/g)]
      .map(({ index }) => start + index)
      .filter((at) => !isIn(changed, at) && !isIn(source.comments, at));
    return { start, end, changed, kept };
  };
  return { before: windowOn("before"), after: windowOn("after") };
});

/** Takes spans through a draft. If it rewrote some of them, that code may now be in anything that it wrote. */
function carry(spans: Span[], from: Window, to: Window): Span[] {
  const keptBefore = (offset: number): number => firstIndexWhere(from.kept, (at) => at >= offset);
  const startOfKept = (index: number): number => to.kept[index] ?? to.end;
  const endOfKept = (index: number): number => (to.kept[index] ?? to.start - 1) + 1;
  const move = (offset: number, inWindow: number): number => {
    if (offset < from.start) return offset;
    return offset > from.end ? offset + to.end - from.end : inWindow;
  };
  const moved = spans.map((span): Span => {
    const start = move(span.start, startOfKept(keptBefore(span.start)));
    const end = move(span.end, endOfKept(keptBefore(span.end) - 1));
    if (isEmpty(span)) return { start: end, end };
    // A span with no kept code in it comes out reversed, as the gap between its neighbours.
    return { start: Math.min(start, end), end: Math.max(start, end) };
  });
  const isRewritten = from.changed.some((lost) => spans.some((span) => overlaps(span, lost)));
  return isRewritten ? [...moved, ...to.changed] : moved;
}

/**
 * Where the code that one draft removed is in the original file, or where the code that it wrote is in
 * the final one. `history` has every draft of that file, in order, and `index` says which is meant.
 */
export function changedSpans(
  language: TestedLanguage,
  history: readonly Versions[],
  index: number,
  side: Side,
): Span[] {
  const onward = side === "after" ? history.slice(index + 1) : history.slice(0, index).reverse();
  const from = side === "after" ? "before" : "after";
  return onward
    .map(windowsOf)
    .reduce(
      (spans, windows) => carry(spans, windows[from], windows[side]),
      changesIn(language)(history[index] as Versions)[side],
    );
}
