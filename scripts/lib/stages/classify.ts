import type { Finding } from "../../../schemas/records.ts";
import { severityOf } from "../rules/rubric.ts";
import type { Config } from "../workspace/config/config.ts";

export const classify = (findings: readonly Finding[], config: Config): Finding[] =>
  findings.map((finding) => ({ ...finding, sev: severityOf(finding, config) }));
