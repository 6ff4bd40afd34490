import { areOfOneFamily } from "../../languages/registry.ts";
import { memoize, memoizeBy } from "../../system/collections.ts";
import { moduleSystemOf, resolve } from "../resolution.ts";
import type { Import } from "./facts.ts";
import type { Graph } from "./graph.ts";

/** An import that runs while its file is loading, and the file that it loads. */
interface Load {
  imported: Import;
  to: string;
}

function loadsBy(graph: Graph, from: string, imported: Import): Load[] {
  const { submoduleOf } = moduleSystemOf(from);
  const { specifier, takes } = imported;
  const fileOf = (wanted: string): string | undefined => resolve(graph.index, from, wanted).file;
  // `from package import module` waits for the module, and not for the package.
  const [taken] = takes;
  const to = (submoduleOf && taken && fileOf(submoduleOf(specifier, taken.name))) || fileOf(specifier);
  return to && to !== from && areOfOneFamily(to, from) ? [{ imported, to }] : [];
}

/** Finds the sets of files that all load each other, by Tarjan's method without recursion. */
class Tangles {
  readonly #graph: Graph;
  readonly #found = new Map<string, string[]>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  readonly loadsOf = memoizeBy((path: string): Load[] =>
    (this.#graph.factsOf(path)?.imports ?? []).flatMap((one) =>
      one.kind === "eager" ? loadsBy(this.#graph, path, one) : [],
    ),
  );

  around(start: string): string[] {
    const open: string[] = [];
    const places = new Map<string, number>();
    const trail: { path: string; lowest: number; next: number }[] = [];
    const enter = (path: string): void => {
      places.set(path, open.length);
      trail.push({ path, lowest: open.length, next: 0 });
      open.push(path);
    };
    if (!this.#found.has(start)) enter(start);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const to = this.loadsOf(step.path)[step.next++]?.to;
      if (to !== undefined) {
        const place = places.get(to);
        if (this.#found.has(to)) continue;
        if (place === undefined) enter(to);
        else step.lowest = Math.min(step.lowest, place);
        continue;
      }
      trail.pop();
      const parent = trail.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, step.lowest);
      if (step.lowest !== places.get(step.path)) continue;
      const tangle = open.splice(step.lowest).sort();
      for (const path of tangle) this.#found.set(path, tangle);
    }
    return this.#found.get(start) ?? [];
  }
}

const tanglesOf = memoize((graph: Graph) => new Tangles(graph));

export interface Cycle {
  imported: Import;
  /** The shortest way back, from the file that the import loads to the one that has it. */
  chain: string[];
  /** All the files that load each other with these, in order. */
  tangle: string[];
}

function shortestCycle(
  tangles: Tangles,
  path: string,
  firstSteps: readonly Load[],
  tangle: string[],
): Cycle | undefined {
  const inside = new Set(tangle);
  const ways = new Map<string, Cycle>();
  for (const { imported, to } of firstSteps)
    if (inside.has(to) && !ways.has(to)) ways.set(to, { imported, chain: [to], tangle });
  for (const [file, way] of ways)
    for (const { to } of tangles.loadsOf(file)) {
      const longer = () => ({ ...way, chain: [...way.chain, to] });
      if (to === path) return longer();
      if (inside.has(to) && !ways.has(to)) ways.set(to, longer());
    }
  return undefined;
}

/** Whether the text of other files suggests a way from one of these to the file. It spares parsing all that they load. */
function mayLeadBack(graph: Graph, path: string, steps: readonly Load[]): boolean {
  const targets = new Set(steps.map(({ to }) => to));
  const leading = new Set([path]);
  for (const file of leading)
    for (const importer of graph.entries.importersOf(file)) {
      if (targets.has(importer)) return true;
      leading.add(importer);
    }
  return false;
}

/** The shortest cycle through one of a file's imports. With `isWanted`, only through those that it picks. */
export function cycleThrough(
  graph: Graph,
  path: string,
  isWanted?: (imported: Import) => boolean,
): Cycle | undefined {
  const tangles = tanglesOf(graph);
  const steps = tangles.loadsOf(path).filter(({ imported }) => isWanted?.(imported) ?? true);
  if (steps.length === 0 || (isWanted && !mayLeadBack(graph, path, steps))) return undefined;
  const tangle = tangles.around(path);
  // One finding is enough for a whole tangle.
  return isWanted || tangle[0] === path ? shortestCycle(tangles, path, steps, tangle) : undefined;
}
