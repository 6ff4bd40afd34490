import type { Finding } from "../../../schemas/records.ts";
import { originalOf } from "../engine/copies.ts";
import { CATEGORY } from "../rules/traits.ts";
import { groupBy } from "../system/collections.ts";
import { ruleName } from "./report.ts";

/** Findings that one piece of work resolves. The first leads. */
export interface Change {
  findings: [Finding, ...Finding[]];
}

function keyOfOriginal(finding: Finding): string | undefined {
  const original = originalOf(finding);
  return original && `${original.line} ${original.file}`;
}

const isOversizedFunction = ({ cat, rule }: Finding): boolean =>
  cat === CATEGORY.godFunction && rule !== "large-class";

/**
 * The copies of one original belong together, and so do the single copies that two files share. Splitting a function
 * or a class is a job by itself, which takes in the function's nesting. The rest go by rule and file.
 */
export function changesIn(findings: readonly Finding[]): Change[] {
  const copies = groupBy(findings, keyOfOriginal);
  const oversized = groupBy(findings.filter(isOversizedFunction), ({ file }) => file);
  const keyOf = (finding: Finding): Finding | string => {
    const { cat, file, line } = finding;
    if (cat === CATEGORY.godFunction) return finding;
    if (cat === CATEGORY.nestedPyramid)
      return oversized.get(file)?.find((one) => one.line <= line && line <= (one.end_line ?? 0)) ?? finding;
    const original = keyOfOriginal(finding);
    if (original === undefined) return JSON.stringify([file, ruleName(finding)]);
    const isOneOfMany = (copies.get(original)?.length ?? 0) > 1;
    return isOneOfMany ? original : JSON.stringify([file, originalOf(finding)?.file].sort());
  };
  return [...groupBy(findings, keyOf).values()].map((group) => ({ findings: group as Change["findings"] }));
}
