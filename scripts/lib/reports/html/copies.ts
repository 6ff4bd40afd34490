import { diffArrays } from "diff";
import type { Lines } from "../../languages/text.ts";

const MAX_EDIT_LENGTH = 1000;

/** Some consecutive lines of a file. */
export interface Passage {
  lines: Lines;
  first: number;
  last: number;
}

export const numbers = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const written = ({ lines, first, last }: Passage): { line: number; text: string }[] =>
  numbers(first, last)
    .map((line) => ({ line, text: lines.textOf(line).trim() }))
    .filter(({ text }) => text !== "");

/** For each of two copies, the lines that the other lacks. Indents and blank lines do not count. */
export function differingLines(own: Passage, other: Passage): [own: number[], other: number[]] {
  const [ours, theirs] = [written(own), written(other)];
  const parts = diffArrays(ours, theirs, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MAX_EDIT_LENGTH,
  });
  const linesOnlyIn = (side: "removed" | "added", all: typeof ours): number[] =>
    (parts?.flatMap((part) => (part[side] ? part.value : [])) ?? all).map(({ line }) => line);
  return [linesOnlyIn("removed", ours), linesOnlyIn("added", theirs)];
}
