import { isDeepStrictEqual } from "node:util";
import type { Card, TargetResult } from "../../../../schemas/refactor.ts";
import type { Plan, Planned, Study } from "../../../../schemas/refactor-plan.ts";
import { FORMAT } from "../../../../schemas/stored.ts";
import { currentHash } from "../../../../state/swap.ts";
import { classifyCommand } from "../../gate/tested/command-class.ts";
import { linksFrom } from "../../graph/imports.ts";
import { isFullyRead, loadParserFor } from "../../languages/registry.ts";
import type { Model } from "../../models/model.ts";
import { once } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { Document } from "../../workspace/document.ts";
import { absorb, forkOf } from "../../workspace/fork.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import { checkNamedBaseline } from "./baseline.ts";
import { drawUp, failuresOf } from "./card.ts";
import { intake } from "./intake.ts";
import { mapOf } from "./map.ts";
import type { Records } from "./records.ts";
import { operationOn, type Requested } from "./requested.ts";
import { endingOf, planAgain, Stop, stopFor } from "./stop.ts";
import { type Assignment, studyTarget } from "./study.ts";

/** What one command has to hand. */
export interface Session {
  project: Project;
  model: Model | undefined;
  records: Records;
  canAsk: boolean;
  autoApprove: boolean;
  /** False with --no-sandbox. It is no term of a plan, so that nothing stored can turn the sandbox off. */
  sandbox: boolean;
}

type Outline = Pick<Plan, "terms" | "reviewer" | "isAdjusted">;

export type Awaiting = Planned & { study: Study; result: { card: Card } };

export const isAwaiting = (planned: Planned): planned is Awaiting =>
  planned.result.status === "NEEDS_CLARIFICATION" && (planned.result.card?.steps.length ?? 0) > 0;

function whyNoSteps({ model, terms }: Assignment, study: Study, dropped: readonly string[]): Stop {
  const { failed, map, target } = study;
  const needsModel = "Name a model with --reviewer.";
  if (dropped.length > 0) return new Stop("NO_CHANGE", "No step is left.");
  if (map.dimensions.every((dimension) => failed.some((one) => one.dimension === dimension)))
    return new Stop("ERROR", "Every analyst failed.", "Check the reviewer, and run it again.");
  if (model) return new Stop("NO_CHANGE", "Nothing here is worth a refactor.");
  if (!target.files.some(isFullyRead))
    return new Stop(
      "NEEDS_CLARIFICATION",
      "The built-in steps rewrite only JavaScript, TypeScript and Python.",
      needsModel,
    );
  if (terms.goal)
    return new Stop(
      "NEEDS_CLARIFICATION",
      "The built-in steps find nothing here that --goal asks for.",
      "Name an operation, such as --extract, or a model with --reviewer.",
    );
  return new Stop(
    "NO_CHANGE",
    "No built-in step applies. Name an operation, such as --extract, or a model with --reviewer.",
  );
}

const blankResult = (target: string): TargetResult => ({
  target,
  status: "NEEDS_CLARIFICATION",
  warnings: [],
  reason: null,
  next: null,
  map: null,
  card: null,
  report: null,
});

/** Each card is drawn up on what the built-in steps of those before it leave. */
class Planning {
  readonly #session: Session;
  readonly #outline: Outline;
  readonly #base: Project;
  readonly #targets: Planned[] = [];
  readonly #paths = new Set<string>();

  constructor(session: Session, outline: Outline) {
    this.#session = session;
    this.#outline = outline;
    this.#base = viewOf(session.project);
  }

