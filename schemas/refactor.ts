import * as z from "zod/mini";
import { Evidence, Position, Text } from "./primitives.ts";

import { FORMAT } from "./stored.ts";

const Count = z.int().check(z.minimum(0));
const Remark = z.catch(z.string(), "");
const Texts = z.array(z.string());
const orNull = <Value>(schema: z.ZodMiniType<Value>) => z.catch(z.nullable(schema), null);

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
const Rung = z.enum(rungs);

const Surface = z.enum(["export", "string", "directive", "assertion", "manifest"]);
export type Surface = z.infer<typeof Surface>;

export const ANY_NAME = "*";

/** A protected surface that one file may change. */
export const Allowance = z.object({ file: Text, surface: Surface, name: Text });
export type Allowance = z.infer<typeof Allowance>;

const PlannedFile = z.object({
  path: Text,
  action: z.enum(["create", "change", "delete"]),
  /** How long it is expected to be afterwards. */
  lines: Count,
  /** The edit needs no judgement: a proven fix, an import path, a new name. */
  mechanical: z.boolean(),
});
export type PlannedFile = z.infer<typeof PlannedFile>;

// What a model may answer in each role.

export const MapperAnswer = z.object({
  status: z.enum(["PASS", "NO_CHANGE", "NEEDS_CLARIFICATION"]),
  summary: Remark,
  dimensions: z.array(Text),
  question: orNull(Text),
});

const Proposal = z.object({
  action: Text,
  rung: Rung,
  files: z.array(PlannedFile),
  surfaces: z.catch(z.array(Allowance), []),
  abstraction: orNull(z.object({ name: Text, lost_without: orNull(z.string()) })),
  net_lines: z.catch(z.int(), 0),
  duplicate_lines: z.catch(Count, 0),
});
export type Proposal = z.infer<typeof Proposal>;

const Observation = z.object({
  file: Text,
  line: Position,
  quote: Text,
  diagnosis: Text,
  confident: z.boolean(),
  step: z.nullable(Proposal),
});
export type Observation = z.infer<typeof Observation>;

export const AnalystAnswer = z.object({ findings: z.array(Observation) });

export const ImplementerAnswer = z.object({
  status: z.enum(["PASS", "BLOCKED"]),
  reason: Remark,
  edits: z.array(
    z.object({ file: Text, old_string: z.nullable(z.string()), new_string: z.nullable(z.string()) }),
  ),
});
export type ImplementerAnswer = z.infer<typeof ImplementerAnswer>;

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

// The map, the card and the report.

const Target = z.object({
  name: Text,
  files: Texts,
  /** The one function or class that is meant. */
  symbol: z.nullable(Text),
});
export type Target = z.infer<typeof Target>;

const TargetMap = z.object({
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

/** All that the read-only roles found out about a target. A card is drawn up from it. */
const Study = z.object({
  target: Target,
  map: TargetMap,
  observations: z.array(z.object({ ...Observation.shape, dimension: Text })),
  failed: z.array(z.object({ dimension: Text, reason: z.string() })),
});
export type Study = z.infer<typeof Study>;

const Place = { file: Text, line: Position };

const Diagnosis = z.object({ id: Text, dimension: Text, ...Place, text: z.string() });
export type Diagnosis = z.infer<typeof Diagnosis>;

const Step = z.object({
  id: Text,
  diagnosis: Text,
  action: z.string(),
  rung: Rung,
  by: z.enum(["builtin", "model"]),
  files: z.array(PlannedFile),
  net_lines: z.int(),
  /** Known beforehand only for a built-in step. */
  diff: z.nullable(z.string()),
});
export type Step = z.infer<typeof Step>;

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
  /** `internal` ones are inside the package, and so no change of public API. */
  surfaces: z.array(z.object({ ...Allowance.shape, internal: z.boolean() })),
  non_goals: Texts,
  /** Seen, and not planned. */
  left_alone: z.array(Aside),
  expected: z.object({ net_lines: z.int(), duplicate_lines_removed: Count }),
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
});
export type Report = z.infer<typeof Report>;

const TargetResult = z.object({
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

// What is stored between planning and approval.

const Terms = z.object({
  goal: z.optional(z.string()),
  scopeLimits: z.optional(z.string()),
  maxLines: Position,
  /** Null for none; absent for the project's own. */
  test: z.optional(z.nullable(Text)),
  testSeconds: z.number(),
  formatter: z.optional(Text),
  builtin: z.boolean(),
  keep: z.boolean(),
});
export type Terms = z.infer<typeof Terms>;

const Planned = z.object({
  result: TargetResult,
  /** Null when the target stopped before the analysis. */
  study: z.nullable(Study),
  /** By step id, what names the step in any card that is drawn up from this study. */
  keys: z.record(z.string(), Text),
  /** The keys of the steps that the user took out. */
  dropped: Texts,
});
export type Planned = z.infer<typeof Planned>;

const Reviewer = z.object({
  name: Text,
  model: z.optional(Text),
  /** It came with a command or a URL. Either may hold a key, and so is not stored. */
  mustBeNamedAgain: z.boolean(),
});
export type Reviewer = z.infer<typeof Reviewer>;

export const Plan = z.object({
  format: z.literal(FORMAT),
  terms: Terms,
  reviewer: z.nullable(Reviewer),
  isAdjusted: z.boolean(),
  targets: z.array(Planned),
  /** Each file that a card rests on, with its hash, or null where there is none. */
  files: z.array(z.object({ path: Text, hash: z.nullable(Text) })),
});
export type Plan = z.infer<typeof Plan>;
