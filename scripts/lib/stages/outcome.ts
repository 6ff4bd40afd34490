import { type Finding, hasEdits } from "../../../schemas/records.ts";

export const isAccepted = (finding: Finding): boolean => hasEdits(finding) && !finding.held;

export function withOutcome(finding: Finding): Finding {
  if (!hasEdits(finding)) return { ...finding, outcome: "no-edit" };
  if (!finding.held) return { ...finding, outcome: "applied" };
  return { ...finding, outcome: finding.held === "stale" || finding.held === "overlap" ? "stale" : "held" };
}
