import type { Counterexample } from "../../../../schemas/records.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import type { Project } from "../../workspace/project.ts";

export type Comparison =
  | { verdict: "same" }
  | { verdict: "differs"; counterexample: Counterexample }
  | { verdict: "unknown"; reason: string };

/** A changed function, or changed code that lies in none. */
export interface Unit {
  /** As in `Cart.total`, or `OTHER_CODE`. */
  name: string;
  /** In the new version, or in the old one for code that is gone. */
  line: number;
  /** Where a function that both versions have lies in each. */
  spans?: { before: Span; after: Span };
  /** Runs both versions. Nothing is loaded until this is called. */
  compare(): Promise<Comparison>;
}

export const OTHER_CODE = "(top level)";

/**
 * One language's way to run two versions of a file. The units cover every change to its code, so the
 * versions behave the same if all the units do. A private helper that came or went is part of its callers' units.
 */
export type Comparer = (project: Project, before: Source, after: Source) => Unit[];

export const unknown = (reason: string): Comparison => ({ verdict: "unknown", reason });
