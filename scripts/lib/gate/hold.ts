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
  | "evidence"
  | "tests";

/** Why an edit will not be written. */
export class Hold {
  readonly code: HoldCode;
  readonly reason: string;

  constructor(code: HoldCode, reason: string) {
    this.code = code;
    this.reason = reason;
  }
}
