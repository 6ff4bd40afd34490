import * as z from "zod/mini";
import { Position, Text } from "./primitives.ts";

/** Picks one of several declarations that share a name. */
const DeclarationLine = z.optional(Position);

const Rename = z.object({
  kind: z.literal("rename"),
  file: Text,
  name: Text,
  to: Text,
  line: DeclarationLine,
});
export type Rename = z.infer<typeof Rename>;

const Inline = z.object({ kind: z.literal("inline"), file: Text, name: Text, line: DeclarationLine });
export type Inline = z.infer<typeof Inline>;

/** Turns the lines from `start` to `end` into a function called `name`. */
const Extract = z.object({
  kind: z.literal("extract"),
  file: Text,
  start: Position,
  end: Position,
  name: Text,
});
export type Extract = z.infer<typeof Extract>;

const Move = z.object({ kind: z.literal("move"), file: Text, names: z.array(Text), to: Text });
export type Move = z.infer<typeof Move>;

/** Makes near-identical functions share one body, called `name`, whose parameters are what differs. */
const Merge = z.object({ kind: z.literal("merge"), file: Text, names: z.array(Text), name: Text });
export type Merge = z.infer<typeof Merge>;

/** A refactoring that is asked for by name, and whose edits Tidyline works out. */
export const Operation = z.discriminatedUnion("kind", [Rename, Inline, Extract, Move, Merge]);
export type Operation = z.infer<typeof Operation>;
