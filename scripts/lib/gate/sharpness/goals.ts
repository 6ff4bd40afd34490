import type { Source } from "../../languages/source.ts";
import type { Replacement, Span } from "../../languages/text.ts";

export type Side = "before" | "after";

/** Where one version of a file differs from the other. An empty span marks where only the other has code. */
export interface ChangedCode<Version extends Source = Source> {
  source: Version;
  spans: Span[];
}

/**
 * A choice that changed code makes. Its ways are numbered:
 *
 * - `truth`: the span is an expression that is tested. It is falsy (0) or truthy (1).
 * - `presence`: the span is an expression that is tested for null. It is null (0), truthy (1), or falsy and
 *   not null (2). An object is never falsy, so one that is no collection counts for 1 and 2.
 * - `least`, `greatest`: the span is the arguments of a `min` or `max`. Way N is that argument N wins alone.
 * - `reach`: the span is a statement. It runs (0), and runs again (1).
 */
export interface Decision extends Span {
  kind: "truth" | "presence" | "least" | "greatest" | "reach";
  /** The ways that it must be seen to go. */
  ways: number[];
}

/** A small slip in changed code, which the inputs must tell from the code as it is. */
export interface Mutant extends Replacement {
  kind: "operator" | "dropped" | "value";
}

/** What inputs must do in one version before finding no difference counts for anything. */
export interface Goals {
  /** An outer one comes before those in it. */
  decisions: Decision[];
  mutants: Mutant[];
  /** Changed code that sampling cannot judge, as in "a regular expression". */
  blindSpot?: string | undefined;
}

/** One language's way to find them. */
export type GoalFinder<Version extends Source> = (
  changed: Record<Side, ChangedCode<Version>>,
) => Record<Side, Goals>;
