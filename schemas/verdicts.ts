import * as z from "zod/mini";

const Count = z.int().check(z.minimum(0));

export const CleanVerdict = z.strictObject({
  status: z.enum(["applied-edits", "notes-left", "no-actionable-findings", "error"]),
  iterations_used: Count,
  applied_edits_count: Count,
  notes_remaining_count: Count,
  reverted_paths: z.array(z.string()),
  reason: z.nullable(z.string()),
});
export type CleanVerdict = z.infer<typeof CleanVerdict>;

export type ChallengeVerdict = "KEEP" | "REVISE" | "DROP";
export const ChallengeResult = z.enum(["PASS", "PASS_WITH_CORRECTIONS", "FAIL"]);
export type ChallengeResult = z.infer<typeof ChallengeResult>;

/** How much of its input a review covered. */
export const Coverage = z.object({
  files_reviewed: Count,
  files_skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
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

export const AuditSummary = z.strictObject({
  run: z.string(),
  plan: z.nullable(z.string()),
  challenge: ChallengeResult,
  ...Coverage.shape,
  findings: z.strictObject({ total: Count, high: Count, medium: Count, low: Count }),
  automatic_fixes: Count,
  unverified_rewrites: Count,
});
export type AuditSummary = z.infer<typeof AuditSummary>;