  /** Adds nothing when `studyWith` finds that the target is on the plan already. */
  async add(
    name: string,
    studyWith: (assignment: Assignment) => Promise<Study | undefined>,
    dropped: string[] = [],
  ): Promise<void> {
    const { model, records, autoApprove } = this.#session;
    const project = forkOf(this.#base);
    const { terms } = this.#outline;
    const assignment = { project, model, terms, leaveReport: records.reporterFor(name), autoApprove };
    const planned: Planned = { result: blankResult(name), study: null, keys: {}, dropped };
    try {
      const study = await studyWith(assignment);
      if (!study) return;
      const earlier = this.#targets.flatMap(({ keys }) => Object.keys(keys)).length;
      const { card, ...drawn } = await drawUp(assignment, study, dropped, earlier);
      Object.assign(planned, { study, ...drawn });
      Object.assign(planned.result, {
        target: study.target.name,
        map: study.map,
        card,
        warnings: failuresOf(study),
      });
      if (card.steps.length === 0) throw whyNoSteps(assignment, study, dropped);
      this.#restOn(project, [...study.target.files, ...card.files.map(({ path }) => path)]);
      absorb(this.#base, project);
    } catch (error) {
      Object.assign(planned.result, endingOf(stopFor(error)));
    }
    this.#targets.push(planned);
  }

  keep(planned: Planned): void {
    this.#targets.push(planned);
  }

  get plan(): Plan {
    const files = [...this.#paths].sort().map((path) => {
      const original = this.#base.tree.original(path);
      return { path, hash: original instanceof Document ? original.hash() : null };
    });
    return { format: FORMAT, ...this.#outline, targets: this.#targets, files };
  }

  /** A card rests on its files, and on those that its built-in steps import from. */
  #restOn({ tree, index }: Project, paths: readonly string[]): void {
    const imported = tree
      .changes()
      .flatMap(({ path }) => linksFrom.answer(index, path).flatMap(({ to }) => to ?? []));
    for (const path of [...paths, ...imported]) this.#paths.add(path);
  }
}

export async function makePlan(
  session: Session,
  outline: Outline,
  typed: readonly string[],
  requested?: Requested,
): Promise<Plan> {
  const planning = new Planning(session, outline);
  const seen = new Set<string>();
  const checkBaseline = once(() => checkNamedBaseline(session.project, outline.terms, session.sandbox));
  for (const name of typed.length > 0 ? new Set(typed) : [""])
    await planning.add(name, async (assignment) => {
      const target = await intake(assignment.project, name, session.canAsk);
      if (seen.has(target.name)) return undefined;
      seen.add(target.name);
      if (session.model) await checkBaseline();
      if (!requested) return studyTarget(assignment, target);
      const operation = operationOn(assignment.project, target, requested);
      const map = mapOf(assignment.project, target, [], outline.terms.maxLines);
      return { target, map, observations: [], failed: [], operation };
    });
  return planning.plan;
}

export interface Adjustment {
  drop: string[];
  terms: Partial<Plan["terms"]>;
}

export async function loadParsersFor({ files }: Plan): Promise<void> {
  for (const { path } of files) await loadParserFor(path);
}

/** Draws the cards up again, from the same analyses. */
export async function adjustPlan(session: Session, plan: Plan, { drop, terms }: Adjustment): Promise<Plan> {
  if (plan.isAdjusted)
    throw new Stop(
      "NEEDS_CLARIFICATION",
      "A plan can be adjusted only once.",
      "Approve or decline it, or plan again.",
    );
  const ids = plan.targets.flatMap(({ keys }) => Object.keys(keys));
  const unknown = drop.filter((id) => !ids.includes(id));
  if (unknown.length > 0)
    throw new Stop(
      "NEEDS_CLARIFICATION",
      `There is no step ${listSome(unknown)}.`,
      `The steps are ${listSome(ids, ids.length)}.`,
    );
  await loadParsersFor(plan);
  const planning = new Planning(session, {
    terms: { ...plan.terms, ...terms },
    reviewer: plan.reviewer,
    isAdjusted: true,
  });
  for (const planned of plan.targets) {
    if (!isAwaiting(planned)) planning.keep(planned);
    else
      await planning.add(
        planned.result.target,
        async () => planned.study,
        drop.flatMap((id) => planned.keys[id] ?? []),
      );
  }
  return planning.plan;
}

/** Stops unless the files, and what the test command comes down to, are as the cards show them. */
export function requireCurrent(project: Project, plan: Plan): void {
  const { tree, root } = viewOf(project);
  const changed = plan.files
    .filter(({ path, hash }) => currentHash(root, path) !== hash)
    .map(({ path }) => path);
  const tests = plan.targets.filter(isAwaiting).flatMap(({ result }) => result.card.test ?? []);
  const rewritten = tests.filter((test) => !isDeepStrictEqual(classifyCommand(tree, test.command), test));
  const what = [...changed, ...new Set(rewritten.map(({ command }) => `what \`${command}\` runs`))];
  if (what.length > 0)
    throw new Stop(
      "BLOCKED",
      `The hash is stale: ${listSome(what)} changed after the card was made.`,
      planAgain(plan.targets.filter(isAwaiting).map(({ result }) => result.target)),
    );
}
