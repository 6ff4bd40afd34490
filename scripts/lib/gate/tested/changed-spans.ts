import { diffArrays } from "diff";
import { byStart, overlaps, type Span } from "../../languages/text.ts";
import type { Draft } from "../../project/tree.ts";
import { memoize } from "../../system/collections.ts";

const TOKEN = /[\p{L}\p{N}_$]+|\s+|./gsu;
/** Beyond this many changed tokens, all of a replacement counts as changed. */
const MOST_DIFFERENCES = 2000;

export type Side = "before" | "after";

/** One run of changed tokens. It is empty on one side when text only came or went. */
type Hunk = Record<Side, Span>;

const isEmpty = ({ start, end }: Span): boolean => start === end;

function hunksBetween(old: string, current: string, at: Record<Side, number>): Hunk[] {
  const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];
  const parts = diffArrays(tokensOf(old), tokensOf(current), { maxEditLength: MOST_DIFFERENCES }) ?? [
    { value: [old], removed: true, added: false },
    { value: [current], removed: false, added: true },
  ];
  const hunks: Hunk[] = [];
  let { before, after } = at;
  for (const { value, added, removed } of parts) {
    const { length } = value.join("");
    const hunk = {
      before: { start: before, end: added ? before : before + length },
      after: { start: after, end: removed ? after : after + length },
    };
    if (added || removed) hunks.push(hunk);
    [before, after] = [hunk.before.end, hunk.after.end];
  }
  return hunks;
}

/** What a draft really changes, without the context that its author quoted. */
const hunksOf = memoize(({ before, replacements }: Draft): Hunk[] => {
  let shift = 0;
  return replacements.toSorted(byStart).flatMap(({ start, end, text }) => {
    const at = { before: start, after: start + shift };
    shift += text.length - (end - start);
    return hunksBetween(before?.text.slice(start, end) ?? "", text, at);
  });
});

const spansOn = (hunks: Hunk[], side: Side): Span[] =>
  hunks.map((hunk) => hunk[side]).filter((span) => !isEmpty(span));

/** Takes spans through a draft. If it rewrote some of them, that code may now be in anything that it wrote. */
function carry(spans: Span[], draft: Draft, from: Side, to: Side): Span[] {
  const hunks = hunksOf(draft);
  const move = (offset: number, isEnd: boolean): number => {
    const last = hunks.findLast((hunk) => (isEnd ? hunk[from].start < offset : hunk[from].start <= offset));
    return last ? last[to].end + Math.max(0, offset - last[from].end) : offset;
  };
  const moved = spans.map(({ start, end }) => ({ start: move(start, false), end: move(end, true) }));
  const isRewritten = spansOn(hunks, from).some((lost) => spans.some((span) => overlaps(span, lost)));
  return [...moved.filter(({ start, end }) => start < end), ...(isRewritten ? spansOn(hunks, to) : [])];
}

/**
 * Where the text that one draft removed is in the original file, or where the text that it wrote is in
 * the final one. `history` is every draft of that file, in order.
 */
export function changedSpans(draft: Draft, history: readonly Draft[], side: Side): Span[] {
  const index = history.indexOf(draft);
  const onward = side === "after" ? history.slice(index + 1) : history.slice(0, index).reverse();
  const from = side === "after" ? "before" : "after";
  return onward.reduce((spans, other) => carry(spans, other, from, side), spansOn(hunksOf(draft), side));
}
