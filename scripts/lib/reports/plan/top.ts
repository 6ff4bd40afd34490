import { extname } from "node:path";
import type { Finding } from "../../../../schemas/records.ts";
import { originalOf } from "../../engine/copies.ts";
import type { Secrets } from "../../system/secrets.ts";
import { count, figure } from "../../system/words.ts";
import { citationHolds } from "../../workspace/citations.ts";
import type { Churn } from "../../workspace/git/churn.ts";
import type { Tree } from "../../workspace/tree.ts";
import { blocks, codeBlock, inlineCode, item, prose } from "../markup.ts";
import { linesOf, type RankedChange, rankedGroups } from "../priorities.ts";
import { categoryName } from "../report.ts";
import { commandFor, subjectOf } from "./commands.ts";
import { listItem, needsPerson, placeOf, proposalOf, rewriteOf } from "./entries.ts";

const LINES_QUOTED = 3;
const QUOTED_LINE_LENGTH = 160;
/** A change's other findings are left to the lists further down. */
const FINDINGS_SHOWN = 4;

export interface TopContext {
  tree: Tree;
  secrets: Secrets;
  churn: Churn;
}

export const shownIn = ({ findings }: RankedChange): Finding[] => findings.slice(0, FINDINGS_SHOWN);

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

/** What put it at this rank. */
function reasonsFor({ findings, commits }: RankedChange, churn: Churn): string {
  const [lead] = findings;
  const alike = findings.filter(({ cat }) => cat === lead.cat);
  const lines = alike.reduce((sum, finding) => sum + linesOf(finding), 0);
  const size = count(lines, originalOf(lead) ? "repeated line" : "line");
  return [
    `${categoryName(lead.cat)}, ${lead.sev}`,
    alike.length > 1 ? `${size} in ${figure(alike.length)} places` : size,
    commits > 0 && `the file changed in ${figure(commits)} of the last ${count(churn.commits, "commit")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function describeChange(change: RankedChange, rank: number, context: TopContext): string {
  const [lead] = change.findings;
  const [, ...others] = shownIn(change);
  const unlisted = change.findings.length - FINDINGS_SHOWN;
  const original = context.secrets.hide(originalText(lead, context.tree));
  const [subject, command] = [subjectOf(lead), commandFor(lead)];
  const steps = [
    item("Why", `${reasonsFor(change, context.churn)}. ${lead.principle}`),
    needsPerson(lead) &&
      item("Ask first", "resolving it changes what the program does, or rests on an opinion."),
    rewriteOf(lead, "First step"),
    command && `- **Command:** ${inlineCode(command)}`,
    lead.id && item("Id", lead.id),
    proposalOf(lead),
  ];
  return blocks(
    `### ${rank}. ${prose(lead.refactoring)}: ${subject ? `${inlineCode(subject)} at ` : ""}${placeOf(lead)}`,
    prose(lead.smell),
    original && codeBlock(original, /^\.(\w+)$/.exec(extname(lead.file))?.[1]),
    steps.filter(Boolean).join("\n"),
    others.length > 0 && [
      `Do these with it${unlisted > 0 ? `, and ${figure(unlisted)} more like them further down` : ""}:`,
      others.map((other) => listItem(other, rewriteOf(other) !== rewriteOf(lead))).join("\n"),
    ],
  );
}

/** The automatic changes cost nothing to make, so they come first. */
export function describeAutomatic(automatic: readonly Finding[], command: string): string {
  const files = count(new Set(automatic.map(({ file }) => file)).size, "file");
  const kinds = rankedGroups(automatic, ({ cat }) => cat)
    .sort((a, b) => b[1].length - a[1].length)
    .map(([cat, own]) => `${categoryName(cat)} (${figure(own.length)})`);
  return blocks(
    `### 1. Let Tidyline make ${count(automatic.length, "change")} in ${files}`,
    `${kinds.join(", ")}. Each comes with evidence that behaviour stays the same. Commit them by themselves.`,
    `- **Command:** ${inlineCode(command)}`,
  );
}
