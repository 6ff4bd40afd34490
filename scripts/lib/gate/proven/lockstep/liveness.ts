import { memoize } from "../../../system/collections.ts";
import { ERROR_SLOT, type Instruction, type Routine, type Slot } from "./code.ts";

/** Each instruction that may run next, with the slot that is written on the way there. */
function successorsOf(instruction: Instruction, at: number): [at: number, written?: Slot][] {
  switch (instruction.type) {
    case "copy":
    case "make":
      return [[at + 1, instruction.to]];
    case "operate":
      return [
        [at + 1, instruction.to],
        [instruction.onError.at, ERROR_SLOT],
      ];
    case "branch":
      return [[instruction.yes.at], [instruction.no.at]];
    case "jump":
      return [[instruction.target.at]];
    default:
      return [];
  }
}

/** For each instruction, the slots whose present values may still be read. */
export const liveSlots = memoize(({ instructions }: Routine): Slot[][] => {
  const live = instructions.map(() => new Set<Slot>());
  const predecessors = instructions.map((): [at: number, written: Slot | undefined][] => []);
  const waiting: [at: number, slot: Slot][] = [];
  for (const [at, instruction] of instructions.entries()) {
    for (const [next, written] of successorsOf(instruction, at)) predecessors[next]?.push([at, written]);
    for (const operand of instruction.operands) if (typeof operand === "number") waiting.push([at, operand]);
  }
  for (let use = waiting.pop(); use; use = waiting.pop()) {
    const [at, slot] = use;
    if (live[at]?.has(slot)) continue;
    live[at]?.add(slot);
    for (const [earlier, written] of predecessors[at] ?? [])
      if (written !== slot) waiting.push([earlier, slot]);
  }
  return live.map((slots) => [...slots]);
});
