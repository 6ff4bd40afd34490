import { type Severity, severities } from "../../../schemas/primitives.ts";
import { BUILTIN, type Finding } from "../../../schemas/records.ts";
import type { Coverage } from "../../../schemas/verdicts.ts";
import type { Store } from "../../../state/store.ts";
import { categories } from "../rules/rubric.ts";
import type { RuleSelection } from "../rules/selection.ts";
import { groupBy } from "../system/collections.ts";
import type { Secrets } from "../system/secrets.ts";
import type { Paint } from "../system/terminal.ts";
import { figure } from "../system/words.ts";
import type { Churn } from "../workspace/git/churn.ts";
import type { DiffScope } from "../workspace/git/scope.ts";
import type { Tree } from "../workspace/tree.ts";

export const END_OF_REPORT = "---END-REPORT---";
export const UNVERIFIED_REWRITE = "[Suggested rewrite could not be verified — manual rewrite required]";

/** What was reviewed, which the commands in a report keep to. */
export interface ReportScope extends RuleSelection {
  paths: string[];
  /** Every line, unless this says otherwise. */
  lines?: DiffScope | undefined;
  /** A commit whose findings are left out. */
  newSince?: string | undefined;
}

export interface ReportContext {
  /** A tree with no edits over it. */
  openTree(): Promise<Tree>;
  paint: Paint;
  coverage?: Coverage | undefined;
  cache?: Store;
  scope?: ReportScope;
  churn?(): Churn;
  /** The files as they were before the applied findings' edits were written. */
  beforeWriting?: Tree;
  /** A sentence on how to make the edits that passed the gate, and that the rules would not make by themselves. */
  howToApply?: string;
}

/** The findings come redacted. What a report quotes from the tree, it has to redact itself. */
export type Report = (
  findings: readonly Finding[],
  context: ReportContext & { secrets: Secrets },
) => Promise<string>;

export const categoryName = (cat: string): string => categories()[cat]?.name ?? cat;

export const principleOf = (cat: string): string => categories()[cat]?.principle ?? cat;

export const ruleName = ({ rule, cat }: Finding): string => rule || cat;

/** Whether `clean` makes this change by itself. An edit that only met an earlier one is made in a later pass. */
export const isAutomatic = ({ source, evidence, held }: Finding): boolean =>
  source === BUILTIN && (held ? held === "overlap" : evidence === "inert" || evidence === "proven");

/** Whether the gate showed the edit to be wrong. Its rewrite must not read as advice. */
export const isRefuted = ({ held }: Finding): boolean => held === "differs" || held === "types";

export function rewriteLabel(finding: Finding, usual: string): string {
  if (isRefuted(finding)) return "Rejected rewrite";
  return finding.changes_behaviour ? `${usual} (changes behaviour)` : usual;
}

/** What to do, for a report that puts no label before it. */
export const adviceOf = ({ suggested, changes_behaviour }: Finding): string =>
  changes_behaviour ? `This changes behaviour: ${suggested}` : suggested;

export function countBySeverity(findings: readonly Finding[]): Record<Severity, number> {
  const counts = { high: 0, medium: 0, low: 0 };
  for (const { sev } of findings) counts[sev] += 1;
  return counts;
}

/** `2 high, 0 medium, 14 low` */
export function describeSeverities(findings: readonly Finding[]): string {
  const counts = countBySeverity(findings);
  return severities.map((severity) => `${figure(counts[severity])} ${severity}`).join(", ");
}

/** `12 narration-comment, 1 banner-comment` */
export const describeRules = (findings: readonly Finding[]): string =>
  [...groupBy(findings, ruleName)]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([rule, group]) => `${group.length} ${rule}`)
    .join(", ");

export const countUnverified = (findings: readonly Finding[]): number =>
  findings.filter(({ suggested }) => suggested === UNVERIFIED_REWRITE).length;

export const describeUnverified = (amount: number): string =>
  `Unverified rewrites: ${amount} (a model's suggestions that failed a second check)`;

export const MEANING_OF_EVIDENCE = {
  inert: "the code that runs is the same",
  proven: "it is a rewrite that cannot change behaviour",
  compared: "both versions were run on generated inputs, and behaved the same",
  tested: "the tests pass, cover every changed branch, and catch bugs planted there",
  unproven: "it passed the safety checks, but nothing shows that behaviour is the same",
};

/** What the gate said, in words. */
export function describeEvidence({ evidence, held, reason, edits, refusal }: Finding): string {
  if (refusal) return `none, as Tidyline ${refusal}`;
  if (held) return `${evidence ? `${evidence}, and ` : ""}held: ${reason ?? held}`;
  if (evidence) return `${evidence}: ${MEANING_OF_EVIDENCE[evidence]}`;
  return edits?.length ? "not graded yet" : "none, as no edit is proposed";
}
