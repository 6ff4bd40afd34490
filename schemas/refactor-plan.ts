import * as z from "zod/mini";
import { NamedOperation } from "./operation-answer.ts";
import { Operation } from "./operations.ts";
import { Position, Text } from "./primitives.ts";
import { Target, TargetMap, TargetResult, Texts } from "./refactor.ts";
import { Observation, Proposal } from "./refactor-answers.ts";
import { FORMAT } from "./stored.ts";

// What is stored between planning and approval. A plan's hash is taken after parsing, so a field that not every
// stored plan has is optional, and has no default.

const StoredProposal = z.object({ ...Proposal.shape, operations: z.optional(z.array(NamedOperation)) });
export type StoredProposal = z.infer<typeof StoredProposal>;

/** All that the read-only roles found out about a target. A card is drawn up from it. */
const Study = z.object({
  target: Target,
  map: TargetMap,
  observations: z.array(
    z.object({ ...Observation.shape, step: z.nullable(StoredProposal), dimension: Text }),
  ),
  failed: z.array(z.object({ dimension: Text, reason: z.string() })),
  /** The one that the user named. The card holds nothing else. */
  operation: z.optional(Operation),
});
export type Study = z.infer<typeof Study>;

const Terms = z.object({
  goal: z.optional(z.string()),
  scopeLimits: z.optional(z.string()),
  maxLines: Position,
  /** Null for none; absent for the project's own. */
  test: z.optional(z.nullable(Text)),
  testSeconds: z.number(),
  /** False for none; absent for the shipped one that the project uses. */
  formatter: z.optional(z.union([Text, z.literal(false)])),
  builtin: z.boolean(),
  keep: z.boolean(),
});
export type Terms = z.infer<typeof Terms>;

/** What the built-in steps can do. */
export const aims = ["dead code", "reuse", "flatten", "extract", "split"] as const;
export type Aim = (typeof aims)[number];

/** The part of that which a goal asks for. With `names`, it is only in those functions and classes. */
const Focus = z.object({ aims: z.array(z.enum(aims)), names: Texts });
export type Focus = z.infer<typeof Focus>;

const Planned = z.object({
  result: TargetResult,
  /** Null when the target stopped before the analysis. */
  study: z.nullable(Study),
  /** By step id, what names the step in any card that is drawn up from this study. */
  keys: z.record(z.string(), Text),
  /** The keys of the steps that the user took out. */
  dropped: Texts,
  focus: z.optional(Focus),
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
