import { changedContract, changesTypesOfProps } from "../../languages/components/contract.ts";
import { frameworkOf } from "../../languages/components/framework.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { isOutlineOnly, languageOf } from "../../languages/registry.ts";
import { Skipped } from "../../languages/source.ts";
import type { Document } from "../../project/document.ts";
import { kindOf } from "../../project/paths.ts";
import type { Draft, Tree } from "../../project/tree.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { clip } from "../../system/words.ts";
import type { Step } from "../step.ts";
import { changedSpans, type Side } from "./changed-spans.ts";
import { javaScriptAnatomy } from "./javascript-regions.ts";
import { pythonAnatomy } from "./python-regions.ts";
import { ProbeMap } from "./regions.ts";
import type { Overlay } from "./scratch.ts";
import type { Suite } from "./suite.ts";

const WHOLE_FILE = 0;

/** A region of one version of a file. */
interface Site {
  path: string;
  document: Document;
  map: ProbeMap;
  region: number;
}

/** What the tests have to run for an edit to be `tested`: all that it removes, and all that it writes. */
export interface Demand extends Record<Side, Site[]> {
  key: string;
}

const idOf = ({ path, region }: Site): string => `${region} ${path}`;

const mapOf = memoize((source: JavaScriptSource | PythonSource): ProbeMap => {
  return new ProbeMap(
    source,
    source instanceof PythonSource ? pythonAnatomy(source) : javaScriptAnatomy(source),
  );
});

function sitesOf(tree: Tree, draft: Draft, history: readonly Draft[], side: Side): Site[] {
  const { path } = draft;
  const document = side === "before" ? history[0]?.before : history.at(-1)?.after;
  const source = document && tree.parse(path, document);
  if (!document || !(source instanceof JavaScriptSource || source instanceof PythonSource)) return [];
  const map = mapOf(source);
  const regions = new Set(changedSpans(draft, history, side).flatMap((span) => map.regionsOf(span)));
  return [...regions].map((region) => ({ path, document, map, region }));
}

/** A character of a file as it was before any edit; without an offset, the file. */
export interface Spot {
  file: string;
  offset?: number | undefined;
}

/** Asks only that the code at a spot ran, and not all that is in it. */
export function demandAt(tree: Tree, key: string, spots: readonly Spot[]): Demand {
  const before = spots.flatMap(({ file: path, offset }): Site[] => {
    const document = tree.original(path);
    if (!document || document instanceof Skipped) return [];
    const source = tree.parse(path, document);
    if (!(source instanceof JavaScriptSource || source instanceof PythonSource)) return [];
    const map = mapOf(source);
    const [region = WHOLE_FILE] =
      offset === undefined ? [] : map.regionsOf({ start: offset, end: offset + 1 });
    return [{ path, document, map, region }];
  });
  return { key, before, after: [] };
}

const NO_CODE = "it changes nothing that a test can run";

function whyUntestable(tree: Tree, { path, before, after }: Draft): string | undefined {
  if (!languageOf(path)) return "there is no grammar with which to see that a test runs it";
  if (isOutlineOnly(path))
    return "only in JavaScript, TypeScript and Python can a probe show that a test runs it";
  if (kindOf(path) === "test") return "tests are no evidence for an edit to themselves";
  const [old, current] = [before, after].map((document) => {
    const source = document && tree.parse(path, document);
    return source instanceof Skipped ? undefined : source;
  });
  if (frameworkOf(path) && !(old && current))
    return "no probe can show that a test renders all of a template";
  const contract =
    changedContract(old, current) ?? (changesTypesOfProps(old, current) && "a type that props may rest on");
  if (contract) return `it changes ${contract}, where no probe can show what a test reaches`;
  return old?.fingerprint() === current?.fingerprint() ? NO_CODE : undefined;
}

