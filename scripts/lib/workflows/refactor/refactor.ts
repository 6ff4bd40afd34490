import {
  needsImplementer,
  type RefactorResult,
  type Status,
  statuses,
} from "../../../../schemas/refactor.ts";
import type { Plan } from "../../../../schemas/refactor-plan.ts";
import { currentHash } from "../../../../state/swap.ts";
import { tell } from "../../system/terminal.ts";
import { askAboutFix, askAboutPlan, showPlan } from "./conversation.ts";
import { execute } from "./execution.ts";
import { type Awaiting, adjustPlan, isAwaiting, requireCurrent, type Session } from "./planning.ts";
import { hashOfPlan } from "./records.ts";
import { Stop } from "./stop.ts";

export interface Ending extends RefactorResult {
  /** The user has seen the cards on the terminal. */
  wasShown?: boolean;
}

const worstOf = (all: readonly Status[]): Status =>
  statuses.find((status) => all.includes(status)) ?? "NO_CHANGE";

export const stoppedBy = ({ status, message, next }: Stop): RefactorResult => ({
  status,
  plan_hash: null,
  run: null,
  reason: message,
  next,
  written: [],
  targets: [],
});

function approvalCommand(plan: Plan): string {
  const again = plan.reviewer?.mustBeNamedAgain ? ", with the same --reviewer flags" : "";
  return `tidyline refactor --approve ${hashOfPlan(plan)}${again}`;
}

/** The plan as it stands, with nothing carried out. */
function standing(
  { records }: Session,
  plan: Plan,
  reason = "The card needs your approval.",
): RefactorResult {
  const targets = plan.targets.map(({ result }) => result);
  const isOpen = plan.targets.some(isAwaiting);
  if (isOpen) records.savePlan(plan);
  const hash = hashOfPlan(plan);
  const adjusting = plan.isAdjusted ? "" : ` --adjust ${hash} [--drop STEP] [--goal TEXT], or`;
  return {
    status: worstOf(targets.map(({ status }) => status)),
    plan_hash: isOpen ? hash : null,
    run: records.run.id,
    reason: isOpen ? reason : null,
    next: isOpen ? `${approvalCommand(plan)}\nOr${adjusting} --decline ${hash}` : null,
    written: [],
    targets,
  };
}

export const decline = (session: Session, plan: Plan): RefactorResult => ({
  ...standing(session, plan, `Declined. The card is kept in ${session.records.run.path}/card.txt.`),
  next: `Plan again with another target or --goal, or approve it after all: ${approvalCommand(plan)}`,
});

function requireImplementer({ model }: Session, plan: Plan, cards: readonly Awaiting[]): string[] {
  if (model || !plan.reviewer) return [];
  if (cards.some(({ result }) => result.card.steps.some(needsImplementer)))
    throw new Stop(
      "NEEDS_CLARIFICATION",
      "The card has steps that need a model, and none is set up.",
      approvalCommand(plan),
    );
  return [`The ${plan.reviewer.name} reviewer helped to plan this, but did not review it.`];
}

/** Carries out some of a plan's cards, by default all. The others go on waiting, under a new hash. */
export async function approve(
  session: Session,
  plan: Plan,
  cards = plan.targets.filter(isAwaiting),
  isAutomatic = false,
): Promise<RefactorResult> {
  const { project, records, canAsk } = session;
  requireCurrent(project, plan);
  const warnings = requireImplementer(session, plan, cards);
  records.savePlan(plan);
  const warned = cards.map((card) => ({
    ...card,
    result: { ...card.result, warnings: [...card.result.warnings, ...warnings] },
  }));
  const { results, written } = await execute(session, plan, warned, {
    by: isAutomatic ? "--auto-approve" : "user",
    approveFix: canAsk && !isAutomatic ? askAboutFix : async () => false,
  });
  const targets = plan.targets.map(
    (planned) => results[cards.indexOf(planned as Awaiting)] ?? planned.result,
  );
  const files = plan.files.map((file) =>
    written.includes(file.path) ? { ...file, hash: currentHash(project.root, file.path) ?? null } : file,
  );
  const rest = {
    ...plan,
    targets: plan.targets.filter((one) => isAwaiting(one) && !cards.includes(one)),
    files,
  };
  const { plan_hash, ...others } = standing(
    session,
    rest,
    "--auto-approve does not apply, because the card lists a decision for you.",
  );
  return {
    ...others,
    plan_hash: plan_hash ?? hashOfPlan(plan),
    status: worstOf(targets.map(({ status }) => status)),
    written,
    targets,
  };
}

async function discuss(session: Session, first: Plan): Promise<RefactorResult> {
  let plan = first;
  showPlan(plan);
  for (;;) {
    session.records.savePlan(plan);
    const answer = await askAboutPlan(plan);
    if (answer === "approve") return approve(session, plan);
    if (answer === "decline") return decline(session, plan);
    requireCurrent(session.project, plan);
    try {
      plan = await adjustPlan(session, plan, answer);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      tell(`${error.message} ${error.next}`);
      continue;
    }
    if (!plan.targets.some(isAwaiting)) return standing(session, plan);
    showPlan(plan);
  }
}

/** Gets a new plan approved if it can be: by the flag, or by the person at the terminal. */
export async function seekApproval(session: Session, plan: Plan): Promise<Ending> {
  const { autoApprove } = session;
  const waiting = plan.targets.filter(isAwaiting);
  const routine = waiting.filter(({ result }) => result.card.decisions.length === 0);
  if (waiting.length === 0) return standing(session, plan);
  if (autoApprove && routine.length > 0) return approve(session, plan, routine, true);
  if (autoApprove)
    return standing(
      session,
      plan,
      "--auto-approve does not apply, because the card lists a decision for you.",
    );
  return session.canAsk ? { ...(await discuss(session, plan)), wasShown: true } : standing(session, plan);
}
