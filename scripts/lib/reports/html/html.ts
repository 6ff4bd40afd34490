import { basename } from "node:path";
import { type Finding, hasEdits } from "../../../../schemas/records.ts";
import { compareText } from "../../system/collections.ts";
import { findRoot } from "../../workspace/root.ts";
import { describeFix, pathOf } from "../annotation.ts";
import { counterexampleOf } from "../counterexample.ts";
import { describeOtherLanguages, gapsIn } from "../gaps.ts";
import { selfContainedPage } from "../page.ts";
import { worstFirst } from "../priorities.ts";
import { adviceOf, categoryName, isAutomatic, isRefuted, type Report, ruleName } from "../report.ts";
import type { Entry, FixState, ReportData } from "./data.ts";
import { Listings } from "./listings.ts";

function fixStateOf(finding: Finding): FixState {
  if (!hasEdits(finding)) return "none";
  if (finding.outcome === "applied") return "applied";
  if (isRefuted(finding)) return "rejected";
  return isAutomatic(finding) || (finding.evidence && !finding.held) ? "ready" : "held";
}

function entryOf(finding: Finding, listings: Listings): Entry {
  const { file, line, sev, cat, smell, principle, refactoring, id, source } = finding;
  return {
    path: pathOf(file),
    line,
    severity: sev,
    rule: ruleName(finding),
    category: `${cat} ${categoryName(cat)}`,
    smell,
    principle,
    refactoring,
    suggested: adviceOf(finding),
    fix: fixStateOf(finding),
    evidence: hasEdits(finding) || finding.refusal ? describeFix(finding) : undefined,
    counterexample: counterexampleOf(finding).join("\n") || undefined,
    id,
    source,
    listings: listings.of(finding),
  };
}

export const html: Report = async (findings, { openTree, coverage }) => {
  const tree = await openTree();
  const listings = new Listings(tree);
  // File by file, so that each is coloured once.
  const entries = findings
    .toSorted((a, b) => compareText(a.file, b.file))
    .map((finding) => ({ finding, entry: entryOf(finding, listings) }));
  const data: ReportData = {
    project: basename(findRoot()),
    entries: entries.sort((a, b) => worstFirst(a.finding, b.finding)).map(({ entry }) => entry),
    lineCounts: [...new Set(findings.map(({ file }) => file))].flatMap((file) => {
      const lines = tree.document(file)?.lines();
      return lines ? [[pathOf(file), lines.count] as [string, number]] : [];
    }),
    filesReviewed: coverage?.files_reviewed,
    gaps: gapsIn(coverage),
    otherLanguages: describeOtherLanguages(gapsIn(coverage)),
  };
  return selfContainedPage({
    title: `${data.project}: Tidyline findings`,
    bundle: "report-page",
    data: { data },
  });
};
