import { basename } from "node:path";
import { type Finding, hasEdits } from "../../../../schemas/records.ts";
import { findRoot } from "../../project/root.ts";
import { pathOf } from "../annotation.ts";
import { selfContainedPage } from "../page.ts";
import { worstFirst } from "../priorities.ts";
import { categoryName, describeEvidence, gapsIn, isAutomatic, type Report, ruleName } from "../report.ts";
import type { Entry, FixState, ReportData } from "./data.ts";
import { Listings } from "./listings.ts";

function fixStateOf(finding: Finding): FixState {
  if (!hasEdits(finding)) return "none";
  if (finding.outcome === "applied") return "applied";
  return isAutomatic(finding) || (finding.evidence && !finding.held) ? "ready" : "held";
}

function entryOf(finding: Finding, listings: Listings): Entry {
  const { file, line, sev, cat, smell, principle, refactoring, suggested, id, source } = finding;
  return {
    path: pathOf(file),
    line,
    severity: sev,
    rule: ruleName(finding),
    category: `${cat} ${categoryName(cat)}`,
    smell,
    principle,
    refactoring,
    suggested,
    fix: fixStateOf(finding),
    evidence: hasEdits(finding) ? describeEvidence(finding) : undefined,
    id,
    source,
    listings: listings.of(finding),
  };
}

export const html: Report = async (findings, { openTree, coverage }) => {
  const tree = await openTree();
  const listings = new Listings(tree);
  const data: ReportData = {
    project: basename(findRoot()),
    entries: findings.toSorted(worstFirst).map((finding) => entryOf(finding, listings)),
    lineCounts: [...new Set(findings.map(({ file }) => file))].flatMap((file) => {
      const lines = tree.document(file)?.lines();
      return lines ? [[pathOf(file), lines.count] as [string, number]] : [];
    }),
    filesReviewed: coverage?.files_reviewed,
    gaps: gapsIn(coverage),
  };
  return selfContainedPage({
    title: `${data.project}: Tidyline findings`,
    bundle: "report-page",
    data: { data },
  });
};
