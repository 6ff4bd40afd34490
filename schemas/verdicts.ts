import * as z from "zod/mini";
import type { Finding } from "./records.ts";

const Count = z.int().check(z.minimum(0));

/** The first of these that fits a round decides. */
export const CleanFailure = z.enum([
  "dispatch error",
  "verdict parse failure",
  "verdict schema violation",
  "frontmatter broken",
  "scope violation",
]);
export type CleanFailure = z.infer<typeof CleanFailure>;

export const CleanVerdict = z.strictObject({
  status: z.enum(["applied-edits", "notes-left", "no-actionable-findings", "error"]),
  iterations_used: Count,
  applied_edits_count: Count,
  notes_remaining_count: Count,
  reverted_paths: z.array(z.string()),
  reason: z.nullable(CleanFailure),
  /** The source files that nobody read for want of a grammar, by language. Absent when there are none. */
  other_languages: z.optional(z.record(z.string(), z.array(z.string()))),
});
export type CleanVerdict = z.infer<typeof CleanVerdict>;

export const ChallengeVerdict = z.enum(["KEEP", "REVISE", "DROP"]);
export type Challenged = Finding & { verdict: z.infer<typeof ChallengeVerdict>; verdict_reason: string };

export const ChallengeResult = z.enum(["PASS", "PASS_WITH_CORRECTIONS", "FAIL"]);
export type ChallengeResult = z.infer<typeof ChallengeResult>;

const Gap = z.object({
  path: z.string(),
  reason: z.string(),
  /** For source code in a language that has no grammar. */
  language: z.optional(z.string()),
});
export type Gap = z.infer<typeof Gap>;

/** How much of its input a review covered. */
export const Coverage = z.object({
  files_reviewed: Count,
  files_skipped: z.array(Gap),
  /** Read by the rules, but not by the model. */
  files_unreviewed: z._default(z.array(Gap), []),
  dropped_hallucinations: Count,
});
export type Coverage = z.infer<typeof Coverage>;

/** What a command asked of a model. Tokens and cost are there when the back end tells them. */
export const Spending = z.object({
  dispatches: Count,
  reused: Count,
  input_tokens: z.optional(Count),
  output_tokens: z.optional(Count),
  dollars: z.optional(z.number()),
});
export type Spending = z.infer<typeof Spending>;

const WaitingRequest = z.object({ id: z.string(), role: z.string(), prompt_file: z.string() });
export type WaitingRequest = z.infer<typeof WaitingRequest>;

/** What a command prints in place of its result while `--reviewer host` has requests to answer. */
export const WaitingResult = z.strictObject({
  status: z.literal("waiting"),
  requests: z.array(WaitingRequest),
});

export const AuditSummary = z.strictObject({
  run: z.string(),
  plan: z.nullable(z.string()),
  challenge: ChallengeResult,
  ...Coverage.shape,
  findings: z.strictObject({ total: Count, high: Count, medium: Count, low: Count }),
  automatic_fixes: Count,
  unverified_rewrites: Count,
  model: z.optional(Spending),
});
export type AuditSummary = z.infer<typeof AuditSummary>;
