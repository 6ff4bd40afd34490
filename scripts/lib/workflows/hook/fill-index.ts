import { cloneFacts } from "../../graph/clones/facts.ts";
import { loadParserFor } from "../../languages/registry.ts";
import type { Project } from "../../workspace/project.ts";
import { applicationSources } from "./warm-up.ts";

/** Caches what the clone rules need to know about every file, which is most of a first check's time. */
export async function fillIndex(project: Project): Promise<void> {
  for (const path of applicationSources(project)) {
    if (project.eligibility.whyIneligible(path)) continue;
    await loadParserFor(path);
    project.index.facts(cloneFacts, path);
  }
}
