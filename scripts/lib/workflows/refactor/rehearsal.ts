// Approval type-checks and formats a card's edits. Doing the same beforehand keeps the card to what will be written.
import type { Finding } from "../../../../schemas/records.ts";
import { consentTo } from "../../gate/consent.ts";
import { passThroughGate } from "../../gate/pass.ts";
import { mayBeChecked } from "../../gate/rails/types/coverage.ts";
import type { BuiltInStep } from "../../reviewers/refactoring/builtin-steps.ts";
import { originalSource } from "../../reviewers/refactoring/scope.ts";
import { importDuplicate } from "../../rules/reuse/import-duplicate.ts";
import { absorb, forkOf } from "../../workspace/fork.ts";
import type { Project } from "../../workspace/project.ts";
import type { Assignment } from "./study.ts";

export interface TypeObjection {
  step: BuiltInStep;
  /** The one edit of the step that is to blame. */
  finding: Finding;
  reason: string;
}

export interface Rehearsal {
  /** The project with the steps made and formatted. */
  formatted: Project;
  objections: TypeObjection[];
}

/** `steps` lie over the assignment's tree, and `baseline` is the project without them. */
export async function rehearse(
  { project, terms }: Assignment,
  baseline: Project,
  steps: readonly BuiltInStep[],
): Promise<Rehearsal> {
  const formatted = forkOf(baseline);
  const paths = project.tree.changes().map(({ path }) => path);
  const consent = consentTo(
    steps.flatMap(({ exports = [] }) => exports),
    [importDuplicate],
    paths.flatMap((path) => originalSource(baseline.tree, path) ?? []),
  );
  const settings = { minEvidence: "unproven" as const, formatter: terms.formatter, consent, isQuiet: true };
  const objections = await passThroughGate(formatted, settings, async (gate) => {
    const found: TypeObjection[] = [];
    // The steps are proven already, so only the type checker is a reason to put them to the gate again.
    if (!paths.some((path) => mayBeChecked(project, path))) absorb(formatted, project);
    else
      for (const step of steps) {
        const findings = step.fixes.map(({ finding }) => finding);
        for (const [at, { held, reason = "" }] of (await gate.judge(findings)).entries())
          if (held === "types") found.push({ step, finding: findings[at] as Finding, reason });
      }
    return found;
  });
  return { formatted, objections };
}
