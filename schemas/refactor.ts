import * as z from "zod/mini";
import { Operation } from "./operations.ts";
import { Evidence, Position, Text } from "./primitives.ts";

export const Count = z.int().check(z.minimum(0));
export const Remark = z.catch(z.string(), "");
export const Texts = z.array(z.string());

/** Worst first. */
export const statuses = [
  "ERROR",
  "BLOCKED",
  "NEEDS_CLARIFICATION",
  "NO_CHANGE",
  "PASS_WITH_WARNINGS",
  "PASS",
] as const;
export const Status = z.enum(statuses);
export type Status = z.infer<typeof Status>;

/** The reuse ladder, best first. */
export const rungs = [
  "avoid",
  "reuse-repo",
  "stdlib",
  "platform",
  "installed-dep",
  "new-code",
  "n/a",
] as const;
export const Rung = z.enum(rungs);

const Surface = z.enum(["export", "string", "directive", "assertion", "manifest"]);
export type Surface = z.infer<typeof Surface>;

export const ANY_NAME = "*";

/** A protected surface that one file may change. */
export const Allowance = z.object({ file: Text, surface: Surface, name: Text });
export type Allowance = z.infer<typeof Allowance>;

export const PlannedFile = z.object({
  path: Text,
  action: z.enum(["create", "change", "delete"]),
  /** How long it is expected to be afterwards. */
  lines: Count,
  /** The edit needs no judgement: a proven fix, an import path, a new name. */
  mechanical: z.boolean(),
});
export type PlannedFile = z.infer<typeof PlannedFile>;

export const Target = z.object({
  name: Text,
  files: Texts,
  /** The one function or class that is meant. */
  symbol: z.nullable(Text),
});
export type Target = z.infer<typeof Target>;

export const TargetMap = z.object({
  /** A commit id, `no-commit` or `no-vcs`. */
  commit: Text,
  dirty: Texts,
  summary: z.string(),
  files: z.array(
    z.object({
      path: Text,
      lines: Count,
      /** Code outside the repository may import it. */
      public: z.boolean(),
      exports: z.array(z.object({ name: Text, callers: Texts })),
    }),
  ),
  test_commands: Texts,
  dimensions: Texts,
});
export type TargetMap = z.infer<typeof TargetMap>;

const Place = { file: Text, line: Position };

const Diagnosis = z.object({ id: Text, dimension: Text, ...Place, text: z.string() });
export type Diagnosis = z.infer<typeof Diagnosis>;

const Step = z.object({
  id: Text,
  diagnosis: Text,
  action: z.string(),
  rung: Rung,
  /** Who proposed it. */
  by: z.enum(["builtin", "model"]),
  files: z.array(PlannedFile),
  net_lines: z.int(),
  /** Known beforehand for a built-in step, and for one that is made of named operations. */
  diff: z.nullable(z.string()),
  /** For a step that is made of named operations. Each has the line numbers that the one before it leaves. */
  operations: z.optional(z.array(Operation)),
  /** For each of them that extracts, the line that then calls the new function. */
  calls: z.optional(Texts),
  /** A built-in step that is not proven: it deletes what nothing in the repository uses. */
  likely_dead: z.optional(z.boolean()),
});
export type Step = z.infer<typeof Step>;

/** Whether a model has yet to write the step's edits. Tidyline makes any other step by itself. */
export const needsImplementer = ({ diff }: Pick<Step, "diff">): boolean => diff === null;

const TestPlan = z.object({
  command: Text,
  class: z.enum(["safe", "state-mutating", "destructive"]),
  /** What it comes down to, once package scripts and launchers are resolved. */
  runs: Texts,
  /** Why it is not safe. */
  why: z.nullable(z.string()),
});
export type TestPlan = z.infer<typeof TestPlan>;

const Decision = z.object({
  kind: z.enum(["size-waiver", "test-command", "protected-surface"]),
  file: z.nullable(Text),
  text: z.string(),
});
export type Decision = z.infer<typeof Decision>;

const Aside = z.object({
  ...Place,
  text: z.string(),
  /** For a near-clone: the lines that only the other copy has, after a `-`, and only this one, after a `+`. */
  differences: Texts,
});
export type Aside = z.infer<typeof Aside>;

export const Card = z.object({
  goal: z.nullable(z.string()),
  diagnoses: z.array(Diagnosis),
  steps: z.array(Step),
  files: z.array(PlannedFile),
  /** With an `internal` one, the public API loses nothing. */
  surfaces: z.array(z.object({ ...Allowance.shape, internal: z.boolean() })),
  non_goals: Texts,
  /** Seen, and not planned. */
  left_alone: z.array(Aside),
  expected: z.object({
    net_lines: z.int(),
    duplicate_lines_removed: Count,
    /** In lines, where the built-in steps shorten it. */
    longest_function: z.optional(z.object({ before: Count, after: Count })),
  }),
  test: z.nullable(TestPlan),
  max_lines: Position,
  decisions: z.array(Decision),
  disclosures: Texts,
});
export type Card = z.infer<typeof Card>;

const TestRun = z.object({ exit_code: z.nullable(z.int()), tests_passed: z.nullable(Count) });

const Validation = z.object({
  result: z.enum(["passed", "failed", "not run"]),
  command: z.nullable(Text),
  before: z.nullable(TestRun),
  after: z.nullable(TestRun),
  reached: z.boolean(),
});
export type Validation = z.infer<typeof Validation>;

const Objection = z.object({
  severity: z.enum(["critical", "important", "minor"]),
  file: Remark,
  description: Text,
});
export type Objection = z.infer<typeof Objection>;

export const Review = z.object({
  behaviour_kept: z.boolean(),
  simpler: z.boolean(),
  findings: z.array(Objection),
});
export type Review = z.infer<typeof Review>;

const Report = z.object({
  changes: z.array(
    z.object({
      path: Text,
      action: PlannedFile.shape.action,
      tag: z.enum(["created", "edited-from-clean", "edited-over-pre-existing"]),
      lines_before: Count,
      lines_after: Count,
      size: z.enum(["within", "exempt", "waived", "over"]),
    }),
  ),
  steps: z.array(z.object({ id: Text, action: z.string(), rung: Rung, evidence: Evidence })),
  net_lines: z.int(),
  duplicate_lines: z.object({ removed: Count, added: Count }),
  validation: Validation,
  review: Review,
  fix_cycles: Count,
  approved_by: z.enum(["user", "--auto-approve"]),
  /** Who played the roles, and how they were asked. */
  dispatch: Text,
});
export type Report = z.infer<typeof Report>;

export const TargetResult = z.object({
  target: z.string(),
  status: Status,
  warnings: Texts,
  /** For a stop: the smallest reason, and the decision that is the user's. */
  reason: z.nullable(z.string()),
  next: z.nullable(z.string()),
  map: z.nullable(TargetMap),
  card: z.nullable(Card),
  report: z.nullable(Report),
});
export type TargetResult = z.infer<typeof TargetResult>;

export const RefactorResult = z.object({
  status: Status,
  plan_hash: z.nullable(Text),
  run: z.nullable(Text),
  /** For a stop that is about the whole run, such as a card that waits for approval. */
  reason: z.nullable(z.string()),
  next: z.nullable(z.string()),
  /** The files that this run changed on the disk. */
  written: Texts,
  targets: z.array(TargetResult),
});
export type RefactorResult = z.infer<typeof RefactorResult>;
