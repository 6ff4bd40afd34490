import type { Decision, Side } from "../../sharpness/goals.ts";
import type { Comparison } from "../comparer.ts";

// What goes into the sandbox and comes back. It is all JSON, so types and usages refer to each other by index.

export type Scalar = string | number | boolean;

/** A type that the code declares. */
export type Type =
  | {
      kind:
        | "string"
        | "number"
        | "bigint"
        | "boolean"
        | "null"
        | "undefined"
        | "date"
        | "regexp"
        | "error"
        | "unknown";
    }
  | { kind: "literal"; value: Scalar }
  | { kind: "union" | "tuple"; members: number[] }
  | { kind: "array" | "set" | "iterable" | "promise" | "function"; of: number }
  | { kind: "map" | "record"; key: number; of: number }
  | { kind: "object"; fields: [name: string, type: number][] };

export type Kind = Exclude<Type["kind"], "literal" | "union" | "unknown">;

/** What the code does with a value, from which one is made where no type says. */
export interface Usage {
  /** What it may be. Empty when nothing tells. */
  kinds: Kind[];
  /** What the old version alone shows it to be. A caller may pass anything else that works there. */
  kindsBefore: Kind[];
  /** What it is compared with, or searched for. */
  literals: Scalar[];
  /** The code allows for it to be missing. */
  isTested: boolean;
  type?: number;
  fields: [name: string, usage: number][];
  links: Partial<Record<Link, number>>;
}

/** The ways from one value to another: `x[k]`, that `k`, `x()`, `await x` and `JSON.parse(x)`. */
export type Link = "element" | "key" | "result" | "resolved" | "parsed";

export interface Version {
  /** A function from `Probes` to an `Instance`. */
  code: string;
  /** Those without ways only guide the search. */
  decisions: Pick<Decision, "kind" | "ways">[];
  mutants: number;
  /** The usages of each function's parameters, by the number that it gives to `enter`. */
  parameters: number[][];
}

export interface Job extends Record<Side, Version> {
  seed: number;
  types: Type[];
  usages: Usage[];
  /** The usage of each name that the code does not define, and of `this`. */
  roots: [name: string, usage: number][];
  parameters: { name: string; usage: number; isRest: boolean }[];
  thrown: number;
  literals: Scalar[];
  /** Imports whose functions have no effects, so that only their arguments count. */
  pureRoots: string[];
  /** Outside functions whose result only one version uses. The other may do the same work itself. `.name` is any method of that name. */
  oneSidedCalls: string[];
  /** The fields of `this` that some method changes. */
  changingFields: string[];
  /** The fields of any object that may change while the code waits. */
  volatileFields: string[];
  /** Without a handler, a call that fails only cuts the trace short. */
  handlesErrors: boolean;
  /** Whether the code trims text or changes its case. */
  normalisesText: boolean;
}

export type Unmet = { side: Side; decision: number; way: number } | { side: Side; mutant: number };

export type Result = Comparison | { verdict: "blunt"; unmet: Unmet };

/** The name by which instrumented code knows its `Probes`. */
export const PROBES = "__tidyline";

/** One version, ready to be called. */
export interface Instance {
  unit: (...values: unknown[]) => unknown;
  constants: Record<string, unknown>;
  /** The methods and fields that run for real, with the inputs that own them. */
  members: [owners: unknown[], name: string, value: unknown, isGetter: boolean][];
}

/** What the sandbox lends to the runtime. */
export interface Host {
  /** Runs the promise callbacks that are due. */
  drain(): void;
  /** How much work has been done, in a unit that is the same on every machine. */
  steps(): number;
}
