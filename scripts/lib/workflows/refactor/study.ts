import type { Target, TargetMap } from "../../../../schemas/refactor.ts";
import type { Study, Terms } from "../../../../schemas/refactor-plan.ts";
import { DispatchError } from "../../models/backend.ts";
import type { Model } from "../../models/model.ts";
import { whyUnsendable } from "../../reviewers/model/batches.ts";
import { Roles } from "../../reviewers/refactoring/roles.ts";
import { bearsOn, survey } from "../../reviewers/refactoring/survey.ts";
import { allFinished } from "../../system/collections.ts";
import { showStatus } from "../../system/terminal.ts";
import { listSome } from "../../system/words.ts";
import { watchFiles } from "../../workspace/git/uncommitted.ts";
import type { Project } from "../../workspace/project.ts";
import { chooseDimensions, mapOf } from "./map.ts";
import type { LeaveReport } from "./records.ts";
import { questionFrom, Stop } from "./stop.ts";

/** What the work on one target has to hand. */
export interface Assignment {
  project: Project;
  model: Model | undefined;
  terms: Terms;
  leaveReport: LeaveReport;
  /** No person will see the card before it is taken. */
  autoApprove?: boolean;
}

async function mapWithModel(roles: Roles, map: TargetMap, { terms, leaveReport }: Assignment) {
  showStatus("  Mapping");
  const answer = await roles.map(map);
  leaveReport("mapper", answer);
  if (answer.status === "NEEDS_CLARIFICATION") throw questionFrom("mapper", answer.question);
  const isWorthIt = answer.status === "PASS" || terms.goal !== undefined;
  const dimensions = chooseDimensions(answer.dimensions.length > 0 ? answer.dimensions : map.dimensions);
  return { map: { ...map, summary: answer.summary || map.summary, dimensions }, isWorthIt };
}

/** The read-only roles: the mapper, then an analyst for each dimension, all at once. */
export async function studyTarget(assignment: Assignment, target: Target): Promise<Study> {
  const { project, model, terms, leaveReport } = assignment;
  const seen = survey(project, target);
  const seenIn = (dimension: string) => seen.filter((finding) => bearsOn(dimension, finding));
  const computed = mapOf(project, target, seen, terms.maxLines);
  const study: Study = { target, map: computed, observations: [], failed: [] };
  leaveReport("mapper", { status: "PASS", ...computed });
  for (const dimension of terms.builtin ? computed.dimensions : [])
    leaveReport("analyst", { status: "PASS", dimension, findings: seenIn(dimension) });
  if (!model) return study;

  const withheld = target.files.filter((path) => whyUnsendable(project, model, path));
  for (const path of withheld)
    study.failed.push({
      dimension: path,
      reason: `it was not sent to the model, as ${whyUnsendable(project, model, path)?.replace(/^too/, "it is too")}`,
    });
  if (withheld.length === target.files.length) return study;

  const changedFiles = watchFiles(project.root);
  const roles = new Roles(project, model, target, terms);
  const { map, isWorthIt } = await mapWithModel(roles, computed, assignment);
  const questions = new Map<string, string>();
  const analyse = async (dimension: string): Promise<Pick<Study, "observations" | "failed">> => {
    try {
      const { status, findings, question } = await roles.analyse(dimension, map, seenIn(dimension));
      leaveReport("analyst", { status, dimension, findings, question });
      if (status === "NEEDS_CLARIFICATION") questions.set(dimension, question ?? "");
      return { observations: findings.map((finding) => ({ ...finding, dimension })), failed: [] };
    } catch (error) {
      if (!(error instanceof DispatchError)) throw error;
      leaveReport("analyst", { status: "ERROR", dimension, reason: error.message });
      return { observations: [], failed: [{ dimension, reason: error.message }] };
    }
  };
  showStatus("  Analysing");
  const analyses = await allFinished((isWorthIt ? map.dimensions : []).map(analyse));
  showStatus("");
  const changed = changedFiles();
  if (changed.length > 0)
    throw new Stop(
      "BLOCKED",
      `${listSome(changed)} changed on the disk during the analysis, which only reads.`,
      "Look at that change, and plan again.",
    );
  const asked = new Set(map.dimensions.flatMap((dimension) => questions.get(dimension) || []));
  if (questions.size > 0) throw questionFrom("analyst", [...asked].join(" "));
  return {
    target,
    map,
    observations: analyses.flatMap(({ observations }) => observations),
    failed: [...study.failed, ...analyses.flatMap(({ failed }) => failed)],
  };
}
