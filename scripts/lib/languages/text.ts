import { firstIndexWhere } from "../system/collections.ts";

/** UTF-16 offsets into a file's text without its BOM; the end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Replacement extends Span {
  text: string;
}

/** How a text was made from an earlier one. */
export interface Derivation {
  earlier: string;
  replacements: readonly Replacement[];
}

export const spanOf = (first: Span, last: Span = first): Span => ({ start: first.start, end: last.end });

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** Where each of two texts differs from the other. */
export function differingSpans(a: string, b: string): [Span, Span] {
  const shortest = Math.min(a.length, b.length);
  let start = 0;
  while (start < shortest && a[start] === b[start]) start += 1;
  let tail = 0;
  while (tail < shortest - start && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
  return [
    { start, end: a.length - tail },
    { start, end: b.length - tail },
  ];
}

export const byStart = (a: Span, b: Span): number => a.start - b.start || a.end - b.end;

/** The members of a sorted, disjoint list that overlap a span. */
export function overlapping<Item extends Span>(sorted: readonly Item[], span: Span): Item[] {
  const first = firstIndexWhere(sorted, (item) => item.end > span.start);
  const after = firstIndexWhere(sorted, (item) => item.start >= span.end);
  return sorted.slice(first, after);
}

/** Whether a span overlaps any of a sorted, disjoint list. With no list, everything does. */
export const touches = (sorted: readonly Span[] | undefined, span: Span): boolean =>
  !sorted || overlapping(sorted, span).length > 0;

/** Spans that do not overlap, kept in order. */
export class DisjointSpans {
  readonly #spans: Span[] = [];

  isFree(span: Span): boolean {
    return overlapping(this.#spans, span).length === 0;
  }

  /** Adds the span if it is free, and says whether it was. */
  take(span: Span): boolean {
    if (!this.isFree(span)) return false;
    const place = firstIndexWhere(this.#spans, ({ start }) => start >= span.end);
    this.#spans.splice(place, 0, span);
    return true;
  }
}

/** A span with the nearest character of each neighbour. With this footprint, two neighbours are never removed in one pass. */
export const reachingInto = (
  previous: Span | undefined,
  { start, end }: Span,
  next: Span | undefined,
): Span => ({
  start: previous ? previous.end - 1 : start,
  end: next ? next.start + 1 : end,
});

export function reachingIntoList(items: readonly Span[], item: Span): Span {
  const index = items.indexOf(item);
  return reachingInto(items[index - 1], item, items[index + 1]);
}

/** The replacements must not overlap. */
export function applyReplacements(text: string, replacements: readonly Replacement[]): string {
  let result = "";
  let position = 0;
  for (const replacement of replacements.toSorted(byStart)) {
    result += text.slice(position, replacement.start) + replacement.text;
    position = replacement.end;
  }
  return result + text.slice(position);
}

/** A text by its 1-based lines. */
export class Lines {
  readonly #text: string;
  readonly #starts: number[] = [0];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
    if (text.endsWith("\n")) this.#starts.pop();
  }

  get count(): number {
    return this.#starts.length;
  }

  lineAt(offset: number): number {
    return firstIndexWhere(this.#starts, (start) => start > offset);
  }

  lastLineOf(span: Span): number {
    return this.lineAt(Math.max(span.start, span.end - 1));
  }

  /** The line after the last one starts at the end of the text. */
  startOf(line: number): number {
    return line < 1 ? 0 : (this.#starts[line - 1] ?? this.#text.length);
  }

  /** Without the line break. */
  textOf(line: number): string {
    return this.#text.slice(this.startOf(line), this.startOf(line + 1)).replace(/\r?\n$/, "");
  }

  /** Whole lines, with their line breaks. */
  spanOf(first: number, last: number = first): Span {
    return { start: this.startOf(first), end: this.startOf(last + 1) };
  }

  /** The whole lines that a span touches. */
  around(span: Span): Span {
    return this.spanOf(this.lineAt(span.start), this.lastLineOf(span));
  }

  isBlank(line: number): boolean {
    return line >= 1 && line <= this.count && /^[ \t]*$/.test(this.textOf(line));
  }

  indentOf(line: number): string {
    return /^[ \t]*/.exec(this.textOf(line))?.[0] ?? "";
  }

  /** The line break that is in use at an offset. */
  breakAt(offset: number): string {
    const after = this.#text.indexOf("\n", offset);
    return this.#text[(after < 0 ? this.#text.lastIndexOf("\n") : after) - 1] === "\r" ? "\r\n" : "\n";
  }

  startsLine(offset: number): boolean {
    return /^[ \t]*$/.test(this.#text.slice(this.startOf(this.lineAt(offset)), offset));
  }

  endsLine(offset: number): boolean {
    const rest = /[ \t]*(\r?\n|$)/y;
    rest.lastIndex = offset;
    return rest.test(this.#text);
  }

  /** Whether nothing else is on the span's lines. */
  standsAlone(span: Span): boolean {
    return this.startsLine(span.start) && this.endsLine(span.end);
  }
}
