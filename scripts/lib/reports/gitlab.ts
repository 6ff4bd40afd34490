import { fingerprinter, messageOf, pathOf } from "./annotation.ts";
import { type Report, ruleName } from "./report.ts";

const SEVERITIES = { high: "critical", medium: "major", low: "minor" } as const;

/** A GitLab Code Quality report. */
export const gitlab: Report = async (findings) => {
  const fingerprintOf = fingerprinter();
  const issues = findings.map((finding) => ({
    description: messageOf(finding),
    check_name: ruleName(finding),
    fingerprint: fingerprintOf(finding),
    severity: SEVERITIES[finding.sev],
    location: { path: pathOf(finding.file), lines: { begin: finding.line } },
  }));
  return `${JSON.stringify(issues, null, 2)}\n`;
};
