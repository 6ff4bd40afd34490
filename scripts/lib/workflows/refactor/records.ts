import { join } from "node:path";
import { Plan } from "../../../../schemas/refactor-plan.ts";
import { readStored, type StateDirectory, toStored } from "../../../../state/directory.ts";
import { createRun, listRuns, type Run } from "../../../../state/runs.ts";
import { redacted } from "../../reports/redaction.ts";
import { describePlan } from "../../reports/refactor/card.ts";
import { describeError, Problem } from "../../system/errors.ts";
import { hashOf } from "../../system/hash.ts";
import { plain, warn } from "../../system/terminal.ts";
import { Stop } from "./stop.ts";

const PLAN_FILE = "plan.json";
const ROLE_REPORT = /^role-\d+-/;
const HASH_LENGTH = 12;
const REPLACED_STEP = "adjust";

export type LeaveReport = (role: string, report: object) => void;

/** Through the schema, so that the order of keys is the same before and after it is stored. */
export const hashOfPlan = (plan: Plan): string => hashOf(Plan.parse(plan)).slice(0, HASH_LENGTH);

function planIn(run: Run): Plan | undefined {
  try {
    return readStored(join(run.path, PLAN_FILE), Plan);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** The hash is worked out afresh from each stored plan, so one that was edited is not found. */
export function findPlan(state: StateDirectory, hash: string): { plan: Plan; run: Run } {
  for (const run of listRuns(state, "refactor")) {
    const plan = planIn(run);
    if (!plan || hashOfPlan(plan) !== hash) continue;
    if (run.record.progress.steps.includes(REPLACED_STEP))
      throw new Stop(
        "BLOCKED",
        `The plan ${hash} was adjusted, which voids it.`,
        "Use the adjusted plan's hash.",
      );
    return { plan, run };
  }
  throw new Stop(
    "BLOCKED",
    `There is no plan with the hash ${hash}.`,
    "Plan again: tidyline refactor TARGET",
  );
}

export const markReplaced = (run: Run): void => run.completeStep(REPLACED_STEP);

/** What one command leaves in its run directory. Each has a run of its own, so that `undo` takes them in order. */
export class Records {
  readonly run: Run;
  readonly #keep: boolean;
  #reports = 0;

  constructor(state: StateDirectory, { terms, reviewer }: Pick<Plan, "terms" | "reviewer">, earlier?: Run) {
    this.run = createRun(state, "refactor", { ...terms, reviewer: reviewer?.name });
    this.#keep = terms.keep;
    for (const file of earlier?.files().filter((name) => ROLE_REPORT.test(name)) ?? []) {
      this.run.save(file, earlier?.read(file) ?? "");
      this.#reports += 1;
    }
  }

  reporterFor(target: string): LeaveReport {
    return (role, report) => {
      this.#reports += 1;
      this.run.save(
        `role-${String(this.#reports).padStart(2, "0")}-${role}.json`,
        toStored({ role, target, ...report }),
      );
    };
  }

  savePlan(plan: Plan): void {
    this.run.save(PLAN_FILE, toStored(plan));
    this.run.save(
      "card.txt",
      `${describePlan(redacted(plan.targets.map(({ result }) => result)), plain, { isWhole: true })}\n`,
    );
  }

  /** Edits may be on the disk by now, so a failure here must not read as a failure of the run. */
  close(result: object): void {
    try {
      this.run.save("result.json", toStored(redacted(result)));
      for (const file of this.#keep ? [] : this.run.files()) if (ROLE_REPORT.test(file)) this.run.drop(file);
    } catch (error) {
      warn(`the result was not saved: ${describeError(error)}`);
    }
    this.run.finishQuietly();
  }
}
