import { type Span, touches } from "../../languages/text.ts";
import type { Dependency } from "./conventions.ts";
import type { Graph } from "./graph.ts";
import { conventionsOfManifest } from "./languages.ts";

export interface UnusedDependency extends Dependency {
  /** The unused files that import it. */
  importers: string[];
}

/** The dependencies in a manifest that nothing uses. An audit, which has no `focus`, does not count unused files. */
export function unusedDependenciesIn(
  { index, entries }: Graph,
  manifest: string,
  focus: readonly Span[] | undefined,
): UnusedDependency[] {
  const conventions = conventionsOfManifest(manifest);
  if (!conventions) return [];
  return conventions
    .dependenciesIn(index, manifest)
    .filter((dependency) => touches(focus, dependency))
    .flatMap((dependency) => {
      const importers: string[] = [];
      const counts = (path: string): boolean => {
        const isUnused = !focus && !entries.isReached(path);
        if (isUnused) importers.push(path);
        return !isUnused;
      };
      const isUsed = conventions.isDependencyUsed(index, manifest, dependency.name, counts);
      return isUsed || index.isPartial() ? [] : { ...dependency, importers };
    });
}
