import type { Diagnostic, Level } from "../../../../schemas/hook.ts";
import type { Launch } from "../discovery.ts";

// A connection carries one question and its answer, each a line of JSON. Both ends are the same build.

/** One version of the project. */
export interface View {
  /** What stands in for the disk. */
  texts: [path: string, text: string][];
  /** The files to diagnose, each of which has a text. */
  paths: string[];
}

export interface Question {
  launch: Launch;
  now: View;
  /** The changed files as they were. It is looked at only if `now` has a diagnostic. */
  before?: View | undefined;
  floor: Level;
  seconds: number;
}

/** Has `hook index` run in the background, where `hook stop` can end it. It gets no answer. */
export const INDEX = "index";

export type Message = Question | typeof INDEX;

export type Answer = { now: Diagnostic[]; before: Diagnostic[] } | { failure: string };
