import { diffLines } from "diff";
import type { Replacement } from "./text.ts";

/** Line by line, so that a place in the file can still be traced to the original. */
export function replacementsBetween(before: string, after: string): Replacement[] {
  const replacements: Replacement[] = [];
  let start = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    const end = added ? start : start + value.length;
    if (added || removed) replacements.push({ start, end, text: added ? value : "" });
    start = end;
  }
  return replacements;
}
