import { applyReplacements } from "../../languages/text.ts";
import type { Tree } from "../../workspace/tree.ts";
import { describeMutant } from "../sharpness/describe.ts";
import type { Side } from "../sharpness/goals.ts";
import type { Demand, Slip } from "./demands.ts";
import { type ProbedFile, probedFile } from "./probed-file.ts";
import { WHOLE_FILE } from "./regions.ts";
import type { Overlay } from "./scratch.ts";
import type { Suite } from "./suite.ts";

/** Each costs a run of the tests. */
const MOST_MUTANTS_AN_EDIT = 4;

/** A file with a slip in it, and the words for that slip. */
interface Mutated {
  file: ProbedFile;
  side: Side;
  description: string;
}

const comparisonsIn = (code: string): string => String(code.match(/[<>]=?/g));

/** Lower is subtler. Tests that notice a moved boundary have shown more than tests that notice a crash. */
function bluntness({ file, mutant: { start, end, text, kind } }: Slip): number {
  if (/^(undefined|None)$/.test(text)) return 4;
  const movesBoundary = comparisonsIn(text) !== comparisonsIn(file.document.text.slice(start, end));
  return { operator: movesBoundary ? 0 : 3, dropped: 1, value: 2 }[kind];
}

/** Finds out whether the tests check what an edit changes, by running them on slips in it. */
export class Mutation {
  readonly #tree: Tree;
  readonly #suite: Suite;
  /** The edits whose mutants were all noticed. They are not tried again when another edit is held. */
  readonly #settled = new Set<string>();

  constructor(tree: Tree, suite: Suite) {
    this.#tree = tree;
    this.#suite = suite;
  }

  /** The key of each edit with a mutant that no test notices, with the reason. The tests pass on `edited`. */
  async unmet(demands: readonly Demand[], edited: Overlay): Promise<Map<string, string>> {
    const open = demands.filter(({ key }) => !this.#settled.has(key));
    const objections = new Map<string, string>();
    for (const demand of open) {
      const objection = await this.#firstUnnoticed(demand, edited);
      if (objection) objections.set(demand.key, objection);
      else this.#settled.add(demand.key);
    }
    // Tests that have stopped working would seem to notice everything.
    if (objections.size < open.length) await this.#suite.confirm(edited);
    return objections;
  }

  async #firstUnnoticed(demand: Demand, edited: Overlay): Promise<string | undefined> {
    const mutants = this.#mutantsOf(demand);
    for (const { file, side, description } of mutants) {
      const { path, document, map } = file;
      const overlay = new Map([...(side === "after" ? edited : []), [path, document]]);
      // A failure counts only if the mutant was loaded, and not when a build refused it.
      const { failure, hits } = await this.#suite.outcomeOnMutant(overlay, {
        id: "mutant",
        plant: (hitsFile) => new Map([[path, document.withText(map.plant([[0, WHOLE_FILE]], hitsFile))]]),
      });
      if (!failure) return `no test notices ${description}${side === "before" ? " in the old code" : ""}`;
      if (hits.length === 0) return `the tests stop before they load a mutant with ${description}`;
    }
    return mutants.length === 0
      ? "no bug could be planted in it, so nothing shows that a test checks it"
      : undefined;
  }

  #mutantsOf(demand: Demand): Mutated[] {
    const chosen = new Map<string, Mutated>();
    const slips = demand.slips?.toSorted((a, b) => bluntness(a) - bluntness(b)) ?? [];
    for (const { file, side, mutant } of slips) {
      if (chosen.size === MOST_MUTANTS_AN_EDIT) break;
      const mutated = this.#withText(file, applyReplacements(file.document.text, [mutant]));
      const description = describeMutant(file.map.source, mutant);
      if (mutated) chosen.set(file.path + mutated.document.hash(), { file: mutated, side, description });
    }
    return chosen.size > 0 ? [...chosen.values()] : this.#crashIn(demand);
  }

  /** The last resort, for an edit with nothing to mutate, such as a removed import. */
  #crashIn(demand: Demand): Mutated[] {
    for (const side of ["after", "before"] as const) {
      for (const { file, target } of demand[side].toReversed()) {
        if (typeof target !== "number") continue;
        const mutated = this.#withText(file, file.map.withCrashIn(target));
        if (mutated) return [{ file: mutated, side, description: `an error at ${file.map.quote(target)}` }];
      }
    }
    return [];
  }

  #withText({ path, document }: ProbedFile, text: string): ProbedFile | undefined {
    return probedFile(this.#tree, path, document.withText(text));
  }
}
