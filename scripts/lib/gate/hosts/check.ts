import { languageOf } from "../../languages/registry.ts";
import type { Project } from "../../project/project.ts";
import type { Change } from "../grade.ts";
import { Hold } from "../hold.ts";
import type { Excuses } from "../surfaces.ts";
import type { HostRail } from "./rail.ts";

const RAILS: Record<string, () => Promise<HostRail>> = {
  javascript: async () => (await import("./javascript.ts")).javaScriptHostRail,
  python: async () => (await import("./python.ts")).pythonHostRail,
};

/** The rail for what frameworks, hosts, build tools and type checkers read from a file without importing it. */
export async function checkHosts(
  project: Project,
  change: Change,
  excuses: Excuses = () => false,
): Promise<Hold | undefined> {
  const rail = await RAILS[languageOf(change.path)?.family ?? ""]?.();
  const what = rail?.(project, change, excuses);
  return what ? new Hold("protected", `the edit changes ${what}`) : undefined;
}
