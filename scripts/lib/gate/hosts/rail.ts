import type { Project } from "../../project/project.ts";
import type { Change } from "../grade.ts";
import type { Excuses } from "../surfaces.ts";

/** What an edit changes that something outside the code relies on, in words that follow "the edit changes". */
export type HostRail = (project: Project, change: Change, excuses: Excuses) => string | undefined;
