import type { Plan, Terms } from "../../../../schemas/refactor-plan.ts";
import { recoverUnfinishedWrite } from "../../../../state/journal.ts";
import type { Run } from "../../../../state/runs.ts";
import type { Model } from "../../models/model.ts";
import { inOneSession } from "../../operations/session.ts";
import type { Project } from "../../workspace/project.ts";
import { type Adjustment, adjustPlan, makePlan, requireCurrent, type Session } from "./planning.ts";
import { findPlan, markReplaced, Records } from "./records.ts";
import { approve, decline, type Ending, seekApproval, stoppedBy } from "./refactor.ts";
import type { Requested } from "./requested.ts";
import { stopFor } from "./stop.ts";

export type Request =
  | {
      kind: "plan";
      targets: string[];
      operation: Requested | undefined;
      terms: Terms;
      hasBaseUrl: boolean;
      autoApprove: boolean;
    }
  | { kind: "adjust"; hash: string; adjustment: Adjustment; autoApprove: boolean }
  | { kind: "approve" | "decline"; hash: string; keep: boolean };

export interface Surroundings {
  project: Project;
  canAsk: boolean;
  sandbox: boolean;
  /** Opens the model that the user names now, or else the one that made the plan. */
  withModel<Result>(
    plan: Plan | undefined,
    work: (model: Model | undefined) => Promise<Result>,
  ): Promise<Result>;
}

async function inRun(
  { project, canAsk, sandbox, autoApprove }: Surroundings & Pick<Session, "autoApprove">,
  model: Model | undefined,
  outline: Pick<Plan, "terms" | "reviewer">,
  earlier: Run | undefined,
  work: (session: Session) => Promise<Ending>,
): Promise<Ending> {
  const records = new Records(project.state, outline, earlier);
  const ending = await inOneSession(project, () =>
    work({ project, model, records, canAsk, sandbox, autoApprove }),
  ).catch((error) => stoppedBy(stopFor(error)));
  const { wasShown, ...result }: Ending = { ...ending, run: records.run.id };
  records.close(result);
  return { ...ending, ...result };
}

/** One command: a new plan, or an answer to a stored one. */
export async function refactor(request: Request, given: Surroundings): Promise<Ending> {
  const surroundings = { ...given, autoApprove: "autoApprove" in request && request.autoApprove };
  const { project, withModel } = surroundings;
  await recoverUnfinishedWrite(project.state);
  if (request.kind === "plan") {
    const { targets, operation, terms, hasBaseUrl } = request;
    const planWith = (model: Model | undefined): Promise<Ending> => {
      const { name = "", model: modelName } = model?.settings ?? {};
      const reviewer = model
        ? { name, model: modelName, mustBeNamedAgain: name === "cmd" || hasBaseUrl }
        : null;
      return inRun(surroundings, model, { terms, reviewer }, undefined, async (session) =>
        seekApproval(
          session,
          await makePlan(session, { terms, reviewer, isAdjusted: false }, targets, operation),
        ),
      );
    };
    return operation ? planWith(undefined) : withModel(undefined, planWith);
  }

  const { plan, run } = findPlan(project.state, request.hash);
  if (request.kind === "decline")
    return inRun(surroundings, undefined, plan, run, async (session) => decline(session, plan));
  requireCurrent(project, plan);
  return withModel(plan, (model) => {
    const keep =
      plan.terms.keep || (request.kind === "adjust" ? request.adjustment.terms.keep === true : request.keep);
    return inRun(surroundings, model, { ...plan, terms: { ...plan.terms, keep } }, run, async (session) => {
      if (request.kind !== "adjust") return approve(session, plan);
      const adjusted = await adjustPlan(session, plan, request.adjustment);
      const ending = await seekApproval(session, adjusted);
      // Not before: a run that stops to wait for the host is made again from the same hash.
      markReplaced(run);
      return ending;
    });
  });
}
