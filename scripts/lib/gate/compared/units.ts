import type { ByFamily } from "../../languages/language.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import type { Project } from "../../workspace/project.ts";
import type { Comparer, Unit } from "./comparer.ts";

const COMPARERS: ByFamily<() => Promise<Comparer>> = {
  javascript: async () => (await import("./javascript/units.ts")).javaScriptUnits,
  python: async () => (await import("./python/units.ts")).pythonUnits,
};

/** Undefined for a language that cannot be run. */
export async function unitsBetween(
  project: Project,
  before: Source,
  after: Source,
): Promise<Unit[] | undefined> {
  const comparer = await forFamilyOf(before.path, COMPARERS)?.();
  return comparer?.(project, before, after);
}
