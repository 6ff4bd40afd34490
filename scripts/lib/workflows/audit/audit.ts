import { join } from "node:path";
import * as z from "zod/mini";
import { DEFAULT_MIN_EVIDENCE } from "../../../../schemas/primitives.ts";
import { type FileRecord, Finding, hasEdits } from "../../../../schemas/records.ts";
import { FORMAT } from "../../../../schemas/stored.ts";
import { type Challenged, type ChallengeResult, Coverage } from "../../../../schemas/verdicts.ts";
import { readStored, toStored } from "../../../../state/directory.ts";
import type { Run } from "../../../../state/runs.ts";
import { dedup } from "../../engine/dedup.ts";
import type { FileGrades } from "../../engine/grades.ts";
import type { Model } from "../../models/model.ts";
import type { ReportContext } from "../../reports/report.ts";
import type { Objections } from "../../reviewers/model/file-review.ts";
import { isSelected, type RuleSelection } from "../../rules/selection.ts";
import { ARTIFACTS } from "../../stages/artifacts.ts";
import { challenge } from "../../stages/challenge.ts";
import { classify } from "../../stages/classify.ts";
import { enumerate } from "../../stages/enumerate.ts";
import { render } from "../../stages/render.ts";
import { reviewWave } from "../../stages/review-wave.ts";
import { readRecords } from "../../stages/validate-records.ts";
import { verify } from "../../stages/verify.ts";
import { allFinished, groupBy } from "../../system/collections.ts";
import { Problem, Refusal } from "../../system/errors.ts";
import { toJsonl } from "../../system/jsonl.ts";
import { plain, warn } from "../../system/terminal.ts";
import { count, listSome } from "../../system/words.ts";
import { Document } from "../../workspace/document.ts";
import { unlessUnchanged } from "../../workspace/index/unchanged.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import { type Contents, type Snapshot, workingTree } from "../../workspace/snapshot.ts";
import { onlyNewSince } from "./new-since.ts";
import { hasReport } from "./resume.ts";
import { tick } from "./steps.ts";

/** What an audit looks at. A resumed run keeps these. */
export interface AuditScope extends RuleSelection {
  paths: string[];
  /** A commit. */
  newSince?: string | undefined;
}

export interface Audited {
  findings: Finding[];
  coverage: Coverage;
  challenge: ChallengeResult;
  /** The files as the challenge saw them. It is good for one report, since `diff` lays its edits over it. */
  afterwards: Project;
}

type Reviewed = Pick<Audited, "findings" | "coverage">;

export async function discover({ paths }: AuditScope, project: Project): Promise<FileRecord[]> {
  const files = await enumerate({ scope: { kind: "audit" }, paths }, project);
  if (files.some(({ kind }) => kind === "app")) return files;
  const found = files.length > 0 ? "only tests" : "no source files";
  throw new Problem(
    `there is no application code to audit: found ${found}. Check the path, and what git ignores.`,
  );
}

export const reportContext = (
  { tree, cache }: Project,
  scope: AuditScope,
  coverage: Coverage,
): ReportContext => ({
  cache,
  openTree: async () => tree,
  paint: plain,
  scope,
  coverage,
});

async function save(run: Run, name: string, records: Finding[]): Promise<Finding[]> {
  run.save(name, await toJsonl(records));
  return records;
}

async function saveReport(
  { run, scope }: AuditContext,
  project: Project,
  { findings, coverage }: Reviewed,
): Promise<void> {
  await save(run, ARTIFACTS.deduped, findings);
  run.save(ARTIFACTS.report, await render(findings, "markdown", reportContext(project, scope, coverage)));
}

export interface AuditContext {
  project: Project;
  run: Run;
  scope: AuditScope;
  concurrency: number;
  builtin: boolean;
  model: Model | undefined;
}

const StoredObjections = z.object({ objections: z.record(z.string(), z.array(z.string())) });

const objectionsIn = (run: Run): Objections | undefined =>
  readStored(join(run.path, ARTIFACTS.objections), StoredObjections)?.objections;

const editedIn = (findings: Finding[]): string[] => [
  ...new Set(findings.filter(hasEdits).map(({ file }) => file)),
];

/** A model's edits can span files, so with a model all edits go through one gate together. */
function graded(
  files: FileRecord[],
  findings: Finding[],
  known: ReadonlyMap<string, FileGrades>,
  { project, model }: AuditContext,
): Promise<Finding[]> {
  if (model) return verify(findings, project, { minEvidence: DEFAULT_MIN_EVIDENCE }, model);
  const grade = async (): Promise<Finding[]> => {
    const { withGrades } = await import("../../engine/grades.ts");
    const { holdCloneFixes } = await import("../../engine/clone-holds.ts");
    return holdCloneFixes(project, files, await withGrades(findings, known, project));
  };
  return unlessUnchanged(project, "grades", [files, findings, [...known]], grade, editedIn);
}

