import * as z from "zod/mini";
import { CompareResult } from "../../schemas/compare.ts";
import { ConfigFile } from "../../schemas/config.ts";
import { FileRecord, Finding } from "../../schemas/records.ts";
import { RefactorResult } from "../../schemas/refactor.ts";
import { RunFile } from "../../schemas/stored.ts";
import { AuditSummary, CleanVerdict, WaitingResult } from "../../schemas/verdicts.ts";
import { explanationOf } from "../lib/reports/explanation.ts";
import { blocks, table } from "../lib/reports/markup.ts";
import { rulesByName } from "../lib/rules/catalogue.ts";

const SCHEMAS = {
  file: FileRecord,
  finding: Finding,
  config: ConfigFile,
  run: RunFile,
  "clean-verdict": CleanVerdict,
  "compare-result": CompareResult,
  "audit-summary": AuditSummary,
  "refactor-result": RefactorResult,
  waiting: WaitingResult,
};

/** A later release may add a field to what it prints, and a reader's copy of the schema must still take that. */
const OPEN: z.core.ToJSONSchemaParams = {
  override({ jsonSchema }) {
    if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  },
};

function rulesPage(): string {
  const rules = [...rulesByName.values()];
  const rows = rules.map((variants) => {
    const [{ name, cat, summary }] = variants;
    return [`[${name}](#${name})`, cat, variants.some(({ fixes }) => fixes) ? "yes" : "", summary];
  });
  return `${blocks(
    "# Rules",
    "<!-- `npm run generate` writes this page from the rules' own files. -->",
    "`tidyline explain RULE` prints one entry of this page. Each example is run as a test.\n" +
      "[Configuration](configuration.md) says how to turn a rule off or change its threshold, and\n" +
      "[measurements](measurements.md) how often each is right.",
    "A fix is *unproven* if Tidyline cannot show that it keeps behaviour. It is then reported, and written only with\n" +
      "[other evidence](evidence.md#grades). *In a diff* means when only changed lines are reviewed, as in `clean` or the hook.",
    table(["Rule", "Category", "Fix", "Finds"], rows),
    rules.map((variants) => explanationOf(variants, 2)),
  )}\n`;
}

/** The files that are written from the code, by their path in the repository. */
export function generatedFiles(): Map<string, string> {
  const schemas = Object.entries(SCHEMAS).map(([name, schema]): [string, string] => [
    `schemas/json/${name}.schema.json`,
    `${JSON.stringify(z.toJSONSchema(schema, schema === ConfigFile ? {} : OPEN), null, 2)}\n`,
  ]);
  return new Map([...schemas, ["docs/rules.md", rulesPage()]]);
}
