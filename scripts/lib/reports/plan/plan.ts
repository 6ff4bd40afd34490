import type { Finding } from "../../../../schemas/records.ts";
import type { Coverage } from "../../../../schemas/verdicts.ts";
import { groupBy } from "../../system/collections.ts";
import { count, figure } from "../../system/words.ts";
import { NO_CHURN } from "../../workspace/git/churn.ts";
import { originList, skippedFiles } from "../markdown.ts";
import { blocks, inlineCode, prose, table } from "../markup.ts";
import { whyEmpty } from "../origin.ts";
import { rankedChanges, rankedGroups, TOP_CHANGES } from "../priorities.ts";
import {
  categoryName,
  countBySeverity,
  countUnverified,
  describeRules,
  describeSeverities,
  describeUnverified,
  isAutomatic,
  isRefuted,
  type Report,
  type ReportContext,
} from "../report.ts";
import { inWholeLines } from "../whole-lines.ts";
import { auditCommand, cleanCommand } from "./commands.ts";
import { listItem, needsPerson } from "./entries.ts";
import { describeAutomatic, describeChange, shownIn } from "./top.ts";

const HOW_TO_WORK = `## How to work

1. Run commands from the repository's root. \`tidyline refactor\` shows its change on a card, and writes nothing until you approve it.
2. Line numbers shift as you edit, so find each quoted snippet again first.
3. Keep behaviour the same. Run the tests after each file, and take back a change that fails them.
4. Add no scope: no features, renames or reformatting beyond what an item asks.
5. If the code no longer matches an item, or the item is wrong, skip it and say so. \`tidyline dismiss ID --why TEXT\` keeps it out of later plans.`;

function totals(findings: readonly Finding[], coverage: Coverage | undefined): string {
  const files = count(new Set(findings.map(({ file }) => file)).size, "file");
  const reviewed = coverage ? `, of ${figure(coverage.files_reviewed)} reviewed` : "";
  return `${count(findings.length, "finding")} in ${files}${reviewed}: ${describeSeverities(findings)}. ${describeUnverified(countUnverified(findings))}.`;
}

function totalsByCause(findings: readonly Finding[]): string {
  const rows = rankedGroups(findings, ({ cat }) => cat).map(([cat, group]) => [
    categoryName(cat),
    ...Object.values(countBySeverity(group)),
    group.filter(isAutomatic).length,
  ]);
  return blocks("## Totals", table(["Cause", "High", "Medium", "Low", "Automatic"], rows));
}

/** Findings that one technique resolves. Advice that most of them share is given once. */
function byTechnique([technique, findings]: [string, Finding[]]): string {
  const plain = findings.filter(
    (one) => !isRefuted(one) && !one.changes_behaviour && !one.suggested.includes("\n"),
  );
  const [commonest = []] = [...groupBy(plain, ({ suggested }) => suggested).values()].sort(
    (a, b) => b.length - a.length,
  );
  const sharing = new Set(commonest.length > 1 ? commonest : []);
  const advice = sharing.size > 0 ? ` ${prose(commonest[0]?.suggested ?? "")}` : "";
  return blocks(
    `**Technique:** ${prose(technique)}.${advice}`,
    findings.map((finding) => listItem(finding, !sharing.has(finding))).join("\n"),
  );
}

function byCause(heading: string, introduction: string, findings: Finding[]): string {
  const causes = rankedGroups(findings, ({ cat }) => cat).map(([cat, own]) =>
    blocks(
      `### ${categoryName(cat)}: ${count(own.length, "finding")}`,
      `**Principle:** ${prose(own[0]?.principle ?? "")}`,
      rankedGroups(own, ({ refactoring }) => refactoring).map(byTechnique),
    ),
  );
  return causes.length > 0 ? blocks(`## ${heading}`, introduction, causes) : "";
}

function automaticChanges(automatic: Finding[], command: string): string {
  if (automatic.length === 0) return "";
  const rows = [...groupBy(automatic, ({ file }) => file)].map(([file, own]) => [
    inlineCode(file),
    own.length,
    prose(describeRules(own)),
  ]);
  return blocks(
    "## Automatic changes",
    `${inlineCode(command)} makes these by itself.`,
    table(["File", "Changes", "Rules"], rows),
  );
}

function checklist(automatic: Finding[], manual: readonly Finding[], { scope }: ReportContext): string {
  const boxes = [
    automatic.length > 0 && `${inlineCode(cleanCommand(scope))} has run, and its diff is committed.`,
    !manual.every(needsPerson) && "Each change is made, or skipped with a reason.",
    manual.some(needsPerson) && "Each item that needs a person has an answer.",
    "The tests, the type checker and the linter pass.",
    "The diff contains nothing that this plan did not ask for.",
    `${inlineCode(auditCommand(scope))} reports nothing new.`,
  ];
  return blocks("## Checklist", boxes.flatMap((box) => (box ? `- [ ] ${box}` : [])).join("\n"));
}

export const plan: Report = async (findings, context) => {
  const { openTree, coverage, secrets } = context;
  const title = blocks("# Tidy-up plan", originList(context));
  const skipped = skippedFiles(coverage);
  const notReviewed = skipped && blocks("## Not reviewed", skipped);
  if (findings.length === 0) {
    const verdict = `0 findings. ${whyEmpty(context)} ${describeUnverified(0)}.`;
    return `${blocks(title, verdict, notReviewed)}\n`;
  }

  const command = cleanCommand(context.scope);
  const automatic = findings.filter(isAutomatic);
  const manual = await inWholeLines(
    findings.filter((finding) => !isAutomatic(finding)),
    context,
  );
  const topContext = { tree: await openTree(), secrets, churn: context.churn?.() ?? NO_CHURN };
  const first = automatic.length > 0 ? [describeAutomatic(automatic, command)] : [];
  const top = rankedChanges(manual, topContext.churn).slice(0, TOP_CHANGES - first.length);
  const shown = new Set(top.flatMap(shownIn));
  const rest = manual.filter((finding) => !shown.has(finding));
  return `${blocks(
    title,
    totals(findings, coverage),
    "## Changes most worth making",
    first,
    top.map((change, index) => describeChange(change, first.length + index + 1, topContext)),
    HOW_TO_WORK,
    totalsByCause(findings),
    byCause(
      "The rest, by cause",
      "Each item shows its severity, its id and the start of its code. The worst come first.",
      rest.filter((finding) => !needsPerson(finding)),
    ),
    byCause(
      "Needs a person",
      "Resolving these changes what the program does, or rests on an opinion. Ask first.",
      rest.filter(needsPerson),
    ),
    automaticChanges(automatic, command),
    notReviewed,
    checklist(automatic, manual, context),
  )}\n`;
};
