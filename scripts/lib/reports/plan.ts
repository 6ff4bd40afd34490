import { extname } from "node:path";
import { type Finding, hasEdits } from "../../../schemas/records.ts";
import type { Coverage } from "../../../schemas/verdicts.ts";
import { hasTrait } from "../rules/traits.ts";
import { groupBy } from "../system/collections.ts";
import { count, figure } from "../system/words.ts";
import { citationHolds } from "../workspace/citations.ts";
import type { Tree } from "../workspace/tree.ts";
import { counterexampleOf } from "./counterexample.ts";
import { editLines } from "./edit-lines.ts";
import { skippedFiles } from "./markdown.ts";
import { blocks, codeBlock, inlineCode, item, prose, table } from "./markup.ts";
import { rankedGroups, worstFirst } from "./priorities.ts";
import {
  adviceOf,
  categoryName,
  countBySeverity,
  countUnverified,
  describeEvidence,
  describeRules,
  describeSeverities,
  isAutomatic,
  isRefuted,
  type Report,
  rewriteLabel,
  UNVERIFIED_REWRITE,
} from "./report.ts";
import { inWholeLines } from "./whole-lines.ts";

const LINES_QUOTED = 4;
const QUOTED_LINE_LENGTH = 160;
const CLEAN = "`tidyline clean --all`";

function howToWork(automatic: Finding[]): string {
  const steps = [
    automatic.length > 0 &&
      `Run ${CLEAN} first, and commit the result by itself. ` +
        `It makes ${count(automatic.length, "change")} of this plan, each with evidence that behaviour stays the same.`,
    "Take one file at a time, in the order below. Line numbers shift as you edit, so find each quoted snippet again first.",
    "Keep behaviour the same. Run the tests after each file, and take back a change that fails them.",
    "Add no scope: no features, renames or reformatting beyond what an item asks.",
    "If the code no longer matches an item, or the item is wrong, skip it and say so. `tidyline dismiss ID --why TEXT` keeps it out of later plans.",
  ];
  return blocks(
    "## How to work",
    steps
      .filter(Boolean)
      .map((step, index) => `${index + 1}. ${step}`)
      .join("\n"),
  );
}

const needsPerson = (finding: Finding): boolean =>
  hasTrait(finding, "changesBehaviour") ||
  finding.changes_behaviour ||
  !finding.falsifiable ||
  finding.suggested === UNVERIFIED_REWRITE ||
  isRefuted(finding);

const placeOf = ({ file, line }: Finding): string => inlineCode(`${file}:${line}`);

