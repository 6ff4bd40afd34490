import type { Result } from "../job.ts";
import { Corpus, sampleOf } from "./corpus.ts";
import { Dice } from "./dice.ts";
import { Flag, type Input, plant, type Violation } from "./input.ts";
import { agree, isBroken, isUsable, type Pair, type Runs } from "./pair.ts";
import { respellingsOf } from "./scalars.ts";
import { Sharpness } from "./sharpness.ts";
import { verdictOn } from "./verdict.ts";
import type { World } from "./world.ts";

/**
 * In the host's steps. A search that has met its goals goes on to `usual`. One that has not ends `patience` after
 * it last met one, or at `most`. The second pass takes `second`, and up to `patience` more to try each value once.
 */
const STEPS = { usual: 250, patience: 550, most: 1800, second: 120 };
const MOST_INPUTS = 6000;
/** However sharp, fewer inputs than this that come to the changed code are too few. */
const FEWEST_INPUTS = 60;
const VIOLATIONS: Violation[] = ["undefined", "null", "odd", "convertible"];
const MOST_SAMPLES = 60;
const MOST_RESPELLED = 6;
const MOST_ROUNDS = 12;

/** Looks for an input on which the two versions differ, and keeps track of how sharp the inputs were. */
export class Search {
  readonly #pair: Pair;
  readonly #dice: Dice;
  readonly #corpus: Corpus;
  readonly #before: Sharpness;
  readonly #after: Sharpness;
  #reaching = 0;
  #usable = 0;
  #lastProgress = 0;

  constructor(pair: Pair) {
    this.#pair = pair;
    this.#dice = new Dice(pair.setting.job.seed);
    this.#corpus = new Corpus(this.#dice);
    this.#before = new Sharpness(pair, "before");
    this.#after = new Sharpness(pair, "after");
  }

  run(): Result {
    const { host } = this.#pair.setting;
    let doubtful: Runs | undefined;
    for (let tried = 0; tried < MOST_INPUTS; tried += 1) {
      const isBlunt = Boolean(this.#before.unmet ?? this.#after.unmet);
      const input = this.#corpus.next(isBlunt);
      // Code often guards against what its types rule out, and only such values take it that way.
      const isLoose = !doubtful && (input.isLoose || (isBlunt && tried > FEWEST_INPUTS && tried % 4 === 0));
      const difference = this.#try({ ...input, isLoose });
      if (difference && !isBroken(difference)) return verdictOn(this.#pair, difference);
      doubtful ??= difference;
      const isSharp = this.#reaching >= 4 * FEWEST_INPUTS && !isBlunt && !doubtful;
      if (host.steps() > (isSharp ? STEPS.usual : Math.min(this.#lastProgress + STEPS.patience, STEPS.most)))
        break;
    }
    if (doubtful) return verdictOn(this.#pair, doubtful);
    if (this.#usable === 0) return { verdict: "unknown", reason: "no generated input suits the old code" };
    const unmet = this.#before.unmet ?? this.#after.unmet;
    if (unmet) return { verdict: "blunt", unmet };
    if (this.#reaching < FEWEST_INPUTS)
      return { verdict: "unknown", reason: "too few inputs come to the changed code" };
    const difference = this.#respell() ?? this.#secondPass(host.steps() + STEPS.second);
    return difference ? verdictOn(this.#pair, difference) : { verdict: "same" };
  }

  #try(input: Input): Runs | undefined {
    const corpus = this.#corpus;
    const before = this.#pair.runOld(input);
    const isNovel = corpus.explore("before", before);
    if (!isUsable(before)) return undefined;
    this.#usable += 1;
    const hasReached = this.#before.isReachedBy(before);
    // The new version may have code where the old one has none, so it also runs now and then without cause.
    if (!hasReached && !isNovel && this.#before.hasGoals && this.#usable % 4 !== 0) return undefined;
    const after = this.#pair.runAgain("after", before);
    if (!agree(before, after)) return { before, after };
    const news = [isNovel, corpus.explore("after", after)];
    if (!hasReached && !this.#after.isReachedBy(after)) return undefined;
    this.#reaching += 1;
    const metGoal = [this.#before.credit(before, corpus), this.#after.credit(after, corpus)].includes(true);
    if (metGoal) this.#lastProgress = this.#pair.setting.host.steps();
    if (metGoal || news.includes(true)) corpus.sharp.push(sampleOf(before, after));
    else if (this.#reaching < FEWEST_INPUTS || this.#reaching % 4 === 0)
      corpus.addRecent(sampleOf(before, after));
    return undefined;
  }

  /** A test that moves before or after a `trim` shows only on text that takes the same way once trimmed. */
  #respell(): Runs | undefined {
    const samples = this.#pair.setting.job.normalisesText ? this.#corpus.sharp.slice(-MOST_SAMPLES) : [];
    for (const { input } of samples) {
      const texts = [...this.#pair.runOld(input).values.made].filter(
        ([, value]) => typeof value === "string",
      );
      for (const [path, text] of texts.slice(-MOST_RESPELLED)) {
        for (const spelling of respellingsOf(text as string)) {
          const difference = this.#pair.differenceOn(plant(input, path, spelling));
          if (difference) return difference;
        }
      }
    }
    return undefined;
  }

  /** Watches the sharp inputs more closely, and breaks their types, one value at a time. */
  #secondPass(lastStep: number): Runs | undefined {
    const samples = [...this.#corpus.sharp.slice(-MOST_SAMPLES), ...this.#corpus.recent];
    const readers = new Map<string, Input[]>();
    for (const { input } of samples) {
      const before = this.#pair.runOld({ ...input, mode: "exact" });
      const after = this.#pair.runAgain("after", before);
      if (isUsable(before) && !agree(before, after)) return { before, after };
      for (const path of breakable(before)) readers.set(path, [...(readers.get(path) ?? []), input]);
      const difference = this.#pair.differenceOn({ ...input, mode: "mutating" });
      if (difference) return difference;
    }
    for (let round = 0; round < MOST_ROUNDS; round += 1) {
      for (const [path, inputs] of readers) {
        if (this.#pair.setting.host.steps() > lastStep + (round === 0 ? STEPS.patience : 0)) return undefined;
        for (const kind of VIOLATIONS) {
          const input = inputs[round] ?? this.#dice.pick(inputs);
          const difference = this.#pair.differenceOn({
            ...input,
            violation: { path, kind, seed: this.#dice.seed() },
          });
          if (difference) return difference;
        }
      }
    }
    return undefined;
  }
}

/** Of an array's items and of a function's results, the first few stand for all. */
const LATER = /\[[1-9]\d*\]|#([3-9]|\d\d)/;

/** The paths whose values could break their types in a way that the old code survives. */
const breakable = ({ values }: World): string[] =>
  [...values.made].flatMap(([path, value]) =>
    value instanceof Flag || typeof value === "function" || LATER.test(path) ? [] : path,
  );
