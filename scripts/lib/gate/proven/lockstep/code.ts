import type { Kinds, Value } from "./values.ts";

/** The number of a variable or a temporary. */
export type Slot = number;
export type Operand = Slot | Value;

/** Where a handler finds what was thrown. */
export const ERROR_SLOT: Slot = 0;

export interface Label {
  at: number;
}

/** Unless it says otherwise, an operation is an effect: it may run any code, throw, and give any value. */
export interface Operation {
  name: string;
  gives?: Kinds | ((operands: Value[]) => Kinds);
  /** With operands of only these kinds it is no effect, and its result depends on them alone. */
  pureOn?: Kinds;
  /** The result, for operands that settle it with no effect. */
  fold?: (operands: Value[], facts: readonly Fact[]) => Value | undefined;
  /** It is an effect only the first time, and then gives the same answer for the same operands. */
  isRemembered?: boolean;
}

/** What a pure operation, or a remembered one, gave. */
export interface Fact {
  operation: Operation;
  operands: Value[];
  result: Value;
}

export type Instruction =
  | { type: "copy"; to: Slot; operands: [Operand] }
  | { type: "make"; to: Slot; operands: Operand[]; shape: string; kinds: Kinds; closure?: Closure }
  | { type: "operate"; to: Slot; operands: Operand[]; operation: Operation; onError: Label }
  | { type: "branch"; operands: [Operand]; kinds: Kinds; yes: Label; no: Label }
  | { type: "jump"; operands: []; target: Label }
  | { type: "return" | "throw"; operands: [Operand] };

/** A function of either language, as a list of instructions. */
export interface Routine {
  instructions: Instruction[];
  parameters: Slot[];
  /** Where the parts of its closure go. */
  captures: Slot[];
}

/** The code of a function inside another. */
export interface Closure {
  /** Closures with one text and the same parts behave alike. Undefined if it uses an inlined helper. */
  text: string | undefined;
  routine(): Routine;
}

/** Thrown for code that is too large, or whose meaning the instructions cannot give exactly. */
export class Unprovable extends Error {}

export function giveUp(reason: string): never {
  throw new Unprovable(reason);
}
