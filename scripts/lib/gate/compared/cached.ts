import { resultKey } from "../../../../state/store.ts";
import type { Project } from "../../workspace/project.ts";
import type { Comparison } from "./comparer.ts";

/** The gate folds again when an edit is held, also in a run that has no cache. */
const thisRun = new Map<string, Comparison>();

/** A comparison depends on its job alone: seeds come from the code, and budgets count steps. */
export async function cached(
  project: Project,
  job: unknown,
  run: () => Promise<Comparison>,
): Promise<Comparison> {
  const key = resultKey("compared", job);
  const known = thisRun.get(key) ?? (project.cache.get(key) as Comparison | undefined);
  if (known) return known;
  const comparison = await run();
  thisRun.set(key, comparison);
  project.cache.put(key, comparison);
  return comparison;
}
