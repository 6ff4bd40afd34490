import type { Kind, Scalar } from "../job.ts";
import { isIterator } from "./describe.ts";
import { Dice } from "./dice.ts";
import { diceAt, type Input, type Violation } from "./input.ts";
import { InputObject } from "./input-object.ts";
import { RARE_WORDS, Scalars } from "./scalars.ts";
import type { Shape } from "./shapes.ts";
import type { World } from "./world.ts";

const ANY_VALUE: Kind[] = ["string", "string", "number", "object"];
const ONLY_TEXT: Kind[] = ["string"];
const ANY_FLAG: Kind[] = ["boolean", "boolean", "boolean", "string", "number", "object"];
const ODD_VALUES = [0, "", false, true, 1, "0", "a", "constructor", NaN];
const ODD_NUMBERS = [NaN, NaN, NaN, 2 ** 32 + 1];
/** Like the dates of many libraries, it gives a number to `+` and other text to a template. */
const CONVERTIBLE = Object.freeze(Object.create({ valueOf: () => 1, toString: () => "one" }));
const DEEPEST = 7;
/** How often the code's own test for a missing value is put to use, in different runs. */
const ABSENCE_RATES = [0.03, 0.1, 0.25, 0.45];

export interface Place {
  path: string;
  shape: Shape;
  depth: number;
  /** The object that it was read from. */
  owner?: InputObject | undefined;
}

function admits({ type, usage }: Shape, value: Scalar): boolean {
  const kinds: string[] = type.kind === "unknown" ? usage.kinds : [type.kind];
  return kinds.length === 0 || kinds.includes(typeof value);
}

/** Makes each input when the code first reads it. */
export class Values {
  /** What was made, by access path, in order. */
  readonly made = new Map<string, unknown>();
  /** The first path whose value breaks its type. */
  broken: string | undefined;
  /** An item keeps its path when those before it are dropped. This is where a person would look for it. */
  readonly renamed: [path: string, shown: string][] = [];
  /** The paths at which another seed could give another value, in order. */
  readonly choices: string[] = [];
  readonly scalars: Scalars;
  readonly #world: World;

  readonly #absenceRate: number;

  constructor(world: World) {
    this.#world = world;
    this.scalars = new Scalars(world.setting.pools, world.input.seed);
    this.#absenceRate = ABSENCE_RATES[world.input.seed % ABSENCE_RATES.length] as number;
  }

  make(place: Place): unknown {
    const { input } = this.#world;
    const { path } = place;
    const dice = diceAt(input, path);
    // An array is listed before its items.
    if (!place.shape.isFixed) this.choices.push(path);
    const violation = input.violation?.path === path ? input.violation : this.#looseViolation(place, dice);
    if (violation) this.broken ??= path;
    const value = violation
      ? this.#breaking(place, violation.kind, new Dice(violation.seed))
      : this.#fitting(place, dice);
    this.made.set(path, value);

    return value;
  }

  /** A value as it was made, for a person. Undefined for an object, which its fields speak for. */
  describeMade(path: string): string | undefined {
    const value = this.made.get(path);
    const { trace, objects } = this.#world;
    if (value === CONVERTIBLE) return 'an object whose valueOf() is 1 and whose toString() is "one"';
    if (!objects.has(value) && isIterator(value)) return "an iterator";
    if (!this.made.has(path) || objects.has(value) || value instanceof Promise) return undefined;
    const original = (part: unknown): string => {
      const items = trace.firstContentsOf(part);
      if (!items) return objects.has(part) ? "{…}" : trace.describe(part);
      if (part instanceof Date) return `Date(${JSON.stringify(new Date(items[0] as number))})`;
      if (part instanceof Map)
        return `a Map with the keys [${items
          .slice(0, items.length / 2)
          .map(original)
          .join(", ")}]`;
      return `${part instanceof Set ? "a Set of " : ""}[${items.map(original).join(", ")}]`;
    };
    return original(value);
  }

