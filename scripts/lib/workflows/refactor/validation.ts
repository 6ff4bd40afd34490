import type { Finding } from "../../../../schemas/records.ts";
import type { TestPlan, Validation } from "../../../../schemas/refactor.ts";
import type { Outcome } from "../../gate/tested/suite.ts";
import type { Testimony } from "../../gate/tested/trial.ts";
import { groupBy } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { sentence } from "./stop.ts";

export interface Validated {
  validation: Validation;
  warnings: string[];
  /** How the tests got worse, when they were no evidence from the start and so the gate let the edits through. */
  regression?: string | undefined;
}

const runOf = ({ exitCode, passed }: Outcome) => ({
  exit_code: exitCode ?? null,
  tests_passed: passed ?? null,
});

/** By step id, the edits as the gate graded them. */
export type Graded = ReadonlyMap<string, readonly Finding[]>;

function unprovenWarnings(graded: Graded): string[] {
  return [...graded].flatMap(([id, findings]) => {
    const unproven = findings.find(({ evidence }) => evidence === "unproven");
    return unproven ? sentence(`${id} is unproven: ${unproven.reason}`) : [];
  });
}

function whyNoEvidence({ before, after, mistrial }: Testimony, command: string): string | undefined {
  if (before.passed === 0 || after.passed === 0)
    return `\`${command}\` ran no tests${after.exitCode === 0 ? ", although it exits with 0" : ", or none that passed"}.`;
  return mistrial && sentence(`${mistrial}, so they are no evidence`);
}

/** What this run's tests show. Only a count above zero, from tests that reached every step, gives no warning. */
export function validate(test: TestPlan | null, testimony: Testimony | undefined, graded: Graded): Validated {
  const unproven = unprovenWarnings(graded);
  if (!test || !testimony)
    return {
      validation: { result: "not run", command: null, before: null, after: null, reached: false },
      warnings: ["No tests ran. To run some, name their command with --test.", ...unproven],
    };
  const { command } = test;
  const { before, after, unreached } = testimony;
  const noEvidence = whyNoEvidence(testimony, command);
  const missed = [...groupBy(unreached, ([, why]) => why)].map(([why, steps]) =>
    sentence(
      `the tests did not reach ${listSome(
        steps.map(([id]) => id),
        8,
      )}: ${why}`,
    ),
  );
  const isUncounted = !noEvidence && after.passed === undefined;
  const isWorse =
    (before.exitCode === 0 && after.exitCode !== 0) || (after.passed ?? 0) < (before.passed ?? 0);
  const hasRun = after.passed === undefined ? after.exitCode !== 0 : after.passed > 0;
  const verdict = after.failure ? "failed" : "passed";
  return {
    validation: {
      result: hasRun ? verdict : "not run",
      command,
      before: runOf(before),
      after: runOf(after),
      reached: !noEvidence && missed.length + unproven.length === 0,
    },
    warnings: [
      ...(noEvidence ? [noEvidence] : []),
      ...(isUncounted
        ? [`\`${command}\` succeeds but prints no count of tests, so none is known to have run.`]
        : []),
      ...missed,
      ...unproven,
    ],
    regression: isWorse ? (after.failure ?? "fewer tests pass than before") : undefined,
  };
}
