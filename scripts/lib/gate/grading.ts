import type { Finding } from "../../../schemas/records.ts";
import type { Source } from "../languages/source.ts";
import type { Project } from "../workspace/project.ts";
import type { KnownFixes } from "./known-fixes.ts";

/** What each kind of evidence may consult besides the two versions of a file. */
export interface Grading {
  project: Project;
  /** The finding that proposes the edit. Absent for a change that is already made. */
  finding?: Finding | undefined;
  /** No type checker will see the change, so a proof must not leave types to it. */
  skipsTypes?: boolean;
  fixesIn(source: Source): KnownFixes;
}
