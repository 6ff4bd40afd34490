import { type Finding, hasEdits } from "../../../schemas/records.ts";
import type { Coverage } from "../../../schemas/verdicts.ts";
import { compareText, groupBy } from "../system/collections.ts";
import { count, listSome } from "../system/words.ts";
import { counterexampleOf } from "./counterexample.ts";
import { editLines } from "./edit-lines.ts";
import { byLanguage, gapsIn } from "./gaps.ts";
import { blocks, codeBlock, inlineCode, item, prose, table } from "./markup.ts";
import { originOf, whyEmpty } from "./origin.ts";
import {
  categoryName,
  countBySeverity,
  countUnverified,
  describeEvidence,
  describeSeverities,
  describeUnverified,
  END_OF_REPORT,
  type Report,
  type ReportContext,
  rewriteLabel,
} from "./report.ts";
import { inWholeLines } from "./whole-lines.ts";

const PATHS_A_LANGUAGE = 5;

export function originList(context: ReportContext): string {
  const { scope, commit, date } = originOf(context);
  return [item("Scope", scope), item("Commit", commit), item("Date", date)].join("\n");
}

function section(finding: Finding, number: number): string {
  const { cat, rule, file, line, sev, id, grep, related = [] } = finding;
  const details = [
    `- **Where:** ${inlineCode(`${file}:${line}`)}`,
    item("Category", `${cat} ${categoryName(cat)}${rule ? ` (${rule})` : ""}`),
    item("Severity", sev),
    item("Smell", finding.smell),
    item("Principle", finding.principle),
    item("Refactoring", finding.refactoring),
    item(rewriteLabel(finding, "Suggested"), finding.suggested),
    ...related.map((other) => `- **Related:** ${inlineCode(`${other.file}:${other.line}`)} (${other.cat})`),
    (hasEdits(finding) || finding.refusal) && item("Evidence", describeEvidence(finding)),
    finding.counterexample && item("Counterexample", counterexampleOf(finding).join("\n")),
    id && item("Id", id),
  ];
  const quoted = hasEdits(finding)
    ? codeBlock(editLines(finding.edits, file).join("\n"), "diff")
    : grep && codeBlock(grep);
  return blocks(`### Finding ${number}`, details.filter(Boolean).join("\n"), quoted ?? undefined);
}

/** A line for each other language, then one for each file with a reason of its own. */
export function skippedFiles(coverage: Coverage | undefined): string {
  const gaps = gapsIn(coverage);
  return [
    ...byLanguage(gaps).map(
      ([language, paths]) =>
        `- ${prose(language)}, ${count(paths.length, "file")}: ${listSome(paths.map(inlineCode), PATHS_A_LANGUAGE)}`,
    ),
    ...gaps.flatMap(({ path, reason, language }) =>
      language ? [] : `- ${inlineCode(path)}: ${prose(reason)}`,
    ),
  ].join("\n");
}

function summary(findings: readonly Finding[], coverage: Coverage | undefined): string {
  const byCategory = [...groupBy(findings, ({ cat }) => cat)].sort((a, b) => compareText(a[0], b[0]));
  const rows = byCategory.map(([cat, group]) => [
    `${cat} ${categoryName(cat)}`,
    ...Object.values(countBySeverity(group)),
  ]);
  const totals = [
    `Findings: ${findings.length} (${describeSeverities(findings)})`,
    `Files with findings: ${new Set(findings.map(({ file }) => file)).size}`,
    coverage && `Files reviewed: ${coverage.files_reviewed}`,
    coverage && `Dropped hallucinations: ${coverage.dropped_hallucinations}`,
    describeUnverified(countUnverified(findings)),
  ];
  const skipped = skippedFiles(coverage);
  return blocks(
    "## Summary",
    totals.flatMap((total) => (total ? `- ${total}` : [])).join("\n"),
    rows.length > 0 && table(["Category", "High", "Medium", "Low"], rows),
    skipped && ["Not reviewed:", skipped],
  );
}

export const markdown: Report = async (findings, context) => {
  let number = 0;
  const files = [...groupBy(await inWholeLines(findings, context), ({ file }) => file)].map(([file, own]) =>
    blocks(
      `## ${inlineCode(file)}`,
      own.map((finding) => section(finding, ++number)),
    ),
  );
  const body = findings.length > 0 ? files : whyEmpty(context);
  return `${blocks("# Tidyline findings", originList(context), body, summary(findings, context.coverage), END_OF_REPORT)}\n`;
};
