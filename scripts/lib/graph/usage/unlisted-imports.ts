import { areOfOneFamily } from "../../languages/registry.ts";
import { groupBy } from "../../system/collections.ts";
import { isAudited } from "../../workspace/paths.ts";
import { possibleFilesOf } from "../resolution.ts";
import type { Unlisted } from "./conventions.ts";
import { isFoundByFolder } from "./entry-points.ts";
import type { Import } from "./facts.ts";
import type { Graph } from "./graph.ts";
import { conventionsOf } from "./languages.ts";

export interface UnlistedImport extends Unlisted {
  imported: Import;
}

/** A file's first import of each package that no manifest lists. */
export function unlistedImportsOf(graph: Graph, path: string): UnlistedImport[] {
  const conventions = conventionsOf(path);
  if (!conventions || isFoundByFolder(path)) return [];
  const found = (graph.factsOf(path)?.imports ?? []).flatMap((imported) => {
    const unlisted = conventions.unlistedPackageOf(graph.index, path, imported);
    return unlisted && possibleFilesOf(graph.index, path, imported.specifier).length === 0
      ? { ...unlisted, imported }
      : [];
  });
  return [...groupBy(found, ({ name }) => name).values()].flatMap(([first]) => first ?? []);
}

/** Whether no file with an earlier path lacks the same package in the same manifest. */
export function isFirstToImport(graph: Graph, path: string, { name, manifest }: Unlisted): boolean {
  const mayHave = graph.index.havingWords([name]);
  const lacksIt = (other: string): boolean =>
    areOfOneFamily(other, path) &&
    isAudited(other) &&
    mayHave(other) &&
    unlistedImportsOf(graph, other).some((one) => one.name === name && one.manifest === manifest);
  return !graph.index.tree.paths().some((other) => other < path && lacksIt(other));
}