  #looseViolation(place: Place, dice: Dice): Input["violation"] {
    const { type, usage, members } = place.shape;
    const isRequired = type.kind !== "unknown" && type.kind !== "literal" && members.absent.length === 0;
    const breaks = this.#world.input.isLoose && usage.isTested && isRequired && this.#isAbsent(place, dice);
    return breaks ? { path: place.path, kind: dice.pick(["undefined", "null"]), seed: 1 } : undefined;
  }

  #isAbsent({ path, depth }: Place, dice: Dice): boolean {
    return depth > DEEPEST || dice.chance(this.#world.input.reseeded.has(path) ? 0.35 : this.#absenceRate);
  }

  #fitting(place: Place, dice: Dice): unknown {
    const { shape } = place;
    const { type, usage } = shape;
    if (type.kind === "literal") return type.value;
    if (type.kind === "union") {
      const { present, absent } = shape.members;
      const isAbsent = absent.length > 0 && (present.length === 0 || this.#isAbsent(place, dice));
      return this.#fitting({ ...place, shape: dice.pick(isAbsent ? absent : present) }, dice);
    }
    // A class is typed by its static members, and can be called all the same.
    if (type.kind === "object" && usage.kinds[0] === "function") return this.#ofKind("function", place, dice);
    if (type.kind !== "unknown") return this.#ofKind(type.kind, place, dice);
    if (usage.isTested && this.#isAbsent(place, dice)) return dice.chance(0.3) ? null : undefined;
    const kinds =
      usage.kinds.length > 0
        ? usage.kinds
        : usage.isTested
          ? ANY_FLAG
          : this.scalars.collide
            ? ONLY_TEXT
            : ANY_VALUE;
    return this.#ofKind(dice.pick(kinds), place, dice);
  }

  #breaking(place: Place, violation: Violation, dice: Dice): unknown {
    const { type, usage } = place.shape;
    if (type.kind === "literal") return type.value;
    if (violation === "null" || violation === "undefined") return violation === "null" ? null : undefined;
    const isOpen = type.kind === "unknown";
    if (isOpen && usage.kindsBefore.length === 0) {
      if (violation === "convertible") return CONVERTIBLE;
      // An array of one item is loosely equal to that item.
      return usage.literals.length > 0 && dice.chance(0.4)
        ? [dice.pick(usage.literals)]
        : dice.pick(ODD_VALUES);
    }
    const value = isOpen
      ? this.#ofKind(dice.pick(usage.kindsBefore), place, dice)
      : this.#fitting(place, dice);
    if (typeof value === "number") return dice.pick(ODD_NUMBERS);
    const isFree = typeof value === "string" && (isOpen || type.kind === "string");
    return isFree ? dice.pick(["constructor", "constructor", dice.pick(RARE_WORDS)]) : value;
  }

  #ofKind(kind: Kind, place: Place, dice: Dice): unknown {
    const { path, shape } = place;
    const { trace, input } = this.#world;
    const planted = input.planted?.get(path);
    switch (kind) {
      case "null":
        return null;
      case "undefined":
        return undefined;
      case "boolean":
        return dice.chance(0.5);
      case "string":
        if (typeof planted === "string") return planted;
        return shape.usage.links.parsed !== undefined && !dice.chance(shape.fields.size > 0 ? 0.5 : 0.15)
          ? this.#json(place)
          : this.scalars.string(shape, dice);
      case "number":
        return typeof planted === "number" ? planted : this.scalars.number(shape, dice);
      case "bigint":
        return BigInt(Math.trunc(this.scalars.number(shape, dice)));
      case "date":
        return trace.track(path, new Date(this.scalars.date(dice)));
      case "regexp":
        return dice.pick([/a/, /^[ab]+$/i, /\d+/, /(\w)(\w)?/g]);
      case "array":
      case "tuple":
        return trace.track(path, this.#items(place, dice));
      case "set":
        return trace.track(path, new Set(this.#items(place, dice)));
      case "iterable": {
        const items = this.#items(place, dice);
        const form = dice.pick([0, 1, 2, 2]);
        return form === 2
          ? this.#iterator(path, items)
          : trace.track(path, form === 0 ? items : new Set(items));
      }
      case "map":
        return trace.track(path, new Map(this.#entries(place, dice)));
      case "promise":
        return this.#world.calls.promise(place);
      default:
        return new InputObject(this.#world, kind, place, dice).proxy;
    }
  }

  /** It can be read only once, and whoever made it sees how far that went. */
  #iterator(path: string, items: readonly unknown[]): Iterable<unknown> {
    const replies: unknown[] = [];
    function* read(): Generator<unknown> {
      for (const item of items) replies.push(yield item);
    }
    const { trace } = this.#world;
    trace.watch(`the replies to the items of ${path}`, () => replies);
    return trace.name(path, read());
  }

  #json({ path, shape, depth }: Place): string {
    return (
      JSON.stringify(this.make({ path: `JSON.parse(${path})`, shape: shape.follow("parsed"), depth })) ?? ""
    );
  }

  #items({ path, shape, depth, owner }: Place, dice: Dice): unknown[] {
    const { type, fields } = shape;
    let size = type.kind === "tuple" ? type.members.length : this.scalars.size(shape, dice, depth);
    // Code that takes an array apart by position expects each part to be there.
    if (fields.has("1") && !fields.has("length") && type.kind === "unknown")
      while (fields.has(`${size}`)) size += 1;
    const items: unknown[] = [];
    for (let index = 0; index < size; index += 1) {
      const place = {
        path: `${path}[${index}]`,
        shape: fields.get(`${index}`) ?? shape.follow("element"),
        depth: depth + 1,
        owner,
      };
      const repeats = !fields.has(`${index}`) && dice.chance(0.08) && items.length > 0;
      if (this.#world.input.dropped?.includes(place.path)) continue;
      if (items.length < index) this.renamed.push([place.path, `${path}[${items.length}]`]);
      items.push(repeats ? items[0] : this.make(place));
    }
    const planted = this.#world.input.planted?.get(path);
    if (planted !== undefined && type.kind !== "tuple" && admits(shape.follow("element"), planted))
      items.push(planted);
    return items;
  }

  #entries({ path, shape, depth, owner }: Place, dice: Dice): [unknown, unknown][] {
    const [keyShape, valueShape] = shape.entry;
    const entries: [unknown, unknown][] = [];
    for (const key of this.keys({ path, shape, depth }, keyShape, dice)) {
      const place = {
        path: `${path}.get(${this.#world.trace.describe(key)})`,
        shape: valueShape,
        depth: depth + 1,
        owner,
      };
      entries.push([key, this.make(place)]);
    }
    return entries;
  }

  /** The keys of a map or a record. They are part of it, and so have no seeds of their own. */
  keys({ path, shape, depth }: Place, keyShape: Shape, dice: Dice): Set<unknown> {
    const planted = this.#world.input.planted?.get(path);
    const keys = new Set<unknown>(planted !== undefined && admits(keyShape, planted) ? [planted] : []);
    const { type, usage } = keyShape;
    for (let left = this.scalars.size(shape, dice, depth); left > 0; left -= 1) {
      const place = { path: `${path}.keys()[${left}]`, shape: keyShape, depth: depth + 1 };
      keys.add(
        type.kind === "unknown"
          ? this.#ofKind(usage.kinds[0] ?? "string", place, dice)
          : this.#fitting(place, dice),
      );
    }
    return keys;
  }
}
