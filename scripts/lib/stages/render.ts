import type { Finding } from "../../../schemas/records.ts";
import type { Report, ReportContext } from "../reports/report.ts";

const REPORTS = {
  markdown: async (): Promise<Report> => (await import("../reports/markdown.ts")).markdown,
  plan: async (): Promise<Report> => (await import("../reports/plan/plan.ts")).plan,
  pretty: async (): Promise<Report> => (await import("../reports/pretty.ts")).pretty,
  diff: async (): Promise<Report> => (await import("../reports/diff.ts")).diff,
  html: async (): Promise<Report> => (await import("../reports/html/html.ts")).html,
  sarif: async (): Promise<Report> => (await import("../reports/sarif.ts")).sarif,
  github: async (): Promise<Report> => (await import("../reports/github.ts")).github,
  gitlab: async (): Promise<Report> => (await import("../reports/gitlab.ts")).gitlab,
  rdjsonl: async (): Promise<Report> => (await import("../reports/rdjsonl.ts")).rdjsonl,
};

export type Format = keyof typeof REPORTS;
export const formats = Object.keys(REPORTS) as Format[];

export async function render(
  findings: readonly Finding[],
  format: Format,
  context: ReportContext,
): Promise<string> {
  const { cachedSecretsBehind, redactedForReport, secretsBehind } = await import("../reports/redaction.ts");
  const tree = await context.openTree();
  const secrets = context.cache
    ? cachedSecretsBehind(findings, tree, context.cache)
    : secretsBehind(findings, tree, context.beforeWriting ?? tree);
  // A patch is made from the true edits, and redacted afterwards.
  const shown = format === "diff" ? findings : redactedForReport(findings, tree, secrets);
  return (await REPORTS[format]())(shown, { ...context, secrets, openTree: async () => tree });
}
