import type { Finding } from "../../../schemas/records.ts";
import type { Config } from "../project/config.ts";
import { severityOf } from "../rules/rubric.ts";

export const classify = (findings: readonly Finding[], config: Config): Finding[] =>
  findings.map((finding) => ({ ...finding, sev: severityOf(finding, config) }));
