import { type Lookalikes, type Place, repeatedBlocks, searchIn } from "../../graph/clones/search.ts";
import { isLayout } from "../../graph/clones/shapes.ts";
import { type Construct, constructAround, constructsIn } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { contains, overlapping, overlaps, type Span, spanOf } from "../../languages/text.ts";
import { type Token, tokensIn, tokensOf } from "../../languages/tokens.ts";
import { firstIndexWhere } from "../../system/collections.ts";
import { linesOfCode } from "../measures.ts";
import type { RuleContext } from "../rule.ts";
import { type Comparison, compare, sharesLogic } from "./comparison.ts";
import { functionClones, functionTwins } from "./functions.ts";

const MIN_LIST_LENGTH = 6;
const MAX_SHARE_OF_LINES = 1 / 3;
const TOKENS_OF_A_DENSE_BLOCK = 55;
/** Two repeats with no more lines than this between them, here and in the original, are one that has drifted. */
const MOST_LINES_BETWEEN = 3;

interface Stretch {
  span: Span;
  original: Place;
}

export interface Repeat extends Stretch {
  originalSource: Source;
  comparison: Comparison;
}

const lengthOf = ({ start, end }: Span): number => end - start;

/** Joins the pieces that follow each other both here and in an original. A piece may be in a stretch for each original. */
function stretchesOf(lookalikes: Lookalikes[], { source, sourceOf }: RuleContext): Stretch[] {
  const isNear = (own: Source | undefined, earlier: Span, later: Span): boolean =>
    later.start >= earlier.start &&
    (later.start < earlier.end ||
      (!!own && linesOfCode(own, { start: earlier.end, end: later.start }) <= MOST_LINES_BETWEEN));
  const stretches: Stretch[] = [];
  let open: Stretch[] = [];
  for (const { originals, ...span } of lookalikes.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    open = open.filter((stretch) => isNear(source, stretch.span, span));
    for (const place of originals) {
      const continued = open.find(
        (stretch) =>
          stretch.original.path === place.path &&
          (place.path !== source.path || !overlaps(place, stretch.span)) &&
          (place.path !== source.path || !overlaps(span, stretch.original)) &&
          span.end > stretch.span.end === place.end > stretch.original.end &&
          isNear(
            overlaps(place, stretch.original) ? undefined : sourceOf(place.path),
            stretch.original,
            place,
          ),
      );
      const stretch = continued ?? { span: { ...span }, original: { ...place } };
      stretch.span.end = Math.max(stretch.span.end, span.end);
      stretch.original.end = Math.max(stretch.original.end, place.end);
      if (!continued) for (const list of [stretches, open]) list.push(stretch);
    }
  }
  return stretches;
}

/** Exports cannot move into a function, and a form or two over and over is a list of fields. */
function isLogic(source: Source, span: Span): boolean {
  const statements = constructsIn(source.outline(), span).filter(({ isStatement }) => isStatement);
  const formOf = (statement: Span): string =>
    tokensIn(source, statement)
      .map(({ kind, text }) => (kind === "symbol" || kind === "keyword" ? text : kind))
      .join(" ");
  const isList = statements.length >= MIN_LIST_LENGTH && new Set(statements.map(formOf)).size <= 2;
  return !isList && !/^export /m.test(source.text.slice(span.start, span.end));
}

/** Two entries of one table are alike by nature. */
export function areInOneTable(source: Source, { span, original }: Stretch): boolean {
  if (original.path !== source.path) return false;
  const both = { start: Math.min(span.start, original.start), end: Math.max(span.end, original.end) };
  const outline = source.outline();
  const around = constructAround(outline, both);
  const holdsCode = ({ isStatement, kind }: Construct): boolean => isStatement || kind === "function";
  return (
    !around.children.some((child) => holdsCode(child) && overlaps(child, both)) &&
    !constructsIn(outline, both).some(holdsCode)
  );
}

const CLOSERS = ")]}";

/** Drops the tail of an earlier statement and the head of a later one, and takes in the brackets that close the rest. */
function neatened(source: Source, span: Span): Span {
  const { lines } = source;
  const third = lengthOf(span) / 3;
  const open: Token[] = [];
  let { start, end } = span;
  for (const token of tokensIn(source, span)) {
    if (token.kind !== "symbol") continue;
    if ("([{".includes(token.text)) open.push(token);
    else if (CLOSERS.includes(token.text) && !open.pop() && token.end - span.start < third)
      start = lines.around(token).end;
  }
  const tokens = tokensOf(source);
  for (let at = firstIndexWhere(tokens, (token) => token.start >= span.end); open.length > 0; at += 1) {
    const token = tokens[at];
    if (token?.kind !== "symbol" || !(isLayout(token) || (CLOSERS.includes(token.text) && open.pop()))) break;
    end = token.end;
  }
  const [unclosed] = open;
  if (unclosed && span.end - unclosed.start < third) end = lines.around(unclosed).start;
  const kept = tokensIn(source, { start, end });
  return kept[0] && start < end ? spanOf(kept[0], kept.at(-1)) : span;
}

