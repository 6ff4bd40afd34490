import type { StateDirectory } from "../../../../state/directory.ts";
import { holdersOf } from "../../../../state/lock.ts";
import { listRuns, type Run } from "../../../../state/runs.ts";
import { END_OF_REPORT } from "../../reports/report.ts";
import { ARTIFACTS } from "../../stages/artifacts.ts";
import { Problem, Refusal } from "../../system/errors.ts";
import { canAsk, choose, warn } from "../../system/terminal.ts";

export const startModes = ["resume", "fresh", "discard"] as const;
export type StartMode = (typeof startModes)[number];

/** Held for as long as an audit works in its run. */
export const lockOf = (run: Run): string => `${run.name}/lock`;

const isAtWork = (run: Run): boolean => holdersOf(run.state, lockOf(run)).length > 0;

export const hasReport = (run: Run): boolean =>
  run.read(ARTIFACTS.report)?.trimEnd().endsWith(`\n${END_OF_REPORT}`) ?? false;

async function askHowToStart(unfinished: Run): Promise<StartMode> {
  if (!canAsk()) {
    warn(
      "an earlier audit is unfinished. Starting a fresh one; --resume continues an unfinished audit instead.",
    );
    return "fresh";
  }
  const started = new Date(unfinished.record.started).toLocaleString();
  const mode = await choose(
    `The audit of ${started} is unfinished. Resume it, start fresh, or discard earlier runs?`,
    startModes,
  );
  if (!mode) throw new Refusal("no answer, so nothing was done.");
  return mode;
}

export interface Start {
  mode: StartMode;
  /** The run to continue. */
  run?: Run;
}

/** Decides between the flag, the user's answer and the default. It changes nothing. */
export async function decideStart(state: StateDirectory, flag: StartMode | undefined): Promise<Start> {
  if (flag === "fresh" || flag === "discard") return { mode: flag };
  const [newest] = listRuns(state, "tidy-code");
  const progress = flag ? newest?.record.progress : newest?.readableRecord?.progress;
  // A pipe that rendered its report is finished, though it has no plan; --resume gives it one.
  const isDone = flag ? progress?.steps.includes("plan") : progress?.finished;
  if (!newest || !progress || (isDone && (hasReport(newest) || !flag))) {
    if (flag) warn("no audit is unfinished, so this one starts fresh.");
    return { mode: "fresh" };
  }
  if (isAtWork(newest)) {
    if (flag) throw new Problem("the newest audit is still running. Wait for it, or pass --fresh.");
    return { mode: "fresh" };
  }
  const mode = flag ?? (await askHowToStart(newest));
  return mode === "resume" ? { mode, run: newest } : { mode };
}

export function discardEarlierRuns(state: StateDirectory): void {
  for (const run of listRuns(state, "tidy-code")) if (!isAtWork(run)) run.remove();
}
