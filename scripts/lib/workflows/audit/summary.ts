import { isAsSevere, type Severity, severities } from "../../../../schemas/primitives.ts";
import type { AuditSummary } from "../../../../schemas/verdicts.ts";
import { describeOtherLanguages } from "../../reports/gaps.ts";
import { cleanCommand } from "../../reports/plan/commands.ts";
import { describeUnverified } from "../../reports/report.ts";
import type { Format } from "../../stages/render.ts";
import { printable } from "../../system/terminal.ts";
import { count, figure } from "../../system/words.ts";
import type { AuditScope } from "./audit.ts";

export function describeAudit(summary: AuditSummary, scope: AuditScope, format: Format = "plan"): string {
  const {
    findings,
    files_reviewed: reviewed,
    files_skipped: skipped,
    automatic_fixes: automatic,
    plan,
  } = summary;
  const bySeverity = severities.map((severity) => `${figure(findings[severity])} ${severity}`).join(", ");
  const others = describeOtherLanguages(skipped);
  const noFindings = reviewed > 0 ? "No findings." : "Nothing was reviewed.";
  const lines = [
    `Reviewed ${count(reviewed, "file")}${skipped.length > 0 ? ` and skipped ${skipped.length}` : ""}.`,
    others && `Did not review ${others}.`,
    summary.files_unreviewed.length > 0 &&
      `The model did not review ${figure(summary.files_unreviewed.length)} of them.`,
    findings.total > 0 ? `${count(findings.total, "finding")}: ${bySeverity}.` : noFindings,
    automatic > 0 && `\`${printable(cleanCommand(scope))}\` fixes ${figure(automatic)} of them by itself.`,
    describeUnverified(summary.unverified_rewrites),
    plan && `${format === "plan" ? "Plan" : "Report"}: ${printable(plan)}`,
  ];
  return lines.filter(Boolean).join("\n");
}

export const countAtLeast = ({ findings }: AuditSummary, floor: Severity): number =>
  severities
    .filter((severity) => isAsSevere(severity, floor))
    .reduce((sum, severity) => sum + findings[severity], 0);
