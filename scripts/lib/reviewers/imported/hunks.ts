import type { StructuredPatchHunk } from "diff";
import type { Replacement } from "../../languages/text.ts";
import type { Document } from "../../project/document.ts";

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

/** The place nearest to a line at which the file has these lines. */
export function findLines(document: Document, wanted: readonly string[], near: number): number | undefined {
  const last = document.lines().count + 1;
  if (wanted.length === 0) return near >= 1 && near <= last ? near : undefined;
  const isAt = (line: number): boolean =>
    line >= 1 && wanted.every((text, index) => withLf(wholeLine(document, line + index)) === withLf(text));
  const start = Math.min(near, last);
  for (let distance = 0; distance <= last; distance += 1) {
    const found = [start + distance, start - distance].find(isAt);
    if (found) return found;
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
