import { type Linkage, linkagesOf, statementsOf } from "../../gate/proven/linked/module.ts";
import type { Program } from "../../gate/proven/linked/program.ts";
import { moduleSystemOf } from "../../graph/resolution.ts";
import { graphOf } from "../../graph/usage/graph.ts";
import { kindOf } from "../../workspace/paths.ts";

/** The repository's files that an import loads. */
function filesLoadedBy(program: Program, from: string, { specifier, links, runs }: Linkage): string[] {
  if (specifier === undefined || runs === "never") return [];
  const { submoduleOf } = moduleSystemOf(from);
  const submodules = links.flatMap(({ member }) => (member && submoduleOf?.(specifier, member.name)) ?? []);
  const graph = graphOf(program.index);
  return [specifier, ...submodules].flatMap((one) => graph.filesOf(from, { specifier: one }));
}

/** Whether a file of the program other than these loads a file as it starts. */
function isLoadedElsewhere(program: Program, path: string, others: ReadonlySet<string>): boolean {
  const graph = graphOf(program.index);
  const loads = (importer: string): boolean =>
    (graph.factsOf(importer)?.imports ?? []).some(
      (one) => one.kind === "eager" && graph.filesOf(importer, one).includes(path),
    );
  return [...graph.entries.importersOf(path)].some(
    (one) => !others.has(one) && kindOf(one) === "app" && graph.entries.isReached(one) && loads(one),
  );
}

/** Whether an import is all that makes some code of the repository run. Such an import must outlive its names. */
export function isNeededForEffect(program: Program, from: string, linkage: Linkage): boolean {
  const unloaded = new Set([from]);
  const acts = (path: string): boolean => {
    if (unloaded.has(path) || isLoadedElsewhere(program, path, unloaded)) return false;
    unloaded.add(path);
    const module = program.moduleAt(path);
    return (
      !module ||
      statementsOf(module).some((one) => one.loads.length > 0 || program.effectOf(module, one) === "acts") ||
      linkagesOf(module).some(
        (inner) =>
          (inner.links.length === 0 && inner.specifier !== undefined) ||
          filesLoadedBy(program, path, inner).some(acts),
      )
    );
  };
  return filesLoadedBy(program, from, linkage).some(acts);
}
