import * as z from "zod/mini";
import type { Operation } from "./operations.ts";
import { Position, Text } from "./primitives.ts";

// Strict structured output has no optional field, no `const` and no `oneOf`, all of which `Operation` needs.

const DeclarationLine = z.catch(z.nullable(Position), null);

const KINDS = [
  z.object({ kind: z.enum(["rename"]), file: Text, name: Text, to: Text, line: DeclarationLine }),
  z.object({ kind: z.enum(["inline"]), file: Text, name: Text, line: DeclarationLine }),
  z.object({ kind: z.enum(["extract"]), file: Text, start: Position, end: Position, name: Text }),
  z.object({ kind: z.enum(["move"]), file: Text, names: z.array(Text), to: Text }),
  z.object({ kind: z.enum(["merge"]), file: Text, names: z.array(Text), name: Text }),
] as const;

/** An operation as a model names it. The first union names a wrong field, and providers are given the second. */
export const NamedOperation = z.pipe(z.discriminatedUnion("kind", KINDS), z.union(KINDS));
export type NamedOperation = z.infer<typeof NamedOperation>;

export const toOperation = (named: NamedOperation): Operation =>
  "line" in named ? { ...named, line: named.line ?? undefined } : named;
