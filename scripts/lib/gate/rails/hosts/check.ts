import type { ByFamily } from "../../../languages/language.ts";
import { forFamilyOf } from "../../../languages/registry.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Draft } from "../../../workspace/tree.ts";
import type { ParsedChange } from "../../grade.ts";
import { Hold } from "../../hold.ts";
import type { Excuses } from "../surfaces.ts";
import type { HostRail } from "./rail.ts";
import { changedSourceText } from "./source-text.ts";

const RAILS: ByFamily<() => Promise<HostRail>> = {
  javascript: async () => (await import("./javascript.ts")).javaScriptHostRail,
  python: async () => (await import("./python.ts")).pythonHostRail,
};

/** The rail for what frameworks, hosts, build tools and type checkers read from a file without importing it. */
export async function checkHosts(
  project: Project,
  change: ParsedChange,
  excuses: Excuses = () => false,
  others: readonly Draft[] = [],
): Promise<Hold | undefined> {
  const rail = await forFamilyOf(change.path, RAILS)?.();
  if (!rail) return undefined;
  const { before, after } = change;
  const what =
    rail(project, change, excuses, others) ??
    (before && after && changedSourceText(project.index.ask, before, after));
  return what ? new Hold("protected", `the edit changes ${what}`) : undefined;
}

/** The same for a change that is already made. What reads the file may be at either end of it. */
export async function checkHostsAt(
  ends: readonly Project[],
  change: ParsedChange,
): Promise<Hold | undefined> {
  for (const project of ends) {
    const hold = await checkHosts(project, change);
    if (hold) return hold;
  }
  return undefined;
}
