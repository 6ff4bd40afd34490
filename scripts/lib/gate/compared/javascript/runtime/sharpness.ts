import type { Side } from "../../../sharpness/goals.ts";
import type { Unmet } from "../job.ts";
import type { Corpus } from "./corpus.ts";
import { agree, type Pair } from "./pair.ts";
import { MOST_WAYS, type Moment } from "./probes.ts";
import type { World } from "./world.ts";

/** So that many living mutants do not starve the search for new inputs. */
const MUTANTS_AN_INPUT = 2;

/** What the inputs have yet to do in one version. */
export class Sharpness {
  readonly hasGoals: boolean;
  readonly #side: Side;
  readonly #pair: Pair;
  readonly #waysLeft = new Set<number>();
  /** How often each living mutant has been tried. */
  readonly #alive = new Map<number, number>();

  constructor(pair: Pair, side: Side) {
    this.#pair = pair;
    this.#side = side;
    const { decisions, mutants } = pair.setting.job[side];
    for (const [number, { ways }] of decisions.entries())
      for (const way of ways) this.#waysLeft.add(number * MOST_WAYS + way);
    for (let mutant = 0; mutant < mutants; mutant += 1) this.#alive.set(mutant, 0);
    this.hasGoals = this.unmet !== undefined;
  }

  get unmet(): Unmet | undefined {
    const side = this.#side;
    for (const left of this.#waysLeft)
      return { side, decision: Math.floor(left / MOST_WAYS), way: left % MOST_WAYS };
    for (const mutant of this.#alive.keys()) return { side, mutant };
    return undefined;
  }

  /** Whether a run comes to the changed code at all. */
  isReachedBy({ probes }: World): boolean {
    if (probes.mutantsReached.size > 0) return true;
    const { decisions } = this.#pair.setting.job[this.#side];
    for (const way of probes.ways.keys())
      if (decisions[Math.floor(way / MOST_WAYS)]?.ways.length) return true;
    return false;
  }

  /** Counts a run on which both versions agreed, and says whether it met a new goal. */
  credit(run: World, corpus: Corpus): boolean {
    const left = this.#waysLeft.size + this.#alive.size;
    if (left === 0) return false;
    for (const way of run.probes.ways.keys()) this.#waysLeft.delete(way);
    const reached = [...this.#alive].filter(([mutant]) => run.probes.mutantsReached.has(mutant));
    for (const [mutant, tries] of reached.sort(([, a], [, b]) => a - b).slice(0, MUTANTS_AN_INPUT)) {
      const survives = agree(run, this.#pair.runAgain(this.#side, run, mutant));
      if (survives) this.#alive.set(mutant, tries + 1);
      else this.#alive.delete(mutant);
      corpus.setFrontier(
        `${this.#side} mutant ${mutant}`,
        survives && run,
        run.probes.mutantsReached.get(mutant) as Moment,
        2,
      );
    }
    return this.#waysLeft.size + this.#alive.size < left;
  }
}
