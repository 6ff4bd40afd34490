import * as z from "zod/mini";
import { Category, Evidence, Position, Severity, Text } from "./primitives.ts";

const LineRange = z
  .tuple([Position, Position])
  .check(z.refine(([first, last]) => first <= last, "expected [first, last] in order"));
export type LineRange = z.infer<typeof LineRange>;

export const FileRecord = z.looseObject({
  path: Text,
  kind: z.enum(["app", "test"]),
  language: z.optional(z.string()),
  changed: z.optional(z.array(LineRange)),
  /** The commit that `changed` is counted from. */
  base: z.optional(z.string().check(z.regex(/^[0-9a-f]{40,64}$/, "expected a full commit id"))),
});
export type FileRecord = z.infer<typeof FileRecord>;

export const Edit = z
  .looseObject({
    file: Text,
    old_string: z.nullable(z.string()),
    new_string: z.nullable(z.string()),
    offset: z.optional(z.int().check(z.minimum(0))),
    file_hash: z.optional(z.string()),
  })
  .check(
    z.refine(
      (edit) => edit.old_string !== null || edit.new_string !== null,
      "expected old_string, new_string or both",
    ),
  );
export type Edit = z.infer<typeof Edit>;

const Related = z.looseObject({ file: Text, line: Position, end_line: z.optional(Position), cat: Category });
export type Related = z.infer<typeof Related>;

/** An input on which two versions of a function differ, and what each does with it, in words. */
export const Counterexample = z.looseObject({ input: z.string(), before: z.string(), after: z.string() });
export type Counterexample = z.infer<typeof Counterexample>;

const outcomes = ["applied", "held", "stale", "no-edit"] as const;

export const Finding = z
  .looseObject({
    cat: Category,
    file: Text,
    line: Position,
    sev: Severity,
    falsifiable: z.boolean(),
    grep: z.nullable(Text),
    smell: z.string(),
    principle: z.string(),
    refactoring: z.string(),
    suggested: z.string(),

    id: z.optional(z.string()),
    rule: z.optional(z.string()),
    /** The rules of the findings that were merged into this one. */
    merged_rules: z.optional(z.array(z.string())),
    source: z.optional(z.string()),
    facts: z.optional(z.record(z.string(), z.unknown())),
    column: z.optional(Position),
    end_line: z.optional(Position),
    end_column: z.optional(Position),
    related: z.optional(z.array(Related)),
    edits: z.optional(z.array(Edit)),
    /** The fault cannot be fixed without changing what the program does, so the edits are never written. */
    changes_behaviour: z.optional(z.boolean()),
    /** Why the operation that a model named gave no edits. */
    refusal: z.optional(z.string()),

    evidence: z.optional(Evidence),
    held: z.optional(z.string()),
    reason: z.optional(z.string()),
    counterexample: z.optional(Counterexample),
    outcome: z.optional(z.enum(outcomes)),
  })
  .check(
    z.refine((finding) => finding.falsifiable === (finding.grep !== null), {
      path: ["grep"],
      error: "expected text when falsifiable is true, and null when it is false",
    }),
  );
export type Finding = z.infer<typeof Finding>;

/** The `source` of findings from the built-in rules. */
export const BUILTIN = "builtin";

export const hasEdits = (finding: Finding): finding is Finding & { edits: Edit[] } =>
  (finding.edits?.length ?? 0) > 0;

/** A grade that came in with a record counts for nothing. */
export function withoutGrade(finding: Finding): Finding {
  const { evidence, held, reason, counterexample, outcome, ...ungraded } = finding;
  return ungraded;
}
