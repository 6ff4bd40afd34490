import type { Entry } from "../../../reports/html/data.ts";

export const SEVERITIES: Record<Entry["severity"], string> = { high: "High", medium: "Medium", low: "Low" };

export const FIXES: Record<Entry["fix"], string> = {
  applied: "Fixed",
  ready: "Fix ready",
  held: "Fix to check",
  rejected: "Fix rejected",
  none: "No fix",
};
