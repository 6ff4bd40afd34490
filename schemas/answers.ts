import * as z from "zod/mini";
import { NamedOperation } from "./operation-answer.ts";
import { Position, Severity, Text } from "./primitives.ts";
import { ChallengeResult, ChallengeVerdict } from "./verdicts.ts";

// What a model may answer in each role. Other fields are dropped, so it cannot claim a grade or a source.
// A provider is asked for every field; one with a fallback is forgiven when it is missing.

const categoriesFrom = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => `tc-${String(first + index).padStart(2, "0")}`);

const Remark = z.catch(z.string(), "");
const orNull = <Value>(schema: z.ZodMiniType<Value>) => z.catch(z.nullable(schema), null);

const CleanupCategory = orNull(z.enum(["tc-03", ...categoriesFrom(12, 23)]));
const Replacement = { file: Text, old_string: Text, new_string: z.string() };
/** Entries with the same `group` are made all or none. */
const Purpose = { rationale: Remark, cat: CleanupCategory, group: orNull(Text) };
/** A list that may be missing, but whose entries must be right. */
const listOf = <Value>(schema: z.ZodMiniType<Value>) =>
  z.pipe(
    z.transform((given: unknown) => given ?? []),
    z.array(schema),
  );

export const CleanupAnswer = z.object({
  mechanical_edits: z.array(z.object({ ...Replacement, ...Purpose })),
  operations: listOf(z.object({ operation: NamedOperation, ...Purpose })),
  structural_notes: z.array(z.object({ file: Text, description: Text, cat: CleanupCategory })),
});
export type CleanupAnswer = z.infer<typeof CleanupAnswer>;

export const Reported = z.object({
  file: Text,
  line: Position,
  grep: orNull(z.string()),
  falsifiable: z.boolean(),
  smell: Text,
  cat: z.enum(categoriesFrom(1, 23)),
  sev: z.catch(Severity, "low"),
  principle: Remark,
  refactoring: Remark,
  suggested: z.string(),
  changes_behaviour: orNull(z.boolean()),
  related: z.catch(z.array(z.object({ file: Text, line: Position })), []),
  edits: z.catch(z.array(z.object(Replacement)), []),
  operations: listOf(NamedOperation),
});
export type Reported = z.infer<typeof Reported>;

export const FileReviewAnswer = z.object({ findings: z.array(Reported) });

export const RewriteCheck = z.object({
  number: Position,
  reason: Remark,
  verified: z.boolean(),
  changes_behaviour: z.catch(z.boolean(), false),
  revision: orNull(Text),
});
export type RewriteCheck = z.infer<typeof RewriteCheck>;

export const RewriteCheckAnswer = z.object({ checks: z.array(RewriteCheck) });

export const Objection = z.object({
  number: Position,
  reason: Remark,
  verdict: ChallengeVerdict,
  sev: orNull(Severity),
  suggested: orNull(Text),
});
export type Objection = z.infer<typeof Objection>;

export const ChallengeAnswer = z.object({ verdicts: z.array(Objection), result: ChallengeResult });

export const DebateAnswer = z.object({
  line: orNull(Position),
  quote: orNull(z.string()),
  reason: Remark,
  verdict: z.enum(["KEEP", "DROP"]),
});
export type DebateAnswer = z.infer<typeof DebateAnswer>;
