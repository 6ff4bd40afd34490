import * as z from "zod/mini";
import { Position } from "./primitives.ts";
import { Counterexample } from "./records.ts";

/** Worst first. A whole comparison has the worst verdict of its changes. */
export const verdicts = ["differs", "unknown", "same"] as const;
export const Verdict = z.enum(verdicts);
export type Verdict = z.infer<typeof Verdict>;

/** A changed function, other changed code, or a change to a file as a whole. */
export const ComparedChange = z.strictObject({
  file: z.string(),
  name: z.string(),
  /** In the new version, or in the old one for code that is gone. */
  line: Position,
  verdict: Verdict,
  /** Why it is `same`. */
  evidence: z.nullable(z.enum(["inert", "proven", "compared"])),
  /** Why it is not. */
  reason: z.nullable(z.string()),
  counterexample: z.nullable(Counterexample),
});
export type ComparedChange = z.infer<typeof ComparedChange>;

export const CompareResult = z.strictObject({
  status: Verdict,
  changes: z.array(ComparedChange),
  /** The changed files that only people read. Absent when there are none. */
  documentation: z.optional(z.array(z.string())),
});
export type CompareResult = z.infer<typeof CompareResult>;
