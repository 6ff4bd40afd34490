import * as z from "zod/mini";
import { Position, Text } from "./primitives.ts";
import { Allowance, Count, PlannedFile, Remark, Rung } from "./refactor.ts";

// What a model may answer as mapper, analyst and implementer. A review is part of the report.

const orNull = <Value>(schema: z.ZodMiniType<Value>) => z.catch(z.nullable(schema), null);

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

export const Observation = z.object({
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
