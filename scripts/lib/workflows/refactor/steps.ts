import type { Aside } from "../../../../schemas/refactor.ts";
import type { Study } from "../../../../schemas/refactor-plan.ts";
import { Refusal } from "../../operations/operator.ts";
import {
  type BuiltInStep,
  builtInSteps,
  keyOfPart,
  type Restrictions,
} from "../../reviewers/refactoring/builtin-steps.ts";
import { reshape } from "../../reviewers/refactoring/reshaping/reshaping.ts";
import { leftAlone } from "../../reviewers/refactoring/survey.ts";
import type { Project } from "../../workspace/project.ts";
import { vetProposals } from "./proposals.ts";
import { rehearse } from "./rehearsal.ts";
import { blockedBy, REQUESTED_KEY, requestedStep } from "./requested.ts";
import type { Assignment } from "./study.ts";

async function stepsWithoutModel(
  { project, terms }: Assignment,
  { target, operation }: Study,
  restrictions: Restrictions,
): Promise<BuiltInStep[]> {
  if (!operation) return terms.builtin ? builtInSteps(project, target, restrictions) : [];
  const isDropped = restrictions.dropped.includes(REQUESTED_KEY);
  return isDropped ? [] : [await requestedStep(project, operation, terms.scopeLimits)];
}

/** Every step that can be made now is laid over the project's tree. */
async function findSteps(assignment: Assignment, study: Study, restrictions: Restrictions) {
  const { project, terms } = assignment;
  const ofRules = await stepsWithoutModel(assignment, study, restrictions);
  const unplanned = terms.builtin && !study.operation ? await leftAlone(project, study.target) : [];
  // A model chooses and names the parts better.
  const isOffline = terms.builtin && !assignment.model && !study.operation;
  const { steps, asides } = isOffline
    ? await reshape(project, study.target, restrictions, terms.maxLines, unplanned)
    : { steps: [], asides: unplanned };
  return {
    builtIn: [...ofRules, ...steps],
    asides,
    ofModel: await vetProposals(project, study, restrictions),
  };
}

/** The steps are found again without whatever the type checker objects to, until it objects to nothing. */
export async function findSoundSteps(
  assignment: Assignment,
  baseline: Project,
  study: Study,
  restrictions: Restrictions,
) {
  const dropped = [...restrictions.dropped];
  const held = new Map<string, Aside>();
  for (;;) {
    const found = await findSteps(assignment, study, { ...restrictions, dropped });
    const made = [...found.builtIn, ...found.ofModel.performed];
    const { formatted, objections } = await rehearse(assignment, baseline, made);
    if (objections.length === 0)
      return { ...found, asides: [...held.values(), ...found.asides], formatted, dropped };
    for (const { step, finding, reason } of objections) {
      if (study.operation) throw blockedBy(study.operation, new Refusal(reason));
      const key = found.builtIn.includes(step) ? keyOfPart(step, finding) : undefined;
      // The whole step goes if its one edit cannot.
      dropped.push(key === undefined || dropped.includes(key) ? step.key : key);
      const text = `${step.diagnosis}, but an edit is left out, as ${reason}`;
      held.set(step.key, { file: step.file, line: step.line, text, differences: [] });
    }
    assignment.project.tree.reset();
  }
}
