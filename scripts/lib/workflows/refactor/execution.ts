import { evidenceLevels } from "../../../../schemas/primitives.ts";
import type { Finding } from "../../../../schemas/records.ts";
import {
  type Card,
  needsImplementer,
  type Report,
  type Step,
  type TargetResult,
} from "../../../../schemas/refactor.ts";
import type { Plan } from "../../../../schemas/refactor-plan.ts";
import { noStore, resultKey, type Store } from "../../../../state/store.ts";
import { consentTo } from "../../gate/consent.ts";
import { withGate } from "../../gate/pass.ts";
import type { Model } from "../../models/model.ts";
import { Refusal } from "../../operations/operator.ts";
import { unifiedDiff } from "../../reports/diff.ts";
import { actionOf, lineCount, netLines, sizeOf } from "../../reviewers/refactoring/builtin-review.ts";
import { builtInSteps, type Made } from "../../reviewers/refactoring/builtin-steps.ts";
import { duplicationBetween } from "../../reviewers/refactoring/duplication.ts";
import { madeBy, performAll } from "../../reviewers/refactoring/operation-steps.ts";
import { originalSource } from "../../reviewers/refactoring/scope.ts";
import { importDuplicate } from "../../rules/reuse/import-duplicate.ts";
import { writeAccepted } from "../../stages/write.ts";
import { plain, showStatus } from "../../system/terminal.ts";
import { absorb, forkOf } from "../../workspace/fork.ts";
import { uncommittedFiles } from "../../workspace/git/uncommitted.ts";
import { viewOf } from "../../workspace/project.ts";
import type { TextChange } from "../../workspace/tree.ts";
import { requirePassingBaseline } from "./baseline.ts";
import { type ApproveFix, Implementation, type Reviewed } from "./implementation.ts";
import { type Awaiting, isAwaiting, loadParsersFor, type Session } from "./planning.ts";
import { hashOfPlan } from "./records.ts";
import { endingOf, Interruption, planAgain, StepHeld, Stop, sentence, stopFor } from "./stop.ts";
import type { Assignment } from "./study.ts";
import type { Graded } from "./validation.ts";
import { Workbench } from "./workbench.ts";

const changedLinesOf = (diff: string | null): string =>
  (diff ?? "")
    .split("\n")
    .filter((line) => /^[-+]/.test(line))
    .join("\n");

/** The built-in steps are worked out and proven again, and have to come out as the card shows them. */
async function builtInStepsOf(
  { project, terms }: Assignment,
  { study, dropped, focus, keys, result }: Awaiting,
) {
  const approved = result.card.steps.filter((step) => !needsImplementer(step));
  const mayNeedDecision = approved.some(({ likely_dead }) => likely_dead);
  const ofRules = approved.some(({ operations }) => !operations)
    ? await builtInSteps(project, study.target, {
        dropped,
        focus,
        scopeLimits: terms.scopeLimits,
        mayNeedDecision,
      })
    : [];
  const remake = async ({ id, operations }: Step): Promise<Made | undefined> => {
    if (!operations) return ofRules.find(({ key }) => key === keys[id]);
    const performed = await performAll(project, operations);
    return performed instanceof Refusal ? undefined : madeBy(performed);
  };
  const steps: (Made & { id: string })[] = [];
  for (const step of approved) {
    const made = await remake(step);
    if (!made || changedLinesOf(unifiedDiff(made.changes, plain)) !== changedLinesOf(step.diff))
      throw new Stop(
        "BLOCKED",
        `${step.id} can no longer be made as the card shows it, because code that it depends on has changed.`,
        planAgain([result.target]),
      );
    steps.push({ ...made, id: step.id });
  }
  return steps;
}

function reportOn(
  work: Implementation,
  { validation, review }: Reviewed,
  card: Card,
  graded: Graded,
  dirty: ReadonlySet<string>,
): Omit<Report, "approved_by" | "dispatch"> {
  const { versions } = work;
  const changes = versions.after.tree.changes();
  const tagOf = ({ path, before }: TextChange) => {
    if (!before) return "created";
    return dirty.has(path) ? "edited-over-pre-existing" : "edited-from-clean";
  };
  return {
    changes: changes.map((change) => ({
      path: change.path,
      action: actionOf(change),
      tag: tagOf(change),
      lines_before: lineCount(change.before),
      lines_after: lineCount(change.after),
      size: sizeOf(versions, card, change),
    })),
    steps: [...graded].map(([id, findings]) => {
      const step = card.steps.find((one) => one.id === id);
      const evidence =
        evidenceLevels.findLast((level) => findings.some((one) => one.evidence === level)) ?? "unproven";
      return {
        id,
        action: step?.action ?? findings[0]?.suggested ?? "",
        rung: step?.rung ?? "n/a",
        evidence,
      };
    }),
    net_lines: netLines(changes),
    duplicate_lines: duplicationBetween(versions.before, versions.after),
    validation,
    review,
    fix_cycles: work.cycles,
  };
}

function dispatchOf(model: Model | undefined): string {
  if (!model) return "none was used";
  const { name, model: modelName } = model.settings;
  return `the ${name} reviewer${modelName ? ` (${modelName})` : ""}`;
}

export interface Approval {
  by: Report["approved_by"];
  approveFix: ApproveFix;
}

