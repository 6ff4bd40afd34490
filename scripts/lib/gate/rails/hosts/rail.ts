import type { Project } from "../../../workspace/project.ts";
import type { Draft } from "../../../workspace/tree.ts";
import type { ParsedChange } from "../../grade.ts";
import type { Excuses } from "../surfaces.ts";

/**
 * What an edit changes that something outside the code relies on,
 * in words that follow "the edit changes". `others` is what the same edit does to other files.
 */
export type HostRail = (
  project: Project,
  change: ParsedChange,
  excuses: Excuses,
  others: readonly Draft[],
) => string | undefined;
