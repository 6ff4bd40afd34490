import type { Finding } from "../../../schemas/records.ts";
import type { Lines } from "../languages/text.ts";
import { appendTo, firstIndexWhere, memoize } from "../system/collections.ts";
import { hashOf } from "../system/hash.ts";

const GREP_LENGTH = 120;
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

/** The fields by which a finding can be checked against its line, and known again. */
export function citationOf(
  name: string,
  path: string,
  lines: Lines,
  line: number,
): Pick<Finding, "falsifiable" | "grep" | "id"> {
  const text = lines.textOf(line).trim().slice(0, GREP_LENGTH);
  const grep = text.replace(/[\ud800-\udbff]$/, "") || null;
  return { falsifiable: grep !== null, grep, id: findingId(name, path, lines, line) };
}
