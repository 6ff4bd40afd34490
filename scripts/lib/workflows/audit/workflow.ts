import { join, relative } from "node:path";
import * as z from "zod/mini";
import { validate } from "../../../../schemas/primitives.ts";
import { BUILTIN } from "../../../../schemas/records.ts";
import type { AuditSummary } from "../../../../schemas/verdicts.ts";
import { withLock } from "../../../../state/lock.ts";
import { createRun, type Run } from "../../../../state/runs.ts";
import type { Model } from "../../models/model.ts";
import { writeOut } from "../../reports/out-file.ts";
import { countBySeverity, countUnverified, isAutomatic } from "../../reports/report.ts";
import { requireModestScope } from "../../reviewers/model/batches.ts";
import { ARTIFACTS } from "../../stages/artifacts.ts";
import { type Format, render } from "../../stages/render.ts";
import { Problem } from "../../system/errors.ts";
import { type Paint, warn } from "../../system/terminal.ts";
import { pathArgument } from "../../system/words.ts";
import { commitOf } from "../../workspace/git/bases.ts";
import { churnIn } from "../../workspace/git/churn.ts";
import { requireGit } from "../../workspace/git/history.ts";
import type { Project } from "../../workspace/project.ts";
import { type AuditScope, audit, discover, reportContext } from "./audit.ts";
import { writePlan } from "./plan-file.ts";
import { decideStart, discardEarlierRuns, lockOf, type StartMode } from "./resume.ts";
import { tick } from "./steps.ts";

export interface AuditOptions extends AuditScope {
  start: StartMode | undefined;
  concurrency: number;
  builtin: boolean;
  out?: string | undefined;
  format?: Format | undefined;
  paint: Paint;
}

export interface AuditOutcome {
  summary: AuditSummary;
  scope: AuditScope;
  /** The report, when it is for stdout and not for a file. */
  report?: string;
}

const StoredScope = z.object({
  paths: z._default(z.array(z.string()), []),
  only: z.optional(z.array(z.string())),
  skip: z.optional(z.array(z.string())),
  newSince: z.optional(z.string()),
});

function storedScopeOf({ name, record }: Run): AuditScope {
  const { data, problem } = validate(StoredScope, record.options);
  if (problem !== undefined)
    throw new Problem(`the options of ${name} are damaged (${problem}). Pass --fresh.`);
  return data;
}

/** A run's folder is no consent to send code anywhere, so the user has to name its reviewer again. */
function requireSameReviewers({ record }: Run, reviewers: { reviewer: string; builtin: boolean }): void {
  const { reviewer = reviewers.reviewer, builtin = reviewers.builtin } = record.options;
  if (reviewer === reviewers.reviewer && builtin === reviewers.builtin) return;
  const flags = `--reviewer ${reviewer === "cmd" ? "cmd:COMMAND" : String(reviewer)}${builtin ? "" : " --no-builtin"}`;
  throw new Problem(`the unfinished audit ran with ${flags}. Resume it with the same, or pass --fresh.`);
}

function scopeOf({ paths, only, skip, newSince }: AuditScope, { root }: Project): AuditScope {
  if (newSince === undefined) return { paths, only, skip };
  requireGit(root, "--new-since");
  return { paths, only, skip, newSince: commitOf(root, newSince) };
}

/** The whole audit: checks what it needs, starts or resumes a run, and delivers the result. */
export async function runAudit(
  options: AuditOptions,
  project: Project,
  model?: Model,
): Promise<AuditOutcome> {
  const { root, state } = project;
  const { out, format, paint, concurrency, builtin } = options;
  const reviewers = { reviewer: model?.settings.name ?? BUILTIN, builtin };
  const asked = scopeOf(options, project);
  const start = await decideStart(state, options.start);
  if (start.run) requireSameReviewers(start.run, reviewers);
  const scope = start.run ? storedScopeOf(start.run) : asked;
  const isNarrowed = asked.paths.length > 0 || asked.newSince || asked.only || asked.skip;
  if (isNarrowed && JSON.stringify(scope) !== JSON.stringify(asked)) {
    warn("the resumed audit keeps the scope that it started with; pass --fresh for another.");
  }
  const files = await discover(scope, project);
  if (model) requireModestScope(files, model);
  if (start.mode === "discard") discardEarlierRuns(state);
  const run = start.run ?? createRun(state, "tidy-code", { ...scope, ...reviewers });
  model?.saveAnswersIn(run);

  const outcome = await withLock(state, lockOf(run), async (): Promise<AuditOutcome> => {
    const { findings, coverage, challenge, afterwards } = await audit(files, {
      project,
      run,
      scope,
      concurrency,
      builtin,
      model,
    });
    const isForStdout = format !== undefined && out === undefined;
    const text = await render(findings, format ?? "plan", {
      ...reportContext(afterwards, scope, coverage),
      ...(isForStdout && { paint }),
      churn: () => churnIn(root),
      howToApply: `Run \`tidyline apply ${pathArgument(relative(root, join(run.path, ARTIFACTS.deduped)))}\`, which makes every fix that is ready.`,
    });
    if (out !== undefined) writeOut(out, text, () => run);
    const plan = isForStdout ? null : (out ?? relative("", join(root, writePlan(root, run, text))));
    tick(run, "plan");
    const summary = {
      run: run.id,
      plan,
      challenge,
      ...coverage,
      findings: { total: findings.length, ...countBySeverity(findings) },
      automatic_fixes: findings.filter(isAutomatic).length,
      unverified_rewrites: countUnverified(findings),
      ...(model && { model: model.spending }),
    };
    return isForStdout ? { summary, scope, report: text } : { summary, scope };
  });
  run.finish();
  return outcome;
}
