import type { Scalar } from "../job.ts";
import { Dice } from "./dice.ts";
import type { Shape } from "./shapes.ts";

/** The moment at which every run starts. */
export const NOW = Date.UTC(2024, 1, 29, 23, 30);

const WORDS = ["a", "b", "", "A", "ab", " a ", "Ab c", "0", "1", "12", "-1.5", " ", "aa", "é", "2024-02-28"];
/** Characters that take two code units, change length with their case, or count as white space for only some. */
export const RARE_WORDS = ["a😀b", "Straße", "İ", "a\r\nb", "\ta\u00a0", "$&", "%41"];
const SEPARATORS = ["", " ", ",", ".", "/", "-", "_", ":", "\n", "  "];
const NUMBERS = [0, 1, 2, -1, 3, 10, 0.5, 0, 1, 5, 100, -2.5, 1000, 1.25];
/** Sums of these depend on their order. */
const DECIMALS = [0.1, 0.2, 0.3, 0.7, 1.1, 19.99, -0.1, 1e-7];
const LONGEST_STRING = 20_000;
const LONGEST_ARRAY = 120;

const isString = (value: Scalar): value is string => typeof value === "string";
const isNumber = (value: Scalar): value is number => typeof value === "number";

interface Hints {
  strings: string[];
  numbers: number[];
  lengths: number[];
  /** What the code splits it at. */
  separators: string[];
}

const knownHints = new Map<Shape, Hints>();

function hintsFor(shape: Shape): Hints {
  let hints = knownHints.get(shape);
  if (!hints) {
    const { literals } = shape.usage;
    const size = shape.fields.get("length") ?? shape.fields.get("size");
    hints = {
      strings: [...literals, ...shape.follow("element").usage.literals].filter(isString),
      numbers: literals.filter(isNumber),
      separators: shape.fields.get("split")?.usage.literals.filter(isString) ?? [],
      lengths: size?.usage.literals.filter(isNumber).map(Math.abs) ?? [],
    };
    knownHints.set(shape, hints);
  }
  return hints;
}

const near = (number: number, dice: Dice): number => number + dice.pick([0, 0, 0, 1, -1, 1, -1, 0.5, -0.5]);

function variantOf(text: string, dice: Dice): string {
  switch (dice.below(10)) {
    case 6:
      return text.toUpperCase();
    case 7:
      return dice.pick([` ${text}`, `${text} `, ` ${text}\n`]);
    case 8:
      return text + dice.pick(WORDS);
    case 9:
      return dice.pick(WORDS) + text;
    default:
      return text;
  }
}

/** Other spellings of a text, which trimming its lines or changing its case would undo. */
export const respellingsOf = (text: string): string[] => [
  text.replace(/^/gm, " "),
  text.replace(/$/gm, " "),
  text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase(),
  " ",
];

/** The code's own literals and their neighbours. */
export class Pools {
  readonly strings: string[];
  readonly numbers: number[];
  readonly sizes: number[];

  constructor(literals: readonly Scalar[]) {
    this.strings = literals.filter(isString);
    this.numbers = literals.filter(isNumber);
    this.sizes = this.numbers.filter((size) => size > 2 && size <= 50).map((size) => size + 1);
  }
}

/** Makes the strings and numbers of one run. It has a few favourites, so that keys collide and values tie. */
export class Scalars {
  readonly #pools: Pools;
  readonly #seed: number;
  /** Whether nearly all values are one of two. */
  readonly collide: boolean;

  constructor(pools: Pools, seed: number) {
    this.#pools = pools;
    this.#seed = seed;
    this.collide = seed % 11 < 3;
  }

  string(shape: Shape, dice: Dice): string {
    const { strings, numbers, lengths, separators } = hintsFor(shape);
    const roll = dice.roll();
    if (roll === 0) return "a";
    if (shape.usage.isTested && dice.chance(0.12)) return "";
    if (lengths.length > 0 && dice.chance(0.35))
      return "abcdefg ".repeat(LONGEST_STRING / 8).slice(0, Math.max(0, near(dice.pick(lengths), dice)));
    if (separators.length > 0 && dice.chance(0.5)) return this.#phrase(strings, dice.pick(separators), dice);
    if (roll < 0.4 && strings.length > 0) return variantOf(dice.pick(strings), dice);
    if (roll < 0.4 && numbers.length > 0) return `${near(dice.pick(numbers), dice)}`;
    if (roll < (this.collide ? 0.97 : 0.75)) return this.#anyString(this.#favourite(dice));
    if (roll < 0.82) return this.#anyString(dice);
    return this.#phrase(
      strings,
      dice.pick(strings.length > 0 && dice.chance(0.5) ? strings : SEPARATORS),
      dice,
    );
  }

  number(shape: Shape, dice: Dice): number {
    const { numbers } = hintsFor(shape);
    const roll = dice.roll();
    if (roll === 0 || (shape.usage.isTested && dice.chance(0.12))) return 0;
    if (roll < 0.4 && numbers.length > 0) return near(dice.pick(numbers), dice);
    return this.#anyNumber(roll < (this.collide ? 0.95 : 0.7) ? this.#favourite(dice) : dice);
  }

  date(dice: Dice): number {
    const source = dice.chance(0.5) ? this.#favourite(dice) : dice;
    return NOW - Math.trunc(this.#anyNumber(source) * source.pick([1, 1000, 60_000, 3_600_000, 86_400_000]));
  }

  /** How many items a collection has. Deep ones are small, or a tree would never end. */
  size(shape: Shape, dice: Dice, depth: number): number {
    if (depth > 5) return 0;
    const own = hintsFor(shape).lengths;
    // A limit on one collection is often reached only by way of another.
    const lengths = own.length === 0 && depth < 2 && dice.chance(0.4) ? this.#pools.sizes : own;
    const limit =
      lengths.length > 0 && dice.chance(0.3)
        ? Math.max(0, Math.round(near(dice.pick(lengths), dice)))
        : Infinity;
    if (limit <= (depth > 2 ? 12 : LONGEST_ARRAY)) return limit;
    return dice.pick(depth > 2 ? [0, 1, 1, 2, 2, 3] : [0, 1, 1, 2, 2, 2, 3, 3, 4, 6]);
  }

  #favourite(dice: Dice): Dice {
    return new Dice(this.#seed * 3 + dice.below(this.collide ? 2 : 3));
  }

  #anyString(dice: Dice): string {
    const { strings } = this.#pools;
    return strings.length > 0 && dice.chance(0.2)
      ? variantOf(dice.pick(strings), dice)
      : dice.pick(dice.chance(0.1) ? RARE_WORDS : WORDS);
  }

  #anyNumber(dice: Dice): number {
    if (this.#seed % 13 < 2) return dice.pick(DECIMALS);
    const { numbers } = this.#pools;
    const roll = dice.roll();
    if (roll < 0.5 || (roll > 0.65 && numbers.length === 0)) return dice.pick(NUMBERS);
    if (roll <= 0.65) return dice.below(120);
    const literal = near(dice.pick(numbers), dice);
    return literal >= 999 && dice.chance(0.3) ? NOW - literal : literal;
  }

  #phrase(own: readonly string[], separator: string, dice: Dice): string {
    const parts: string[] = [];
    for (let left = 2 + dice.below(5); left > 0; left -= 1)
      parts.push(
        own.length > 0 && dice.chance(0.5) ? variantOf(dice.pick(own), dice) : this.#anyString(dice),
      );
    return parts.join(separator);
  }
}
