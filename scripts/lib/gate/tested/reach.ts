import { Skipped } from "../../languages/source.ts";
import { groupBy } from "../../system/collections.ts";
import type { Document } from "../../workspace/document.ts";
import type { Tree } from "../../workspace/tree.ts";
import { describeWay } from "../sharpness/describe.ts";
import type { Side } from "../sharpness/goals.ts";
import type { Demand, Site } from "./demands.ts";
import { hitOf, WHOLE_FILE } from "./regions.ts";
import type { Overlay } from "./scratch.ts";
import type { Suite } from "./suite.ts";

const DISTURBED =
  "the tests fail when the code is instrumented for coverage, perhaps because they read or lint it";

/** What one probed run showed. It holds for as long as the tree is the same. */
interface Answers {
  tree: string;
  /** By a site's id, the number of its probe. */
  probes: Map<string, number>;
  hits: Set<string>;
  isDisturbed: boolean;
}

const idOf = ({ file, target }: Site): string =>
  `${typeof target === "number" ? target : [target.kind, target.start, target.end]} ${file.path}`;

/** The first way that a site has to go and never went. A region has only way 0, which is to run. */
function missedWay(site: Site, { probes, hits }: Answers): number | undefined {
  const ways = typeof site.target === "number" ? [0] : site.target.ways;
  return ways.find((way) => !hits.has(hitOf(probes.get(idOf(site)) ?? -1, way)));
}

function describeMiss({ file: { path, map }, target }: Site, way: number, side: Side): string {
  const isRegion = typeof target === "number";
  const place = `(${path}:${map.source.lines.lineAt(isRegion ? map.startOf(target) : target.start)})`;
  if (isRegion)
    return side === "after"
      ? `no test runs the new code ${map.quote(target)}`
      : `no test runs ${map.quote(target)} ${place}`;
  return `no test ${describeWay(map.source, target, way)} ${side === "after" ? "in the new code" : place}`;
}

function objectionTo(demand: Demand, side: Side, answers: Answers): string | undefined {
  for (const site of demand[side]) {
    const way = missedWay(site, answers);
    if (way === undefined) continue;
    if (answers.isDisturbed) return DISTURBED;
    const isLoaded = missedWay({ ...site, target: WHOLE_FILE }, answers) === undefined;
    return isLoaded ? describeMiss(site, way, side) : `the tests do not load the copy of ${site.file.path}`;
  }
  // Tests that fail for a probe would fail for any mutant too.
  return answers.isDisturbed && demand.slips && demand[side].length > 0 ? DISTURBED : undefined;
}

/** Finds out which regions the tests run, and which ways decisions go, by running them with a probe in each. */
export class Reach {
  readonly #tree: Tree;
  readonly #suite: Suite;
  /** The latest probed run for each side. */
  readonly #known = new Map<Side, Answers>();

  constructor(tree: Tree, suite: Suite) {
    this.#tree = tree;
    this.#suite = suite;
  }

  /** The key of each edit that has a site on this side which the tests miss, with the reason. */
  async unmet(demands: readonly Demand[], side: Side, overlay: Overlay): Promise<Map<string, string>> {
    const sites = demands.flatMap((demand) => demand[side]);
    if (sites.length === 0) return new Map();
    const answers = await this.#answersFor(sites, side, overlay);
    return new Map(
      demands.flatMap((demand) => {
        const objection = objectionTo(demand, side, answers);
        return objection ? [[demand.key, objection] as const] : [];
      }),
    );
  }

  async #answersFor(wanted: Site[], side: Side, overlay: Overlay): Promise<Answers> {
    const tree = JSON.stringify([...overlay].map(([path, document]) => [path, document?.hash()]));
    const known = this.#known.get(side);
    if (known?.tree === tree && wanted.every((site) => known.probes.has(idOf(site)))) return known;

    const withFiles = wanted.flatMap((site) => [{ ...site, target: WHOLE_FILE }, site]);
    const sites = [...new Map(withFiles.map((site) => [idOf(site), site])).values()];
    const { hits, failure } = await this.#suite.probe(overlay, {
      id: sites.map(idOf),
      plant: (hitsFile) => this.#plant(sites, hitsFile),
    });
    const probes = new Map(sites.map((site, number) => [idOf(site), number]));
    const answers = { tree, probes, hits: new Set(hits), isDisturbed: failure !== undefined };
    this.#known.set(side, answers);
    return answers;
  }

  /** A probe's number is its site's place in the list. A file that probes would break gets none. */
  #plant(sites: readonly Site[], hitsFile: string): Overlay {
    const probed = new Map<string, Document>();
    for (const [path, own] of groupBy(sites.entries(), ([, { file }]) => file.path)) {
      const { document, map } = (own[0] as [number, Site])[1].file;
      const targets = own.map(([number, { target }]) => [number, target] as const);
      const planted = document.withText(map.plant(targets, hitsFile));
      if (!(this.#tree.parse(path, planted) instanceof Skipped)) probed.set(path, planted);
    }
    return probed;
  }
}
