import * as z from "zod/mini";
import { NamedOperation } from "./operation-answer.ts";
import { Position, Text } from "./primitives.ts";
import { Allowance, Count, PlannedFile, Remark, Rung } from "./refactor.ts";

// What a model may answer as mapper, analyst and implementer. A review is part of the report.

const orNull = <Value>(schema: z.ZodMiniType<Value>) => z.catch(z.nullable(schema), null);

/** An answer may leave the list out. */
const listOf = <Item>(item: z.ZodMiniType<Item>) => z._default(z.array(item), []);

export const MapperAnswer = z.object({
  status: z.enum(["PASS", "NO_CHANGE", "NEEDS_CLARIFICATION"]),
  summary: Remark,
  dimensions: z.array(Text),
  question: orNull(Text),
});

export const Proposal = z.object({
  action: Text,
  rung: Rung,
  files: listOf(PlannedFile),
  surfaces: z.catch(z.array(Allowance), []),
  abstraction: orNull(z.object({ name: Text, lost_without: orNull(z.string()) })),
  net_lines: z.catch(z.int(), 0),
  duplicate_lines: z.catch(Count, 0),
  /** All or none of them are the step. Tidyline works out its files, surfaces and sizes. */
  operations: listOf(NamedOperation),
});

export const Observation = z.object({
  file: Text,
  line: Position,
  quote: Text,
  diagnosis: Text,
  confident: z.boolean(),
  step: z.nullable(Proposal),
});

export const AnalystAnswer = z.object({
  status: z.catch(z.enum(["PASS", "NEEDS_CLARIFICATION"]), "PASS"),
  findings: z.array(Observation),
  question: orNull(Text),
});

/** The edits are made first and then the operations, all or none. */
export const ImplementerAnswer = z.object({
  status: z.enum(["PASS", "BLOCKED", "NEEDS_CLARIFICATION"]),
  reason: Remark,
  edits: listOf(
    z.object({ file: Text, old_string: z.nullable(z.string()), new_string: z.nullable(z.string()) }),
  ),
  operations: listOf(NamedOperation),
  question: orNull(Text),
});
export type ImplementerAnswer = z.infer<typeof ImplementerAnswer>;
