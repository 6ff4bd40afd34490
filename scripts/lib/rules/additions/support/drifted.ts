// Copies that share most of their lines, with others put in between. They may be in two files of the change.
import { isLayout } from "../../../graph/clones/shapes.ts";
import { constructAfter, functionAround } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { type Span, spanOf } from "../../../languages/text.ts";
import { tokensOf } from "../../../languages/tokens.ts";
import { groupBy, memoize } from "../../../system/collections.ts";
import { trimmedLines } from "../../../workspace/git/changed-lines.ts";
import type { Excerpt } from "../../clones/comparison.ts";
import { isMostlyNew } from "../../clones/repeats.ts";
import { textOf } from "../../design/support/routines.ts";
import { isDefinition } from "../../measures.ts";
import type { RuleContext } from "../../rule.ts";
import { isAdded } from "./added.ts";
import { changedFilesWith } from "./change.ts";
import type { Coverage } from "./coverage.ts";

const FEWEST_LINES = 3;
const FEWEST_STATEMENTS = 2;
/** Of the shared lines, without spaces. */
const FEWEST_CHARACTERS = 80;
const LEAST_SHARE = 0.5;
/** A line that is shorter, or has more copies, is common by nature and starts no search. */
const TELLING_LINE = { characters: 14, copies: 4 };
/** How far ahead of two equal lines the next two may be, the nearest first. */
const STEPS = [1, 2, 3, 4]
  .flatMap((here, _, all) => all.map((there) => [here, there] as const))
  .sort((a, b) => a[0] + a[1] - b[0] - b[1]);

const EXIT = /^(return|(process|sys)\.exit)\b/;

/** A line that has more than brackets. */
interface Row extends Span {
  at: number;
  /** Its tokens, with all numbers alike. */
  text: string;
}

const tableOf = memoize((source: Source) => {
  const rows: Row[] = [];
  let lineEnd = 0;
  for (const token of tokensOf(source)) {
    const { start, end, kind, text } = token;
    if (start >= lineEnd && kind !== "symbol") {
      rows.push({ at: rows.length, start, end, text: "" });
      lineEnd = source.lines.around(token).end;
    }
    const row = rows.at(-1);
    if (!row || start >= lineEnd || isLayout(token)) continue;
    row.text += kind === "number" ? "0" : text;
    row.end = end;
  }
  return { rows, byText: groupBy(rows, ({ text }) => text) };
});

function startsStatement(source: Source, { start }: Row): boolean {
  const next = constructAfter(source.outline(), start);
  return (
    next?.start === start && next.isStatement && !isDefinition(next) && !/import|docstring/.test(next.kind)
  );
}

/** How the lines between two rows leave their function, if they do. */
const exitBetween = (source: Source, from: Row, to: Row): string | undefined =>
  tableOf(source)
    .rows.slice(from.at + 1, to.at)
    .map((row) => EXIT.exec(textOf(source, row))?.[0])
    .find(Boolean);

/** The equal lines from two on, in pairs, as far as they stay inside their functions and apart from each other. */
function sharedFrom(source: Source, first: Row, other: Source, start: Row, taken: Coverage): [Row, Row][] {
  const limitOf = (file: Source, row: Row, rival: Row): number =>
    Math.min(
      functionAround(file.outline(), row)?.end ?? 0,
      source === other && rival.start > row.start ? rival.start : Infinity,
    );
  const [ownLimit, otherLimit] = [limitOf(source, first, start), limitOf(other, start, first)];
  const areEqual = (own: Row | undefined, its: Row | undefined): boolean =>
    !!own && own.text === its?.text && own.end <= ownLimit && its.end <= otherLimit && taken.isFree(own);
  const pairs: [Row, Row][] = [];
  for (let pair = areEqual(first, start) && ([first, start] as [Row, Row]); pair; ) {
    pairs.push(pair);
    const [own, its] = pair;
    const ahead = STEPS.map(([a, b]) => [tableOf(source).rows[own.at + a], tableOf(other).rows[its.at + b]]);
    pair = (ahead.find(([a, b]) => areEqual(a, b)) as [Row, Row] | undefined) ?? false;
    // One function cannot serve a copy that returns here and one that exits or goes on.
    if (pair && exitBetween(source, own, pair[0]) !== exitBetween(other, its, pair[1])) break;
  }
  return pairs;
}

/** Whether enough of the lines from the first pair to the last are shared. */
function isDense(pairs: readonly [Row, Row][]): boolean {
  const [first, last] = [pairs[0], pairs.at(-1)] as [[Row, Row], [Row, Row]];
  return pairs.length >= LEAST_SHARE * (1 + Math.max(last[0].at - first[0].at, last[1].at - first[1].at));
}

const isCopy = (source: Source, pairs: readonly [Row, Row][]): boolean =>
  pairs.length >= FEWEST_LINES &&
  pairs.reduce((sum, [{ text }]) => sum + text.length, 0) >= FEWEST_CHARACTERS &&
  pairs.filter(([row]) => startsStatement(source, row)).length >= FEWEST_STATEMENTS;

/** The copies of the code from a row on, each with how much of that code it repeats. */
function copiesFrom(context: RuleContext, row: Row, taken: Coverage): (Excerpt & { own: Span })[] {
  const { source } = context;
  const sources = [source, ...changedFilesWith(context, source.text.slice(row.start, row.end))];
  const starts = sources.flatMap((other) =>
    (tableOf(other).byText.get(row.text) ?? []).flatMap((start) => (start === row ? [] : { other, start })),
  );
  if (starts.length > TELLING_LINE.copies) return [];
  return starts.flatMap(({ other, start }) => {
    const pairs = sharedFrom(source, row, other, start, taken);
    while (pairs.length > 0 && !isDense(pairs)) pairs.pop();
    const [ownLast = row, itsLast = start] = pairs.at(-1) ?? [];
    const own = spanOf(row, ownLast);
    return isCopy(source, pairs) && isMostlyNew(context, own)
      ? { own, source: other, span: spanOf(start, itsLast) }
      : [];
  });
}

/** Whether a new line stands twice in the changed files. Most small changes have none, and need no more work. */
function repeatsALine(context: RuleContext): boolean {
  const { source, focus = [] } = context;
  return focus
    .flatMap((run) => trimmedLines(textOf(source, run)))
    .map((line) => line.replace(/\s+(\/\/|#) .*/, ""))
    .filter((line) => line.length >= TELLING_LINE.characters)
    .some(
      (line) =>
        source.text.indexOf(line) < source.text.lastIndexOf(line) ||
        changedFilesWith(context, line).length > 0,
    );
}

/** Groups of copies, each with a new one of this file first. What they cover is added to `taken`. */
export function driftedCopies(context: RuleContext, taken: Coverage): Excerpt[][] {
  const { source } = context;
  if (!repeatsALine(context)) return [];
  return tableOf(source).rows.flatMap((row) => {
    if (row.text.length < TELLING_LINE.characters || !isAdded(context, row)) return [];
    if (!startsStatement(source, row) || !taken.isFree(row)) return [];
    const copies = copiesFrom(context, row, taken);
    const [first] = copies;
    if (!first) return [];
    const all = [{ source, span: first.own }, ...copies];
    taken.add([
      ...copies.map(({ own }) => own),
      ...all.flatMap((one) => (one.source === source ? one.span : [])),
    ]);
    return [all];
  });
}
