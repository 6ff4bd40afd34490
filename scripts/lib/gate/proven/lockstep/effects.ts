import { type Closure, ERROR_SLOT, type Fact, type Routine } from "./code.ts";
import { resultOf } from "./machine.ts";
import { copyOf, nextOf, operandsOf, replacer, type Side, type State } from "./state.ts";
import { ANY, areSame, type Fresh, type Value } from "./values.ts";

/** A function about to be called, with the values that it has captured. */
type Start = [routine: Routine, captured: Value[]];

/** Both functions at their first instruction, with the same unknown arguments. */
export function called(before: Start, after: Start, facts: Fact[]): State {
  const values = [...before[0].parameters, ...after[0].parameters].map((): Value => ({ kinds: ANY }));
  const sideOf = ([routine, captured]: Start): Side => ({
    routine,
    at: 0,
    slots: new Map([
      ...routine.parameters.map((slot, index) => [slot, values[index] as Value] as const),
      ...routine.captures.map((slot, index) => [slot, captured[index] as Value] as const),
    ]),
  });
  return { sides: [sideOf(before), sideOf(after)], facts };
}

/** Pairs the fresh objects that the two versions hand to one effect. From then on each pair is one unknown. */
class Handover {
  readonly shared = new Map<Value, Value>();
  /** The closures whose code differs, and so needs a proof of its own. */
  readonly closures: [Fresh, Fresh][] = [];

  matchAll(values: Value[], others: Value[]): boolean {
    return (
      values.length === others.length &&
      values.every((value, index) => this.#match(value, others[index] as Value))
    );
  }

  #match(a: Value, b: Value): boolean {
    if (!a.fresh || !b.fresh) return areSame(a, b);
    if (this.shared.has(a) || this.shared.has(b)) return this.shared.get(a) === this.shared.get(b);
    if (a.fresh.shape !== b.fresh.shape) return false;
    const shared = { kinds: a.kinds };
    this.shared.set(a, shared).set(b, shared);
    const [one, other] = [a.fresh.closure, b.fresh.closure];
    if (!one || (one.text !== undefined && one.text === other?.text))
      return this.matchAll(a.fresh.parts, b.fresh.parts);
    this.closures.push([a.fresh, b.fresh]);
    const freshIn = ({ parts }: Fresh): Value[] => parts.filter(({ fresh }) => fresh);
    return this.matchAll(freshIn(a.fresh), freshIn(b.fresh));
  }
}

function nameOfNext(side: Side): string {
  const instruction = nextOf(side);
  return instruction.type === "operate" ? `do ${instruction.operation.name}` : instruction.type;
}

/** The states after an effect has given a value, and after it has thrown. */
function outcomesOf(state: State): State[] {
  const instruction = nextOf(state.sides[0]);
  if (instruction.type !== "operate") return [];
  const { operation } = instruction;
  const operands = operandsOf(state.sides[0]);
  const [gave, threw] = [copyOf(state), copyOf(state)];
  const [result, error] = [resultOf(operation, operands), { kinds: ANY }];
  if (operation.isRemembered) gave.facts.push({ operation, operands, result });
  for (const index of [0, 1] as const) {
    const { to, onError } = nextOf(state.sides[index]) as typeof instruction;
    gave.sides[index].slots.set(to, result);
    gave.sides[index].at += 1;
    threw.sides[index].slots.set(ERROR_SLOT, error);
    threw.sides[index].at = onError.at;
  }
  return [gave, threw];
}

/** What remains to be proven once both versions have done their next effect. Undefined if the two differ. */
export function afterEffect(state: State): State[] | undefined {
  const [before, after] = state.sides;
  const handover = new Handover();
  if (nameOfNext(before) !== nameOfNext(after) || !handover.matchAll(operandsOf(before), operandsOf(after)))
    return undefined;
  const replace = replacer(handover.shared);
  const startOf = ({ closure, parts }: Fresh): Start => [(closure as Closure).routine(), parts.map(replace)];

  const calls = handover.closures.map(([one, other]) =>
    called(startOf(one), startOf(other), [...state.facts]),
  );
  return [...calls, ...outcomesOf(handover.shared.size > 0 ? copyOf(state, replace) : state)];
}
