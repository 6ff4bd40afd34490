import type { Side } from "../../../sharpness/goals.ts";
import type { Scalar } from "../job.ts";
import type { Dice } from "./dice.ts";
import { type Input, plant, reseed } from "./input.ts";
import { MOST_WAYS, type Moment } from "./probes.ts";
import type { World } from "./world.ts";

const MOST_RECENT = 30;
/** Taking a way once more than before counts as new, up to this many times. */
const MOST_TURNS = 5;

export interface Sample {
  input: Input;
  /** The access paths that the runs read, in order. */
  paths: string[];
}

/** A run, up to the moment at which it came to a decision or a mutant. */
interface Approach extends Sample {
  /** The values that the code had just compared or looked up. */
  sought: Scalar[];
}

export const sampleOf = (...runs: [World, ...World[]]): Sample => ({
  input: runs[0].input,
  paths: [...new Set(runs.flatMap(({ values }) => values.choices))],
});

const approachTo = ({ input, values, probes }: World, { choices, sought }: Moment): Approach => ({
  input,
  paths: values.choices.slice(0, choices),
  sought: probes.sought.slice(Math.max(0, sought - 4), sought),
});

/** A place that inputs come to, and that has yet to go some way or to be told from its mutant. */
interface Frontier {
  approach: Approach;
  tries: number;
  /** A goal counts for more than a branch that may lead to one. */
  weight: number;
}

/** The inputs worth building on. Most new ones are one of these with a few values made afresh. */
export class Corpus {
  /** Those that met a goal, or took the changed code along a new way. */
  readonly sharp: Sample[] = [];
  /** The latest that came to the changed code. */
  readonly recent: Sample[] = [];
  readonly #frontiers = new Map<string, Frontier>();
  readonly #seen: Record<Side, Set<number>> = { before: new Set(), after: new Set() };
  readonly #dice: Dice;

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  next(isBlunt: boolean): Input {
    const dice = this.#dice;
    if (this.#frontiers.size > 0 && dice.chance(isBlunt ? 0.6 : 0.25)) return this.#nearFrontier();
    const samples = dice.pick([this.sharp, this.sharp, this.recent, []]);
    if (samples.length === 0)
      return { seed: dice.seed(), reseeded: new Map(), isUniform: dice.chance(0.1), mode: "plain" };
    const sample = dice.pick(samples);
    const { paths } = sample;
    let input = this.#withTwist(sample);
    for (let left = dice.pick([1, 2, 2, 3, 5, paths.length >> 1]); left > 0; left -= 1)
      input = reseed(input, dice.pick(paths) ?? "", dice.seed());
    return input;
  }

  /** Notes the ways that a run took, and says whether one was new. */
  explore(side: Side, run: World): boolean {
    const seen = this.#seen[side];
    const known = seen.size;
    const { ways, decisionsReached } = run.probes;
    // Where the old code tripped, the input is worth mending, but the way is still to be taken.
    if (!run.hitTypeError)
      for (const [way, times] of ways)
        seen.add(way * MOST_TURNS).add(way * MOST_TURNS + Math.min(times, MOST_TURNS) - 1);
    const { decisions } = run.setting.job[side];
    for (const [number, moment] of decisionsReached) {
      const { ways: needed = [], kind } = decisions[number] ?? {};
      const all = kind === "truth" ? [0, 1] : [0];
      const wanted = needed.length > 0 ? needed : all;
      const isOpen = wanted.some((way) => !seen.has((number * MOST_WAYS + way) * MOST_TURNS));
      this.setFrontier(`${side} ${number}`, isOpen && run, moment, needed.length > 0 ? 4 : 1);
    }
    return seen.size > known;
  }

  setFrontier(key: string, run: World | false, moment: Moment, weight: number): void {
    const known = this.#frontiers.get(key);
    if (!run) this.#frontiers.delete(key);
    else if (!known) this.#frontiers.set(key, { approach: approachTo(run, moment), tries: 0, weight });
    else if (!run.hitTypeError && this.#dice.chance(0.2)) known.approach = approachTo(run, moment);
  }

  addRecent(sample: Sample): void {
    if (this.recent.push(sample) > MOST_RECENT) this.recent.shift();
  }

  /** Now and then, sends the loops round more often or makes one call fail. */
  #withTwist({ input, paths }: Sample): Input {
    const dice = this.#dice;
    if (dice.chance(0.15)) return { ...input, isUniform: !input.isUniform };
    const failure = dice.chance(0.15) && dice.pick(paths.filter((path) => path.endsWith(" fails")));
    return failure ? plant(input, failure, true) : input;
  }

  /** What decides a branch was most likely read just before it, so those values are the ones to vary. */
  #nearFrontier(): Input {
    const dice = this.#dice;
    const frontier = [...this.#frontiers.values()].reduce((a, b) =>
      b.tries / b.weight < a.tries / a.weight ? b : a,
    );
    frontier.tries += 1;
    const { paths, sought } = frontier.approach;
    const anyPath = (): string =>
      (dice.chance(0.35) ? dice.pick(paths) : paths.at(-1 - dice.below(1 + dice.below(5)))) ?? "";
    let input = this.#withTwist(frontier.approach);
    for (let left = dice.pick([1, 1, 2, 3]); left > 0; left -= 1)
      input =
        sought.length > 0 && dice.chance(0.35)
          ? plant(input, anyPath(), dice.pick(sought))
          : reseed(input, anyPath(), dice.seed());
    return input;
  }
}
