import { basename } from "node:path";
import { type Finding, hasEdits } from "../../../../schemas/records.ts";
import { byPlace } from "../../engine/dedup.ts";
import { FINDING_ID } from "../../rules/identity.ts";
import { compareText } from "../../system/collections.ts";
import { count } from "../../system/words.ts";
import { findRoot } from "../../workspace/root.ts";
import { describeFix, fingerprinter, pathOf } from "../annotation.ts";
import { counterexampleOf } from "../counterexample.ts";
import { describeOtherLanguages, gapsIn } from "../gaps.ts";
import { originOf, whyEmpty } from "../origin.ts";
import { selfContainedPage } from "../page.ts";
import { cleanCommand, commandFor, subjectOf } from "../plan/commands.ts";
import { rankedChanges, TOP_CHANGES, weightOf, worstFirst } from "../priorities.ts";
import {
  adviceOf,
  categoryName,
  isAutomatic,
  isRefuted,
  type Report,
  type ReportContext,
  ruleName,
} from "../report.ts";
import type { Entry, FixState, Listing, ReportData, TopChange } from "./data.ts";
import { Listings } from "./listings.ts";

function fixStateOf(finding: Finding): FixState {
  if (!hasEdits(finding)) return "none";
  if (finding.outcome === "applied") return "applied";
  if (isRefuted(finding)) return "rejected";
  return isAutomatic(finding) || (finding.evidence && !finding.held) ? "ready" : "held";
}

function howToFix(finding: Finding, context: ReportContext): string | undefined {
  const state = fixStateOf(finding);
  if (state === "applied") return undefined;
  if (isAutomatic(finding))
    return `Run \`${cleanCommand(context.scope)}\`, which makes every automatic fix in this report.`;
  if (state === "ready") return context.howToApply ?? "Pass the findings to `tidyline apply`.";
  const command = commandFor(finding);
  return command && `Start with \`${command}\`.`;
}

function entryOf(finding: Finding, key: string, listings: Listing[], context: ReportContext): Entry {
  const { file, line, sev, cat, smell, principle, refactoring, id = "", source, outcome } = finding;
  const canBeDismissed = FINDING_ID.test(id) && outcome !== "applied";
  return {
    key,
    path: pathOf(file),
    line,
    severity: sev,
    weight: weightOf([finding]),
    rules: [...new Set([ruleName(finding), ...(finding.merged_rules ?? [])])],
    category: `${cat} ${categoryName(cat)}`,
    smell,
    principle,
    refactoring,
    suggested: adviceOf(finding),
    fix: fixStateOf(finding),
    howToFix: howToFix(finding, context),
    dismissCommand: canBeDismissed ? `tidyline dismiss ${id} --why "REASON"` : undefined,
    evidence: hasEdits(finding) || finding.refusal ? describeFix(finding) : undefined,
    counterexample: counterexampleOf(finding).join("\n") || undefined,
    id: finding.id,
    source,
    listings,
  };
}

/** As in the plan, the automatic fixes come first, since they cost nothing to make. */
function topChanges(entries: ReadonlyMap<Finding, Entry>, { scope, churn }: ReportContext): TopChange[] {
  const keysOf = (findings: readonly Finding[]): string[] =>
    findings.flatMap((one) => entries.get(one)?.key ?? []);
  const open = [...entries.keys()].filter(({ outcome }) => outcome !== "applied").sort(byPlace);
  const automatic = keysOf(open.filter(isAutomatic));
  const title = `Make ${count(automatic.length, "automatic fix", "automatic fixes")}`;
  const manual = open.filter((finding) => !isAutomatic(finding));
  return [
    ...(automatic.length > 0 ? [{ title, keys: automatic, command: cleanCommand(scope) }] : []),
    ...rankedChanges(manual, churn?.()).map(({ findings }) => {
      const [lead] = findings;
      const [technique, subject] = [lead.refactoring || ruleName(lead), subjectOf(lead)];
      return { title: subject ? `${technique}: \`${subject}\`` : technique, keys: keysOf(findings) };
    }),
  ].slice(0, TOP_CHANGES);
}

export const html: Report = async (findings, context) => {
  const { coverage, beforeWriting } = context;
  const [root, tree] = [findRoot(), await context.openTree()];
  const [present, past] = [new Listings(tree), beforeWriting && new Listings(beforeWriting)];
  const listingsOf = (finding: Finding): Listing[] =>
    past && finding.outcome === "applied" ? past.of({ ...finding, outcome: undefined }) : present.of(finding);
  const keyOf = fingerprinter();
  // File by file, so that each is coloured once.
  const entries = new Map(
    findings
      .toSorted((a, b) => compareText(a.file, b.file))
      .map((finding) => [finding, entryOf(finding, keyOf(finding), listingsOf(finding), context)]),
  );
  const data: ReportData = {
    project: basename(root),
    origin: originOf(context),
    whyEmpty: whyEmpty(context),
    top: topChanges(entries, context),
    entries: [...entries].sort(([a], [b]) => worstFirst(a, b)).map(([, entry]) => entry),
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