/** For each provisional step, what it demands of the tests, or else why they cannot speak for it. */
export function demandsOf(
  tree: Tree,
  steps: readonly Step[],
): { demands: Demand[]; untestable: Map<string, string> } {
  const histories = groupBy(
    steps.flatMap(({ drafts }) => drafts),
    ({ path }) => path,
  );
  const demands: Demand[] = [];
  const untestable = new Map<string, string>();
  for (const { keys, provisional } of steps.filter((step) => step.provisional.length > 0)) {
    const [key = ""] = keys;
    const sitesOn = (side: Side): Site[][] =>
      provisional.map((draft) => sitesOf(tree, draft, histories.get(draft.path) ?? [], side));
    const [before, after] = [sitesOn("before"), sitesOn("after")];
    const why =
      provisional.map((draft) => whyUntestable(tree, draft)).find(Boolean) ??
      (before.some((sites, index) => sites.length + (after[index]?.length ?? 0) === 0) ? NO_CODE : undefined);
    if (why) untestable.set(key, why);
    else demands.push({ key, before: before.flat(), after: after.flat() });
  }
  return { demands, untestable };
}

function describeUnreached({ path, map, region }: Site, side: Side): string {
  const { start = 0, end = 0 } = map.regions[region] ?? {};
  const code = `\`${clip(map.source.text.slice(start, end), 50)}\``;
  return side === "after"
    ? `no test runs the new code ${code}`
    : `no test runs ${code} (${path}:${map.source.lines.lineAt(start)})`;
}

/** Finds out which regions the tests run, by running them on a copy with a probe in each. */
export class Reach {
  readonly #tree: Tree;
  readonly #suite: Suite;
  /** The latest probed run for each side. Its answers hold for as long as the tree is the same. */
  readonly #known = new Map<Side, { tree: string; ran: Map<string, boolean>; isDisturbed: boolean }>();

  constructor(tree: Tree, suite: Suite) {
    this.#tree = tree;
    this.#suite = suite;
  }

  /** The key of each edit that has a region on this side which no test runs, with the reason. */
  async unmet(demands: readonly Demand[], side: Side, overlay: Overlay): Promise<Map<string, string>> {
    const sites = demands.flatMap((demand) => demand[side]);
    if (sites.length === 0) return new Map();
    const { ran, isDisturbed } = await this.#answersFor(sites, side, overlay);
    const explain = (site: Site): string => {
      if (isDisturbed) return "the tests fail with a probe in the code, as they do when they read or lint it";
      const isLoaded = ran.get(idOf({ ...site, region: WHOLE_FILE }));
      return isLoaded ? describeUnreached(site, side) : `the tests do not load the copy of ${site.path}`;
    };
    return new Map(
      demands.flatMap((demand) => {
        const missed = demand[side].find((site) => !ran.get(idOf(site)));
        return missed ? [[demand.key, explain(missed)] as const] : [];
      }),
    );
  }

  async #answersFor(wanted: Site[], side: Side, overlay: Overlay) {
    const tree = JSON.stringify([...overlay].map(([path, document]) => [path, document?.hash()]));
    const known = this.#known.get(side);
    if (known?.tree === tree && wanted.every((site) => known.ran.has(idOf(site)))) return known;

    const withFiles = wanted.flatMap((site) => [{ ...site, region: WHOLE_FILE }, site]);
    const sites = [...new Map(withFiles.map((site) => [idOf(site), site])).values()];
    const { hits, failure } = await this.#suite.probe(overlay, {
      id: sites.map(idOf),
      plant: (hitsFile) => this.#plant(sites, hitsFile),
    });
    const hit = new Set(hits);
    const ran = new Map(sites.map((site, number) => [idOf(site), hit.has(number)]));
    const answers = { tree, ran, isDisturbed: failure !== undefined };
    this.#known.set(side, answers);
    return answers;
  }

  /** A probe's number is its site's place in the list. A file that probes would break gets none. */
  #plant(sites: readonly Site[], hitsFile: string): Overlay {
    const probed = new Map<string, Document>();
    for (const [path, own] of groupBy(sites.entries(), ([, site]) => site.path)) {
      const [, { document, map }] = own[0] as [number, Site];
      const numbers = new Map(own.map(([number, { region }]) => [region, number]));
      const planted = document.withText(map.plant(numbers, hitsFile));
      if (!(this.#tree.parse(path, planted) instanceof Skipped)) probed.set(path, planted);
    }
    return probed;
  }
}