function verified({ source, sourceOf }: RuleContext, stretch: Stretch): Repeat | undefined {
  const { path } = stretch.original;
  const originalSource = sourceOf(path);
  if (!originalSource || !isLogic(source, stretch.span) || areInOneTable(source, stretch)) return undefined;
  const whole = compare({ source, span: stretch.span }, { source: originalSource, span: stretch.original });
  if (!whole || !sharesLogic(whole)) return undefined;
  if (whole.lines.length > linesOfCode(source, stretch.span) * MAX_SHARE_OF_LINES) return undefined;
  const span = neatened(source, stretch.span);
  const isKept = (line: number): boolean => overlaps(source.lines.spanOf(line), span);
  return {
    span,
    original: { path, ...neatened(originalSource, stretch.original) },
    originalSource,
    comparison: {
      ...whole,
      lines: whole.lines.filter(isKept),
      differences: whole.differences.filter(({ line }) => isKept(line)),
    },
  };
}

/** A few short lines are worth sharing only if they are whole statements, which a function can take. */
function isWorthSharing(source: Source, span: Span, fewestLines: number): boolean {
  if (tokensIn(source, span).filter((token) => !isLayout(token)).length >= TOKENS_OF_A_DENSE_BLOCK)
    return true;
  const outline = source.outline();
  const lines = linesOfCode(source, span);
  const last = constructAround(outline, { start: span.end - 1, end: span.end });
  const isCutShort = (construct: Construct | undefined): boolean =>
    !!construct &&
    construct.start >= span.start &&
    ((construct.isStatement && construct.end > source.lines.around(span).end) ||
      isCutShort(construct.parent));
  return lines >= fewestLines + (isCutShort(last) ? 2 : 0);
}

const lookalikesIn = ({ ask, source, file, focus }: RuleContext): Lookalikes[] =>
  ask(repeatedBlocks, source.path, searchIn(file, focus));

/** Each repeated block with each of its originals. */
export const blockTwins = (context: RuleContext): Repeat[] =>
  stretchesOf(lookalikesIn(context), context).flatMap((stretch) => verified(context, stretch) ?? []);

/** Whether the diff wrote most of a piece of code, and did not just touch an old copy. */
export function isMostlyNew({ focus }: RuleContext, span: Span): boolean {
  const written = overlapping(focus ?? [span], span).map(
    ({ start, end }) => Math.min(end, span.end) - Math.max(start, span.start),
  );
  return 2 * written.reduce((sum, length) => sum + length, 0) >= lengthOf(span);
}

/** A copied function has a finding of its own, so a piece counts only its lines outside such functions. */
export function linesBesideCopiedFunctions(context: RuleContext, { span, original }: Stretch): number {
  const { source, file } = context;
  const around = { ...context, focus: [span] };
  // Of two functions either may be the one that is reported.
  const mirrored = functionTwins(
    { ...around, file: { ...file, changed: [] } },
    (place) => place.path === original.path && overlaps(place, original),
  );
  const copies = [...functionClones(around), ...mirrored].map(({ copy }) => copy);
  const outermost = [...new Set(copies)].filter(
    (copy) => !copies.some((other) => other !== copy && contains(other, copy)),
  );
  return outermost.reduce(
    (left, copy) =>
      left -
      linesOfCode(source, { start: Math.max(copy.start, span.start), end: Math.min(copy.end, span.end) }),
    linesOfCode(source, span),
  );
}

/** The longest repeated blocks of a file that do not overlap, in no order. */
export function repeatsIn(context: RuleContext, fewestLines: number): Repeat[] {
  const repeats: Repeat[] = [];
  const taken: Span[] = [];
  for (const stretch of stretchesOf(lookalikesIn(context), context).sort(
    (a, b) => lengthOf(b.span) - lengthOf(a.span),
  )) {
    const { span } = stretch;
    if (taken.some((other) => overlaps(other, span)) || !isMostlyNew(context, span)) continue;
    if (linesOfCode(context.source, span) < fewestLines) continue;
    const isOwnFinding = linesBesideCopiedFunctions(context, stretch) >= fewestLines;
    const repeat = isOwnFinding && verified(context, stretch);
    if (repeat && isWorthSharing(context.source, repeat.span, fewestLines)) repeats.push(repeat);
    if (repeat || !isOwnFinding) taken.push(span);
  }
  return repeats;
}
