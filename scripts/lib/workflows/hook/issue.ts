import type { Baseline, Diagnostic, Gap, Level } from "../../../../schemas/hook.ts";
import type { Project } from "../../workspace/project.ts";
import type { TurnChange } from "./change.ts";
import type { SourceOptions } from "./options.ts";

/** The `source` of what the built-in rules find. */
export const RULES = "tidyline";

export interface Issue extends Diagnostic {
  /** `tidyline clean` would fix it. */
  fixable?: boolean;
  /** Its file did not change, but imports one that did. */
  inImporter?: boolean;
}

/** What one source is asked. */
export interface Inquiry extends SourceOptions {
  project: Project;
  /** Only what this brought in counts. With none, everything does. */
  change: TurnChange | undefined;
  baseline: Baseline | undefined;
  /** The files that changed, or were named. */
  files: string[];
  importers: string[];
  floor: Level;
}

export interface Found {
  issues: Issue[];
  gaps: Gap[];
  /** The files that each source did check. */
  checked: { source: string; files: string[] }[];
}

export const merged = (parts: readonly Partial<Found>[]): Found => ({
  issues: parts.flatMap(({ issues = [] }) => issues),
  gaps: parts.flatMap(({ gaps = [] }) => gaps),
  checked: parts.flatMap(({ checked = [] }) => checked),
});
