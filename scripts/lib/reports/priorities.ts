import type { Finding } from "../../../schemas/records.ts";
import { groupBy } from "../system/collections.ts";

const WEIGHTS = { high: 9, medium: 3, low: 1 };

const LINES_OF_A_SMALL_FINDING = 20;

/** Tells the worst of one severity from the rest: how far over its threshold it is, or else how long. */
function excess({ facts: { value, threshold } = {}, line, end_line: end = line }: Finding): number {
  if (typeof value === "number" && typeof threshold === "number" && threshold > 0) return value / threshold;
  return Math.log1p((end - line) / LINES_OF_A_SMALL_FINDING);
}

export const worstFirst = (a: Finding, b: Finding): number =>
  WEIGHTS[b.sev] - WEIGHTS[a.sev] || excess(b) - excess(a) || a.line - b.line;

const weightOf = (findings: readonly Finding[]): number =>
  findings.reduce((sum, { sev }) => sum + WEIGHTS[sev], 0);

/** Groups of findings, the one that weighs most first, each with its worst finding first. */
export const rankedGroups = (
  findings: readonly Finding[],
  keyOf: (finding: Finding) => string,
): [string, Finding[]][] =>
  [...groupBy(findings.toSorted(worstFirst), keyOf)]
    .map(([key, group]) => ({ key, group, weight: weightOf(group) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ key, group }) => [key, group]);
