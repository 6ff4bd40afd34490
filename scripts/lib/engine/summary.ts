// The one pass over a file. Everything that needs its syntax tree is done here, while that is in memory.

import { type FileRecord, type Finding, hasEdits } from "../../../schemas/records.ts";
import { type RuleFix, toRuleFix } from "../gate/rule-fix.ts";
import { type CloneFacts, cloneFacts } from "../graph/clones/facts.ts";
import type { UsageFacts } from "../graph/usage/facts.ts";
import { usageFacts } from "../graph/usage/languages.ts";
import { loadParserFor } from "../languages/registry.ts";
import { Skipped } from "../languages/source.ts";
import { rules } from "../rules/catalogue.ts";
import { projectRules } from "../rules/dead/index.ts";
import { isWanted, toFinding } from "../rules/findings.ts";
import { hasFix } from "../rules/run.ts";
import { hasTrait } from "../rules/traits.ts";
import { optimiseLess } from "../system/v8.ts";
import type { Traced } from "../workspace/index/cross-file.ts";
import type { Project } from "../workspace/project.ts";
import { dedup } from "./dedup.ts";
import { deletesCode, type FileGrades, gradeFile } from "./grades.ts";
import { type FileReview, matchesInScope } from "./review.ts";

/** These run later, once every file's clone hashes are known. A rule with a fix reads only its own file. */
export const cloneRules = rules.filter(
  (rule) => hasTrait(rule, "comparesFiles") && !rule.fixes && !rule.onlyInDiff,
);
const fileRules = rules.filter((rule) => !cloneRules.includes(rule) && !projectRules.includes(rule));

/** What one file's pass found. It is JSON, so it can be cached and can come from a worker. */
export interface FileSummary extends FileReview {
  grades?: FileGrades | undefined;
}

export interface Summarised {
  summary: Traced<FileSummary>;
  clones: CloneFacts | null;
  usage: UsageFacts | null;
}

export const wantsClones = ({ config }: Project, file: FileRecord): boolean =>
  cloneRules.some((rule) => isWanted(rule, file, config));

/** The fixes as a report will list them. One that was merged with another finding is a plain record again. */
function asReported(findings: readonly Finding[], fixes: readonly RuleFix[]): (Finding | RuleFix)[] {
  const byFinding = new Map(fixes.map((fix) => [fix.finding, fix]));
  return dedup(findings)
    .findings.filter(hasEdits)
    .map((finding) => byFinding.get(finding) ?? finding);
}

async function summaryOf(project: Project, file: FileRecord, withGrades: boolean): Promise<FileSummary> {
  const { path } = file;
  const source = project.tree.source(path);
  if (source instanceof Skipped) return { path, findings: [], skipped: source.reason };
  const fixes: RuleFix[] = [];
  const findings = matchesInScope(project, file, source, fileRules).map((match) => {
    if (!hasFix(match)) return toFinding(project, source, match);
    const fix = toRuleFix(project, source, match);
    fixes.push(fix);
    return fix.finding;
  });
  if (!withGrades || fixes.length === 0) return { path, findings };
  return { path, findings, grades: await gradeFile(project, asReported(findings, fixes)) };
}

export async function summarise(
  project: Project,
  file: FileRecord,
  withGrades: boolean,
): Promise<Summarised> {
  const { index } = project;
  await loadParserFor(file.path);
  optimiseLess();
  const clones = wantsClones(project, file) ? index.facts(cloneFacts, file.path) : null;
  const usage = index.facts(usageFacts, file.path);
  const summary = await index.traced(() => summaryOf(project, file, withGrades));
  project.tree.release(file.path);
  const { grades, findings } = summary.result;
  if (grades && deletesCode(findings)) grades.trace = summary.trace;
  return { clones, usage, summary };
}
