import { giveUp, type Instruction, type Routine, Unprovable } from "./code.ts";
import { afterEffect, called } from "./effects.ts";
import { narrowed, runQuietly } from "./machine.ts";
import { type Merged, merge, nextOf, operandsOf, type State } from "./state.ts";

/** How many states are kept apart at one pair of instructions. Further ones are merged, which ends every loop. */
const MOST_STATES_APART = 8;
/** For all the functions of one edit, counted in values visited. It is about a second's work. */
const MOST_WORK = 3_000_000;

const sizeOf = ({ sides, facts }: State): number =>
  10 + sides[0].slots.size + sides[1].slots.size + facts.length;

const progressOf = ({ sides }: State): number => sides[0].at + sides[1].at;

/** Runs two versions of a function side by side on unknown values, down every path. */
export class Lockstep {
  readonly #seen = new Map<Instruction, Map<Instruction, State[]>>();
  #work = 0;

  /** Whether both do the same effects, on the same values and in the same order, and end alike. */
  agree(before: () => Routine, after: () => Routine): boolean {
    this.#seen.clear();
    try {
      const waiting = [called([before(), []], [after(), []], [])];
      for (let state = waiting.pop(); state; state = waiting.pop()) {
        const following = this.#step(state);
        if (!following) return false;
        waiting.push(...following);
        // Paths that meet are merged soonest if the one that is furthest behind goes first.
        waiting.sort((a, b) => progressOf(b) - progressOf(a));
      }
      return true;
    } catch (error) {
      if (error instanceof Unprovable) return false;
      throw error;
    }
  }

  #step(arrived: State): State[] | undefined {
    for (const side of arrived.sides) runQuietly(side, arrived.facts);
    const state = this.#unlessCovered(arrived);
    if (!state) return [];
    for (const side of state.sides) {
      const [instruction, [value]] = [nextOf(side), operandsOf(side)];
      if (instruction.type === "branch" && value)
        return [instruction.kinds, ~instruction.kinds].map((kinds) => narrowed(state, value, kinds));
    }
    return afterEffect(state);
  }

  /** The state to go on with, or undefined if an earlier one at the same instructions stands for it. */
  #unlessCovered(state: State): State | undefined {
    const earlier = this.#statesAt(nextOf(state.sides[0]), nextOf(state.sides[1]));
    this.#work += sizeOf(state) * (earlier.length + 2);
    if (this.#work > MOST_WORK) giveUp("too many paths");
    const merges = earlier.map((other) => merge(other, state));
    if (merges.some((merged) => merged?.isCovered)) return undefined;
    const last = earlier.length < MOST_STATES_APART ? -1 : merges.findLastIndex(Boolean);
    if (last >= 0) earlier.splice(last, 1);
    // Merging a state with itself drops what can no longer be read.
    const { state: kept } = merges[last] ?? (merge(state, state) as Merged);
    earlier.push(kept);
    return kept;
  }

  #statesAt(before: Instruction, after: Instruction): State[] {
    const row = this.#seen.get(before) ?? new Map<Instruction, State[]>();
    const states = row.get(after) ?? [];
    this.#seen.set(before, row.set(after, states));
    return states;
  }
}
