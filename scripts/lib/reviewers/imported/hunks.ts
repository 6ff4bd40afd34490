import type { StructuredPatchHunk } from "diff";
import type { Replacement } from "../../languages/text.ts";
import { firstIndexWhere, groupBy, memoize } from "../../system/collections.ts";
import type { Document } from "../../workspace/document.ts";

export interface HunkLine {
  mark: string;
  /** With its line break, if it has one. */
  text: string;
}

export interface Hunk {
  line: number;
  lines: HunkLine[];
}

/** Under autocrlf a diff has LF where the file has CRLF. */
const withLf = (line: string): string => line.replace(/\r\n$/, "\n");

export function toHunk({ oldStart, lines }: StructuredPatchHunk): Hunk {
  const marked = lines.map((line, index) => ({
    mark: /^[-+\\]/.exec(line)?.[0] ?? " ",
    text: line.slice(1) + (lines[index + 1]?.startsWith("\\") ? "" : "\n"),
  }));
  return { line: oldStart, lines: marked.filter(({ mark }) => mark !== "\\") };
}

export const oldSide = ({ lines }: Hunk): string[] =>
  lines.filter(({ mark }) => mark !== "+").map(({ text }) => text);

export const newSide = ({ lines }: Hunk): string[] =>
  lines.filter(({ mark }) => mark !== "-").map(({ text }) => text);

export const leadingContext = ({ lines }: Hunk): number => lines.findIndex(({ mark }) => mark !== " ");

/** A file keeps its BOM whatever an edit does to its first line. */
export function withoutBom(hunk: Hunk): Hunk {
  const firsts = ["+", "-"].map((other) => hunk.lines.find(({ mark }) => mark !== other));
  const lines = hunk.lines.map((line) =>
    hunk.line <= 1 && firsts.includes(line) ? { ...line, text: line.text.replace(/^\ufeff/, "") } : line,
  );
  return { ...hunk, lines };
}

function wholeLine(document: Document, line: number): string {
  const { start, end } = document.lines().spanOf(line);
  return document.text.slice(start, end);
}

/** The numbers of the lines that read the same, and of the empty one after the last. */
const linesByText = memoize((document: Document) =>
  groupBy(
    Array.from({ length: document.lines().count + 1 }, (_, index) => index + 1),
    (line) => withLf(wholeLine(document, line)),
  ),
);

/** Of two that are as near, the higher comes first. */
function* nearestFirst(sorted: readonly number[], near: number): Generator<number> {
  let above = firstIndexWhere(sorted, (number) => number >= near);
  let below = above - 1;
  while (above < sorted.length || below >= 0) {
    const [higher, lower] = [sorted[above], sorted[below]];
    const goesUp = lower === undefined || (higher !== undefined && higher - near <= near - lower);
    yield sorted[goesUp ? above++ : below--] as number;
  }
}

/** The place nearest to a line at which the file has these lines. Only the places of their rarest are tried. */
export function findLines(document: Document, wanted: readonly string[], near: number): number | undefined {
  if (wanted.length === 0) return near >= 1 && near <= document.lines().count + 1 ? near : undefined;
  const texts = wanted.map(withLf);
  const rarest = texts
    .map((text, index) => ({ index, lines: linesByText(document).get(text) ?? [] }))
    .reduce((best, other) => (other.lines.length < best.lines.length ? other : best));
  for (const line of nearestFirst(rarest.lines, near + rarest.index)) {
    const top = line - rarest.index;
    if (top >= 1 && texts.every((text, index) => withLf(wholeLine(document, top + index)) === text))
      return top;
  }
  return undefined;
}

/** What a hunk replaces, from its first changed line to its last. */
export function replacementOf(document: Document, hunk: Hunk): Replacement | undefined {
  const old = oldSide(hunk);
  const top = findLines(document, old, hunk.line);
  if (top === undefined) return undefined;
  const lines = document.lines();
  const hasFileBreaks = old.every((text, index) => text === wholeLine(document, top + index));
  const first = leadingContext(hunk);
  const start = lines.startOf(top + first);
  let line = top + first;
  let text = "";
  for (const changed of hunk.lines.slice(first, hunk.lines.findLastIndex(({ mark }) => mark !== " ") + 1)) {
    if (changed.mark === " ") text += wholeLine(document, line);
    if (changed.mark !== "+") line += 1;
    else text += hasFileBreaks ? changed.text : changed.text.replace(/\r?\n$/, lines.breakAt(start));
  }
  return { start, end: lines.startOf(line), text };
}
