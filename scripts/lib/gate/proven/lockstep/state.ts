import { type Fact, giveUp, type Instruction, type Operand, type Routine, type Slot } from "./code.ts";
import { liveSlots } from "./liveness.ts";
import { JOIN } from "./operations.ts";
import { areSame, type Value } from "./values.ts";

/** How far one version has run. */
export interface Side {
  routine: Routine;
  at: number;
  slots: Map<Slot, Value>;
}

/** Both versions, after the same effects. */
export interface State {
  sides: [Side, Side];
  facts: Fact[];
}

export const nextOf = ({ routine, at }: Side): Instruction => routine.instructions[at] as Instruction;

const valueIn = ({ slots }: Side, operand: Operand): Value =>
  typeof operand === "number" ? (slots.get(operand) ?? giveUp("a variable out of its scope")) : operand;

export const operandsOf = (side: Side): Value[] => nextOf(side).operands.map((one) => valueIn(side, one));

const mapSides = ({ sides }: State, change: (side: Side, index: 0 | 1) => Side): [Side, Side] => [
  change(sides[0], 0),
  change(sides[1], 1),
];

/** Replaces values, also inside fresh objects. */
export function replacer(replacements: Iterable<[Value, Value]>): (value: Value) => Value {
  const known = new Map(replacements);
  return function replace(value): Value {
    const { fresh } = value;
    if (fresh && !known.has(value))
      known.set(value, { ...value, fresh: { ...fresh, parts: fresh.parts.map(replace) } });
    return known.get(value) ?? value;
  };
}

/** A copy of a state, which can run on without changing the original. */
export function copyOf(state: State, replace = (value: Value): Value => value): State {
  return {
    sides: mapSides(state, (side) => ({
      ...side,
      slots: new Map([...side.slots].map(([slot, value]) => [slot, replace(value)])),
    })),
    facts: state.facts.map((fact) => ({
      ...fact,
      operands: fact.operands.map(replace),
      result: replace(fact.result),
    })),
  };
}

/** The key that is the same value. A constant may be there as another object. */
const twinAmong = (table: ReadonlyMap<Value, unknown>, value: Value): Value =>
  value.spelling === undefined ? value : ([...table.keys()].find((key) => areSame(key, value)) ?? value);

/** Builds what two states have in common: one value for each pair of values that stand in the same place. */
class Merger {
  readonly #merged = new Map<Value, Map<Value, Value>>();
  readonly #freshTaken = new Set<Value>();
  /** Whether something that the first state knows does not hold in the second. */
  losesKnowledge = false;
  /** A fresh object merges only with one of its own shape. */
  isPossible = true;

  has(a: Value, b: Value): boolean {
    return (a.spelling !== undefined && areSame(a, b)) || this.#merged.get(a)?.has(b) === true;
  }

  merge(a: Value, b: Value): Value {
    if (a.spelling !== undefined && areSame(a, b)) return a;
    const partners = this.#partnersOf(a);
    const known = partners.get(twinAmong(partners, b));
    if (known) return known;
    const kinds = a.kinds | b.kinds;
    this.losesKnowledge ||= a.spelling !== undefined || partners.size > 0 || kinds !== a.kinds;
    const merged = a.fresh || b.fresh ? this.#mergeFresh(a, b, partners.size > 0) : { kinds };
    partners.set(b, merged);
    return merged;
  }

  #partnersOf(value: Value): Map<Value, Value> {
    const twin = twinAmong(this.#merged, value);
    const partners = this.#merged.get(twin) ?? new Map<Value, Value>();
    this.#merged.set(twin, partners);
    return partners;
  }

  #mergeFresh(a: Value, b: Value, isTaken: boolean): Value {
    const [one, other] = [a.fresh, b.fresh];
    const areAlike = one?.shape === other?.shape && one?.closure === other?.closure;
    this.isPossible &&= areAlike && one?.parts.length === other?.parts.length;
    this.isPossible &&= !isTaken && !this.#freshTaken.has(b);
    this.#freshTaken.add(b);
    if (!this.isPossible || !one || !other) return a;
    return { ...a, fresh: { ...one, parts: this.mergeAll(one.parts, other.parts) } };
  }

  mergeAll(values: Value[], others: Value[]): Value[] {
    return values.map((value, index) => this.merge(value, others[index] as Value));
  }

  /** Whether two facts say the same of values that can still be used. */
  agree(a: Fact, b: Fact): boolean {
    if (a.operation.name !== b.operation.name || a.operands.length !== b.operands.length) return false;

    if (a.operation === JOIN && this.has(a.result, b.result)) return true;
    return a.operands.every((operand, index) => this.has(operand, b.operands[index] as Value));
  }
}

export interface Merged {
  state: State;
  /** Whether the second state is only a special case of the first. */
  isCovered: boolean;
}

/** The most exact state that covers two at the same instructions, without what can no longer be read. */
export function merge(first: State, second: State): Merged | undefined {
  const merger = new Merger();
  const sides = mapSides(first, (side, index) => {
    const live = liveSlots(side.routine)[side.at] ?? [];
    const other = second.sides[index];
    const slots = new Map<Slot, Value>();
    for (const slot of live) slots.set(slot, merger.merge(valueIn(side, slot), valueIn(other, slot)));
    return { routine: side.routine, at: side.at, slots };
  });
  if (!merger.isPossible) return undefined;
  const facts = first.facts.flatMap((fact) => {
    const twin = second.facts.find((other) => merger.agree(fact, other));
    if (!twin) return [];
    const operands = merger.mergeAll(fact.operands, twin.operands);
    return { ...fact, operands, result: merger.merge(fact.result, twin.result) };
  });
  return {
    state: { sides, facts },
    isCovered: !merger.losesKnowledge && facts.length === first.facts.length,
  };
}