function originalText(finding: Finding, tree: Tree): string {
  const lines = tree.document(finding.file)?.lines();
  if (!lines || !citationHolds(tree, finding)) return finding.grep ?? "";
  const { line, end_line: end = line } = finding;
  const last = Math.min(end, line + LINES_QUOTED - 1, lines.count);
  const margin = lines.indentOf(line);
  const quoted = Array.from({ length: Math.max(last - line + 1, 1) }, (_, index) =>
    lines.textOf(line + index),
  );
  // The automatic changes may take a comment away before anyone looks for this snippet.
  const gap = quoted.findIndex((text, index) => index > 0 && /^\s*(\/\/|\/\*|#|$)/.test(text));
  return (gap < 0 ? quoted : quoted.slice(0, gap))
    .map((text) => (text.startsWith(margin) ? text.slice(margin.length) : text.trimStart()))
    .map((text) => text.slice(0, QUOTED_LINE_LENGTH))
    .join("\n");
}

type Quote = (finding: Finding) => string;

function entry(finding: Finding, original: string): string {
  const { line, sev, cat, id, file } = finding;
  return blocks(
    `#### Line ${line}: ${categoryName(cat)} (${sev})`,
    prose(finding.smell),
    original && codeBlock(original, /^\.(\w+)$/.exec(extname(file))?.[1]),
    [
      item("Principle", finding.principle),
      item("Technique", finding.refactoring),
      item(rewriteLabel(finding, "Rewrite"), finding.suggested),
      item("Evidence", describeEvidence(finding)),
      ...(finding.counterexample ? [item("Counterexample", counterexampleOf(finding).join("\n"))] : []),
      ...(id ? [item("Id", id)] : []),
    ].join("\n"),
    hasEdits(finding) && codeBlock(editLines(finding.edits, file).join("\n"), "diff"),
  );
}

function byFile(heading: string, introduction: string, findings: Finding[], quote: Quote): string {
  const files = rankedGroups(findings, ({ file }) => file).map(([file, own]) =>
    blocks(
      `### ${inlineCode(file)}`,
      own.map((finding) => entry(finding, quote(finding))),
    ),
  );
  return files.length > 0 ? blocks(`## ${heading}`, introduction, files) : "";
}

function totals(findings: readonly Finding[], coverage: Coverage | undefined): string {
  const files = count(new Set(findings.map(({ file }) => file)).size, "file");
  const reviewed = coverage ? `, of ${figure(coverage.files_reviewed)} reviewed` : "";
  const rows = rankedGroups(findings, ({ cat }) => cat).map(([cat, group]) => [
    categoryName(cat),
    ...Object.values(countBySeverity(group)),
    group.filter(isAutomatic).length,
  ]);
  return blocks(
    `${count(findings.length, "finding")} in ${files}${reviewed}: ${describeSeverities(findings)}. Unverified rewrites: ${countUnverified(findings)}.`,
    table(["Category", "High", "Medium", "Low", "Automatic"], rows),
  );
}

function topIssues(findings: readonly Finding[]): string {
  const needsWork = ([, group]: [string, Finding[]]): number => Number(!group.every(isAutomatic));
  const isUrgent = ([, [worst]]: [string, Finding[]]): number => Number(worst?.sev === "high");
  const issues = rankedGroups(findings, ({ cat }) => cat)
    .sort((a, b) => needsWork(b) - needsWork(a) || isUrgent(b) - isUrgent(a))
    .slice(0, 3)
    .map(([cat, group], index) => {
      const worst = group[0] as Finding;
      const rest = group.every(isAutomatic)
        ? `${CLEAN} fixes them all.`
        : `The worst is at ${placeOf(worst)}: ${prose(worst.smell)}.`;
      return `${index + 1}. **${categoryName(cat)}**, ${count(group.length, "finding")}. ${rest}`;
    });
  const [best] = findings.filter((finding) => !isAutomatic(finding)).sort(worstFirst);
  const worthMost = best
    ? `${prose(best.refactoring)}, at ${placeOf(best)}. ${isRefuted(best) ? "It needs a new rewrite." : prose(adviceOf(best))}`
    : `run ${CLEAN}.`;
  return blocks("## Top issues", issues.join("\n"), `**The fix worth most:** ${worthMost}`);
}

function automaticChanges(automatic: Finding[]): string {
  if (automatic.length === 0) return "";
  const rows = [...groupBy(automatic, ({ file }) => file)].map(([file, own]) => [
    inlineCode(file),
    own.length,
    prose(describeRules(own)),
  ]);
  return blocks(
    "## Automatic changes",
    `${CLEAN} makes these by itself.`,
    table(["File", "Changes", "Rules"], rows),
  );
}

function checklist(automatic: Finding[], changes: Finding[], decisions: Finding[]): string {
  const boxes = [
    automatic.length > 0 && `${CLEAN} has run, and its diff is committed.`,
    changes.length > 0 && "Each change is made, or skipped with a reason.",
    decisions.length > 0 && "Each item that needs a person has an answer.",
    "The tests, the type checker and the linter pass.",
    "The diff holds nothing that this plan did not ask for.",
    "`tidyline audit` reports nothing new.",
  ];
  return blocks("## Checklist", boxes.flatMap((box) => (box ? `- [ ] ${box}` : [])).join("\n"));
}

export const plan: Report = async (findings, context) => {
  const { openTree, coverage, secrets } = context;
  const title = "# Tidy-up plan";
  const skipped = skippedFiles(coverage);
  const notReviewed = skipped && blocks("## Not reviewed", skipped);
  if (findings.length === 0) {
    const where = skipped && " in the files that were reviewed";
    const verdict = `0 findings: there is nothing to change${where}. Unverified rewrites: 0.`;
    return `${blocks(title, verdict, notReviewed)}\n`;
  }

  const tree = await openTree();
  const quote: Quote = (finding) => secrets.hide(originalText(finding, tree));
  const automatic = findings.filter(isAutomatic);
  const manual = await inWholeLines(
    findings.filter((finding) => !isAutomatic(finding)),
    context,
  );
  const [changes, decisions] = [
    manual.filter((finding) => !needsPerson(finding)),
    manual.filter(needsPerson),
  ];
  return `${blocks(
    title,
    totals(findings, coverage),
    topIssues(findings),
    howToWork(automatic),
    byFile(
      "Changes",
      `${count(changes.length, "change")} to make by hand, the files with most to gain first.`,
      changes,
      quote,
    ),
    byFile(
      "Needs a person",
      "Resolving these changes what the program does, or rests on an opinion. Ask first.",
      decisions,
      quote,
    ),
    automaticChanges(automatic),
    notReviewed,
    checklist(automatic, changes, decisions),
  )}\n`;
};
