import { loadParserFor } from "../../languages/registry.ts";
import { cloneFacts } from "../../project/clone-facts.ts";
import type { Project } from "../../project/project.ts";
import { applicationSources } from "./warm-up.ts";

/** Caches what the clone rules need to know about every file, which is most of a first check's time. */
export async function fillIndex(project: Project): Promise<void> {
  for (const path of applicationSources(project)) {
    if (project.eligibility.whyIneligible(path)) continue;
    await loadParserFor(path);
    project.index.facts(cloneFacts, path);
  }
}
