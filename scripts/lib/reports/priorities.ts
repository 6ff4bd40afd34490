// What matters most. Every report that ranks findings does it with these functions.

import type { Finding } from "../../../schemas/records.ts";
import { CATEGORY } from "../rules/traits.ts";
import { groupBy } from "../system/collections.ts";
import { type Churn, NO_CHURN } from "../workspace/git/churn.ts";
import { type Change, changesIn } from "./changes.ts";

/** How many changes a report puts at its head. */
export const TOP_CHANGES = 10;

const WEIGHTS = { high: 9, medium: 3, low: 1 };

const LINES_OF_A_SMALL_FINDING = 20;
/** Each finding counts for at least this many lines, so that several short ones add up. */
const FEWEST_LINES = 4;
/** Beyond this, more code is more work and not more gain. */
const MOST_LINES = 400;
/** What a change is worth for each one of its category that ranks above it, so that one kind cannot fill the list. */
const WORTH_OF_A_REPEAT = 0.6;

/** Tells the worst of one severity from the rest: how far over its threshold it is, or else how long. */
function excess({ facts: { value, threshold } = {}, line, end_line: end = line }: Finding): number {
  if (typeof value === "number" && typeof threshold === "number" && threshold > 0) return value / threshold;
  return Math.log1p((end - line) / LINES_OF_A_SMALL_FINDING);
}

export const worstFirst = (a: Finding, b: Finding): number =>
  WEIGHTS[b.sev] - WEIGHTS[a.sev] || excess(b) - excess(a) || a.line - b.line;

export const weightOf = (findings: readonly Finding[]): number =>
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

export const linesOf = ({ line, end_line: end = line }: Finding): number => end - line + 1;

/** A copy stands for its original too. */
const sizeOf = (finding: Finding): number =>
  Math.max(linesOf(finding), FEWEST_LINES) * (finding.cat === CATEGORY.duplicate ? 2 : 1);

/** Severity, times the square root of the size, times the logarithm of how often the file changes. */
function scoreOf(findings: readonly Finding[], commits = 0): number {
  const weight = findings.reduce((most, { sev }) => Math.max(most, WEIGHTS[sev]), 0);
  const size = findings.reduce((sum, finding) => sum + sizeOf(finding), 0);
  return weight * Math.sqrt(1 + Math.min(size, MOST_LINES) / 10) * Math.log2(2 + commits);
}

export const mostImportantFirst = (a: Finding, b: Finding): number => scoreOf([b]) - scoreOf([a]);

export interface RankedChange extends Change {
  /** How many recent commits changed the busiest of its files. */
  commits: number;
  score: number;
}

/** The findings as pieces of work, the one most worth doing first. */
export function rankedChanges(findings: readonly Finding[], churn: Churn = NO_CHURN): RankedChange[] {
  const byScore = (a: RankedChange, b: RankedChange): number => b.score - a.score;
  const scored = changesIn(findings.toSorted(worstFirst)).map((change) => {
    const commits = change.findings.reduce(
      (most, { file }) => Math.max(most, churn.changes.get(file) ?? 0),
      0,
    );
    return { ...change, commits, score: scoreOf(change.findings, commits) };
  });
  return [...groupBy(scored.sort(byScore), ({ findings: [lead] }) => lead.cat).values()]
    .flatMap((own) =>
      own.map((change, above) => ({ ...change, score: change.score * WORTH_OF_A_REPEAT ** above })),
    )
    .sort(byScore);
}
