import * as z from "zod/mini";
import { Operation } from "./operations.ts";
import { Position, Text } from "./primitives.ts";
import { Target, TargetMap, TargetResult, Texts } from "./refactor.ts";
import { Observation } from "./refactor-answers.ts";
import { FORMAT } from "./stored.ts";

// What is stored between planning and approval.

/** All that the read-only roles found out about a target. A card is drawn up from it. */
const Study = z.object({
  target: Target,
  map: TargetMap,
  observations: z.array(z.object({ ...Observation.shape, dimension: Text })),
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
