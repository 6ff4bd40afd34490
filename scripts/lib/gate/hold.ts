import type { Counterexample } from "../../../schemas/records.ts";

export type HoldCode =
  | "ineligible"
  | "out-of-scope"
  | "unwritable"
  | "stale"
  | "overlap"
  | "ambiguous"
  | "invalid"
  | "front-matter"
  | "protected"
  | "types"
  | "differs"
  | "evidence"
  | "tests";

/** Why an edit will not be written. */
export class Hold {
  readonly code: HoldCode;
  readonly reason: string;
  readonly counterexample: Counterexample | undefined;

  constructor(code: HoldCode, reason: string, counterexample?: Counterexample) {
    this.code = code;
    this.reason = reason;
    this.counterexample = counterexample;
  }
}