interface Outcome {
  result: TargetResult;
  /** All of a card's edits as one finding, which makes them all or none. Absent when they must not be written. */
  accepted?: Finding | undefined;
  heldStep?: string | undefined;
}

function asOneFinding(graded: Graded): Finding | undefined {
  const findings = [...graded.values()].flat();
  return findings[0] && { ...findings[0], edits: findings.flatMap(({ edits = [] }) => edits) };
}

/** The evidence of the tests must be this run's. A run that waits for the host takes several commands, which share it. */
function cacheOfRun({ project: { cache }, model }: Assignment, card: Card): Store {
  if (model?.settings.name !== "host") return noStore;
  const own = (key: string): string => resultKey(card, key);
  return { get: (key) => cache.get(own(key)), put: (key, value) => cache.put(own(key), value) };
}

async function carryOut(
  assignment: Assignment,
  planned: Awaiting,
  approval: Approval,
  sandbox: boolean,
): Promise<Outcome> {
  const { project, terms, model } = assignment;
  const { study, result } = planned;
  const { card } = result;
  const ofRules = await builtInStepsOf(assignment, planned);
  const dirty = new Set(uncommittedFiles(project.root).map(({ path }) => path));
  const baseline = card.files.flatMap(({ path }) => originalSource(project.tree, path) ?? []);
  const settings = {
    minEvidence: "unproven" as const,
    test: card.test ? { command: card.test.command, seconds: terms.testSeconds, sandbox } : undefined,
    formatter: terms.formatter,
    consent: consentTo(card.surfaces, [importDuplicate], baseline),
  };
  return withGate({ ...project, cache: cacheOfRun(assignment, card) }, settings, async (pass, trial) => {
    if (model && trial && card.test) await requirePassingBaseline(trial, card.test.command);
    const bench = new Workbench(project, pass, trial);
    const work = new Implementation(assignment, study, card, bench, approval.approveFix);
    const stop = await work.carryOut(ofRules).then(() => undefined, stopFor);
    showStatus("");
    if (stop instanceof Interruption) throw stop;
    if (stop?.status === "BLOCKED") model?.forgetAnswers();
    const { reviewed } = work;
    if (!reviewed?.isSound) throw stop;

    const minor = reviewed.review.findings.filter(({ severity }) => severity === "minor");
    const warnings = [
      ...result.warnings,
      ...reviewed.warnings,
      ...minor.map(({ file, description }) =>
        sentence(`the review notes${file && `, of ${file}`}: ${description}`),
      ),
    ];
    const ending = stop
      ? endingOf(stop)
      : ({ status: warnings.length > 0 ? "PASS_WITH_WARNINGS" : "PASS" } as const);
    const report = {
      ...reportOn(work, reviewed, card, bench.graded, dirty),
      approved_by: approval.by,
      dispatch: dispatchOf(model),
    };
    return { result: { ...result, ...ending, warnings, report }, accepted: asOneFinding(bench.graded) };
  });
}

/** Carries out cards one after another, and writes what they leave in one journal, which one `undo` takes back. */
export async function execute(
  { project, model, records, sandbox }: Session,
  plan: Plan,
  approved: readonly Awaiting[],
  approval: Approval,
): Promise<{ results: TargetResult[]; written: string[] }> {
  await loadParsersFor(plan);
  const base = viewOf(project);
  const outcomes: Outcome[] = [];
  for (const planned of approved) {
    const { result } = planned;
    const fork = forkOf(base);
    const assignment = {
      project: fork,
      model,
      terms: plan.terms,
      leaveReport: records.reporterFor(result.target),
    };
    const outcome = await carryOut(assignment, planned, approval, sandbox).catch(
      (error): Outcome => ({
        result: { ...result, ...endingOf(stopFor(error)) },
        heldStep: error instanceof StepHeld ? error.step : undefined,
      }),
    );
    if (outcome.accepted) absorb(base, fork);
    outcomes.push(outcome);
  }

  const toWrite = outcomes.filter(({ accepted }) => accepted);
  const fates = await writeAccepted(
    toWrite.flatMap(({ accepted }) => accepted ?? []),
    base,
    records.run,
  );
  for (const [index, outcome] of toWrite.entries()) {
    const { held, reason = "" } = fates[index] ?? {};
    if (held)
      outcome.result = {
        ...outcome.result,
        report: null,
        ...endingOf(new Stop("BLOCKED", `${reason}.`, planAgain([outcome.result.target]))),
      };
  }
  const written = outcomes.flatMap(({ result }) => result.report?.changes.map(({ path }) => path) ?? []);
  // A write voids the hash, and cards that go on waiting get a new one.
  const canAdjust =
    !plan.isAdjusted && written.length === 0 && approved.length === plan.targets.filter(isAwaiting).length;
  const howToLeaveOut = (step: string, target: string): string =>
    canAdjust
      ? `Leave it out: tidyline refactor --adjust ${hashOfPlan(plan)} --drop ${step}`
      : `${planAgain([target])}, and --drop that step from the new card.`;
  const results = outcomes.map(({ result, heldStep }) =>
    heldStep ? { ...result, next: howToLeaveOut(heldStep, result.target) } : result,
  );
  return { results, written: [...new Set(written)] };
}
