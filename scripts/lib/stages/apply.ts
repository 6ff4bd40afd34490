import type { Finding } from "../../../schemas/records.ts";
import { recoverUnfinishedWrite } from "../../../state/journal.ts";
import { createRun, type Run } from "../../../state/runs.ts";
import type { GateSettings } from "../gate/pass.ts";
import { toJsonl } from "../system/jsonl.ts";
import { count } from "../system/words.ts";
import type { Project } from "../workspace/project.ts";
import { ARTIFACTS } from "./artifacts.ts";
import { isAccepted, withOutcome } from "./outcome.ts";
import { verify } from "./verify.ts";
import { writeAccepted } from "./write.ts";

export interface ApplyOptions extends GateSettings {
  dryRun?: boolean | undefined;
  /** The id of the pipe's run, by which `undo` can find this one too. */
  pipeRun?: string | undefined;
}

/** The gate, then the write. In a dry run the outcomes say what would happen. */
export async function apply(
  proposed: readonly Finding[],
  project: Project,
  options: ApplyOptions,
): Promise<{ findings: Finding[]; run?: Run }> {
  if (!options.dryRun) await recoverUnfinishedWrite(project.state);
  const judged = await verify(proposed, project, options);
  if (options.dryRun || !judged.some(isAccepted)) return { findings: judged.map(withOutcome) };
  const { minEvidence, test, formatter, pipeRun } = options;
  const run = createRun(project.state, "apply", { minEvidence, test, formatter, run: pipeRun });
  run.save(ARTIFACTS.verified, await toJsonl(judged));
  const findings = await writeAccepted(judged, project, run);
  run.finishQuietly();
  return { findings, run };
}

export function describeApplied(findings: readonly Finding[], run: Run | undefined): string {
  const tally = (wanted: Finding["outcome"]): number =>
    findings.filter(({ outcome }) => outcome === wanted).length;
  const verb = run || tally("applied") === 0 ? "Applied" : "Would apply";
  const undo = run?.canBeUndone ? ` To take it back: tidyline undo ${run.id}` : "";
  return `${verb} ${count(tally("applied"), "edit")}; ${tally("held")} held, ${tally("stale")} stale.${undo}`;
}
