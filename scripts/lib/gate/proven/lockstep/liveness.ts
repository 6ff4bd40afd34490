import { appendTo, memoize } from "../../../system/collections.ts";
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
  const live = instructions.map((): Slot[] => []);
  const predecessors = instructions.map((): { at: number; written: Slot | undefined }[] => []);
  const readers = new Map<Slot, number[]>();
  for (const [at, instruction] of instructions.entries()) {
    for (const [next, written] of successorsOf(instruction, at)) predecessors[next]?.push({ at, written });
    for (const operand of instruction.operands)
      if (typeof operand === "number") appendTo(readers, operand, at);
  }
  // One slot at a time, so an instruction that already has it has it last.
  for (const [slot, waiting] of readers) {
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      const slots = live[at] as Slot[];
      if (slots[slots.length - 1] === slot) continue;
      slots.push(slot);
      for (const earlier of predecessors[at] ?? []) if (earlier.written !== slot) waiting.push(earlier.at);
    }
  }
  return live;
});
