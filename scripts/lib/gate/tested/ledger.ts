import type { Hold } from "../hold.ts";
import type { Step } from "../step.ts";

/** Why the tests give an edit no evidence. A hold also keeps it out at every level. */
export type Objection = string | Hold;

/** What the gate and the trial tell each other: the steps of the latest fold, and the verdicts so far. */
export class Ledger {
  steps: Step[] = [];
  /** Edits with which the tests fail, however they were graded. */
  readonly failures = new Map<string, Hold>();
  readonly unreached = new Map<string, string>();
  /** Fixes that failed together, and now take a step each. */
  readonly suspects = new Set<string>();
  /** Why the tests are evidence for nothing. */
  mistrial: Objection | undefined;

  mustStandAlone(key: string): boolean {
    return this.failures.has(key) || this.suspects.has(key);
  }

  objectionTo(key: string): Objection | undefined {
    return this.unreached.get(key) ?? this.mistrial;
  }
}
