import { join } from "node:path";
import { DEFAULT_MIN_EVIDENCE } from "../../../../schemas/primitives.ts";
import { type FileRecord, Finding } from "../../../../schemas/records.ts";
import { type ChallengeResult, Coverage } from "../../../../schemas/verdicts.ts";
import { readStored } from "../../../../state/directory.ts";
import type { Run } from "../../../../state/runs.ts";
import { type Project, viewOf } from "../../project/project.ts";
import type { ReportContext } from "../../reports/report.ts";
import { ARTIFACTS } from "../../stages/artifacts.ts";
import { challenge } from "../../stages/challenge.ts";
import { classify } from "../../stages/classify.ts";
import { dedup } from "../../stages/dedup.ts";
import { enumerate } from "../../stages/enumerate.ts";
import { render } from "../../stages/render.ts";
import { reviewWave } from "../../stages/review-wave.ts";
import { readRecords } from "../../stages/validate-records.ts";
import { verify } from "../../stages/verify.ts";
import { Problem } from "../../system/errors.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { plain } from "../../system/terminal.ts";
import { onlyNewSince } from "./new-since.ts";
import { hasReport } from "./resume.ts";
import { tick } from "./steps.ts";

/** What an audit looks at. A resumed run keeps these. */
export interface AuditScope {
  paths: string[];
  /** A commit. */
  newSince?: string | undefined;
}

export interface Audited {
  findings: Finding[];
  coverage: Coverage;
  challenge: ChallengeResult;
}

type Reviewed = Omit<Audited, "challenge">;

export async function discover({ paths }: AuditScope, project: Project): Promise<FileRecord[]> {
  const files = await enumerate({ scope: { kind: "audit" }, paths }, project);
  if (files.some(({ kind }) => kind === "app")) return files;
  const found = files.length > 0 ? "only tests" : "no source files";
  throw new Problem(
    `there is no application code to audit: found ${found}. Check the path, and what git ignores.`,
  );
}

export const reportContext = (project: Project, coverage: Coverage): ReportContext => ({
  openTree: async () => viewOf(project).tree,
  paint: plain,
  coverage,
});

async function save(run: Run, name: string, records: Finding[]): Promise<Finding[]> {
  run.save(name, await toJsonl(records));
  return records;
}

async function saveReport(run: Run, project: Project, { findings, coverage }: Reviewed): Promise<void> {
  await save(run, ARTIFACTS.deduped, findings);
  run.save(ARTIFACTS.report, await render(findings, "markdown", reportContext(project, coverage)));
}

export interface AuditContext {
  project: Project;
  run: Run;
  scope: AuditScope;
  concurrency: number;
}

/** Steps 1 to 7, which end with the report and its marker. */
async function review(files: FileRecord[], context: AuditContext): Promise<Reviewed> {
  const { project, run, scope } = context;
  run.save(ARTIFACTS.files, await toJsonl(files));
  tick(run, "discover");
  tick(run, "load rules");
  const { findings: found, coverage } = await reviewWave(files, context);
  tick(run, "review");

  const wanted = scope.newSince ? await onlyNewSince(scope.newSince, found, project) : found;
  const collected = await save(run, ARTIFACTS.collected, wanted);
  const deduped = await save(run, ARTIFACTS.deduped, dedup(collected).findings);
  tick(run, "collect");

  const [classified, verified] = await Promise.all([
    save(run, ARTIFACTS.classified, classify(deduped, project.config)),
    verify(deduped, project, { minEvidence: DEFAULT_MIN_EVIDENCE }).then((graded) =>
      save(run, ARTIFACTS.verified, graded),
    ),
  ]);
  tick(run, "classify");
  tick(run, "verify");

  const findings = verified.map((finding, index) => ({
    ...finding,
    sev: classified[index]?.sev ?? finding.sev,
  }));
  await saveReport(run, project, { findings, coverage });
  tick(run, "render");
  return { findings, coverage };
}

/** What a run that reached its marker had found. A pipe leaves that in the output of its last stage. */
async function reported(run: Run): Promise<Reviewed> {
  const isOfAudit = run.record.progress.steps.includes("collect");
  const latest = isOfAudit ? [] : [ARTIFACTS.verified, ARTIFACTS.classified];
  const name = [...latest, ARTIFACTS.deduped, ARTIFACTS.collected].find((candidate) => run.has(candidate));
  const coverage = readStored(join(run.path, ARTIFACTS.coverage), Coverage);
  if (!name) throw new Problem(`${run.name} has a report but no findings. Start again with --fresh.`);
  return {
    findings: await readRecords([join(run.path, name)], Finding),
    coverage: coverage ?? { files_reviewed: 0, files_skipped: [], dropped_hallucinations: 0 },
  };
}

/** Steps 1 to 8. Those that the run has finished are not done again. */
export async function audit(files: FileRecord[], context: AuditContext): Promise<Audited> {
  const { project, run } = context;
  const { findings, coverage } = hasReport(run) ? await reported(run) : await review(files, context);
  const { verdicts, surviving, result } = challenge(findings, viewOf(project).tree);
  await save(run, ARTIFACTS.challenged, verdicts);
  if (result !== "PASS") await saveReport(run, project, { findings: surviving, coverage });
  tick(run, "challenge");
  return { findings: surviving, coverage, challenge: result };
}
