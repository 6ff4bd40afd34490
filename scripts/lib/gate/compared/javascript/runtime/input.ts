import type { Scalar } from "../job.ts";
import { Dice, hashOf } from "./dice.ts";

/** A value that breaks its type. An `odd` one is of another kind, or a rare one such as `NaN`. */
export type Violation = "undefined" | "null" | "odd" | "convertible";

/**
 * How closely a run is watched. Only a difference in a `plain` run is certain. An `exact` one also tells apart
 * what callers seldom see, such as the order of keys. In a `mutating` one, outside calls change what they can reach.
 */
export type Mode = "plain" | "exact" | "mutating";

/** A whole world for both versions to run in. Each value comes from the seed and its access path. */
export interface Input {
  seed: number;
  /** The paths that have a seed of their own. */
  reseeded: ReadonlyMap<string, number>;
  /** Values that the code was seen to look for. Each takes the place of the value at its path, or joins the collection there. */
  planted?: ReadonlyMap<string, Scalar> | undefined;
  violation?: { path: string; kind: Violation; seed: number };
  /** Whether a value may be missing wherever the code allows for that, whatever its type says. */
  isLoose?: boolean;
  /** Whether later items and calls are like the first, which takes a loop round many times. */
  isUniform?: boolean;
  /** The paths of the items that shrinking has taken out of their arrays. */
  dropped?: readonly string[];
  mode: Mode;
}

const LATER = /#\d+|(?<=\[)\d+(?=\])/g;

export function diceAt({ seed, reseeded, isUniform }: Input, path: string): Dice {
  const first = isUniform ? path.replace(LATER, (part) => (part.startsWith("#") ? "" : "0")) : path;
  const own = reseeded.get(path) ?? reseeded.get(first);
  return new Dice(own ?? (Math.imul(seed, 0x2c1b3c6d) ^ hashOf(first) || 1));
}

export function reseed(input: Input, path: string, seed: number): Input {
  const planted = input.planted?.has(path)
    ? new Map([...input.planted].filter(([other]) => other !== path))
    : input.planted;
  return { ...input, planted, reseeded: new Map(input.reseeded).set(path, seed) };
}

export const plant = (input: Input, path: string, value: Scalar): Input => ({
  ...input,
  planted: new Map(input.planted).set(path, value),
});

/** A part of an input that is no value, such as whether a call fails. Its path says what it means when set. */
export class Flag {
  readonly isSet: boolean;

  constructor(isSet: boolean) {
    this.isSet = isSet;
  }
}
