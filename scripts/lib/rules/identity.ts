import type { Lines } from "../languages/text.ts";
import { appendTo, firstIndexWhere, memoize } from "../system/collections.ts";
import { hashOf } from "../system/hash.ts";

const ID_LENGTH = 12;
export const FINDING_ID = new RegExp(`^[0-9a-f]{${ID_LENGTH}}$`);

const linesByText = memoize((lines: Lines) => {
  const byText = new Map<string, number[]>();
  for (let line = 1; line <= lines.count; line += 1) appendTo(byText, lines.textOf(line).trim(), line);
  return byText;
});

/** The lines that read the same as this one, itself included. */
export const twinsOf = (lines: Lines, line: number): number[] =>
  linesByText(lines).get(lines.textOf(line).trim()) ?? [];

/** Survives moving and indenting the line. `name` is the rule, or else the category. */
export function findingId(name: string, path: string, lines: Lines, line: number): string {
  const occurrence = firstIndexWhere(twinsOf(lines, line), (twin) => twin >= line);
  return hashOf([name, path, lines.textOf(line).trim(), occurrence]).slice(0, ID_LENGTH);
}