/** Steps 1 to 7, which end with the report and its marker. */
async function review(files: FileRecord[], context: AuditContext, afterwards: Project): Promise<Reviewed> {
  const { project, run, scope } = context;
  run.drop(ARTIFACTS.unchallenged);
  run.save(ARTIFACTS.files, await toJsonl(files));
  tick(run, "discover");
  tick(run, "load rules");
  const {
    findings: found,
    coverage,
    grades,
  } = await reviewWave(files, {
    ...context,
    withGrades: !context.model && !scope.newSince,
    objections: objectionsIn(run),
  });
  tick(run, "review");

  const selected = found.filter(({ cat, rule }) => isSelected(scope, cat, rule));
  const wanted = scope.newSince ? await onlyNewSince(scope.newSince, selected, project) : selected;
  const collected = await save(run, ARTIFACTS.collected, wanted);
  const deduped = await save(run, ARTIFACTS.deduped, dedup(collected).findings);
  tick(run, "collect");

  const [classified, verified] = await allFinished([
    save(run, ARTIFACTS.classified, classify(deduped, project.config)),
    graded(files, deduped, grades, context).then((findings) => save(run, ARTIFACTS.verified, findings)),
  ]);
  tick(run, "classify");
  tick(run, "verify");

  const findings = verified.map((finding, index) => ({
    ...finding,
    sev: classified[index]?.sev ?? finding.sev,
  }));
  await saveReport(context, afterwards, { findings, coverage });
  tick(run, "render");
  return { findings, coverage };
}

/** What a run that reached its marker had found. A pipe leaves that in the output of its last stage. */
async function reported(run: Run): Promise<Reviewed> {
  const isOfAudit = run.record.progress.steps.includes("collect");
  const latest = isOfAudit ? [] : [ARTIFACTS.verified, ARTIFACTS.classified];
  const name = [ARTIFACTS.unchallenged, ...latest, ARTIFACTS.deduped, ARTIFACTS.collected].find((candidate) =>
    run.has(candidate),
  );
  const coverage = readStored(join(run.path, ARTIFACTS.coverage), Coverage);
  if (!name) throw new Problem(`${run.name} has a report but no findings. Start again with --fresh.`);
  return {
    findings: await readRecords([join(run.path, name)], Finding),
    coverage: coverage ?? {
      files_reviewed: 0,
      files_skipped: [],
      files_unreviewed: [],
      dropped_hallucinations: 0,
    },
  };
}

/** Sends the run back to step 3, where the files of the failed findings are reviewed with the reasons in view. */
function reject(run: Run, failed: readonly Challenged[]): void {
  const objections = [...groupBy(failed, ({ file }) => file)].map(([file, own]) => [
    file,
    own.map(({ line, smell, verdict_reason }) => `Line ${line}, "${smell}": ${verdict_reason}`),
  ]);
  warn(`too many findings were refuted in ${count(objections.length, "file")}; reviewing again.`);
  run.drop(ARTIFACTS.report);
  run.save(ARTIFACTS.objections, toStored({ format: FORMAT, objections: Object.fromEntries(objections) }));
}

/** The disk as it is now. A file that has not changed keeps its document, and so its hash and its lines. */
function readAgain({ root, tree }: Project): Snapshot {
  const disk = workingTree(root);
  const read = (path: string): Contents => {
    const [now, before] = [disk.read(path), tree.original(path)];
    return now instanceof Document && before instanceof Document && now.equals(before) ? before : now;
  };
  return { ...disk, read };
}

/** Steps 1 to 8. Those that the run has finished are not done again. */
export async function audit(files: FileRecord[], context: AuditContext): Promise<Audited> {
  const { project, run, model } = context;
  // It reads a file on first use, which is after the review, and has none of the gate's edits.
  const afterwards = viewOf(project, readAgain(project));
  const { findings, coverage } = hasReport(run)
    ? await reported(run)
    : await review(files, context, afterwards);
  const { verdicts, surviving, failed, result } = await challenge(findings, {
    project: afterwards,
    model,
  });
  await save(run, ARTIFACTS.challenged, verdicts);
  if (result === "FAIL" && !objectionsIn(run)) {
    reject(run, failed);
    return audit(files, { ...context, project: viewOf(project) });
  }
  if (result === "FAIL") {
    model?.forgetAnswers();
    run.finish();
    const reasons = listSome(
      failed.map(({ file, line, verdict_reason }) => `${file}:${line} (${verdict_reason})`),
      2,
    );
    throw new Refusal(
      `too many findings were refuted twice, so there is no plan: ${reasons}. Try another model, or none.`,
    );
  }
  if (result !== "PASS") {
    await save(run, ARTIFACTS.unchallenged, findings);
    await saveReport(context, afterwards, { findings: surviving, coverage });
  }
  tick(run, "challenge");
  return { findings: surviving, coverage, challenge: result, afterwards };
}
