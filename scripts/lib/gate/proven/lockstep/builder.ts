import {
  type Closure,
  ERROR_SLOT,
  giveUp,
  type Instruction,
  type Label,
  type Operand,
  type Operation,
  type Routine,
  type Slot,
} from "./code.ts";
import { booleanConstant, constant, FUNCTION, type Kinds, OBJECT, UNBOUND, type Value } from "./values.ts";

/** Inlined helpers and copied `finally` blocks can multiply a function's size. */
const MOST_INSTRUCTIONS = 20_000;

/** A construct around the code being written, which a jump or an error may leave. */
interface Frame {
  parent?: Frame;
  onError: Label;
  /** Where each of its jumps goes, by a name such as `break`. */
  exits?: Map<string, Label>;
  /** Where a `return` leaves its value. */
  result?: Slot;
  cleanUp?: () => void;
}

/** Writes the code that goes to one label or the other. */
export type Test = (yes: Label, no: Label) => void;

export const label = (): Label => ({ at: -1 });

/**
 * Writes the instructions of one function. A variable is a slot, unless a closure may see it change:
 * then the slot holds a cell, and each use of the cell is an effect.
 */
export class Builder<Variable extends object> {
  readonly #instructions: Instruction[] = [];
  readonly #slots = new Map<Variable, Slot>();
  readonly #isCell: (variable: Variable) => boolean;
  readonly #uncaught = label();
  readonly #inlining = new Set<object>();
  #frame: Frame = { onError: this.#uncaught };
  #lastSlot = ERROR_SLOT;

  constructor(isCell: (variable: Variable) => boolean) {
    this.#isCell = isCell;
  }

  finish(parameters: Slot[], captures: Variable[], result: Operand): Routine {
    this.#emit({ type: "return", operands: [result] });
    this.place(this.#uncaught);
    this.#emit({ type: "throw", operands: [ERROR_SLOT] });
    return {
      instructions: this.#instructions,
      parameters,
      captures: captures.map((one) => this.slotOf(one)),
    };
  }

  temporary(): Slot {
    this.#lastSlot += 1;
    return this.#lastSlot;
  }

  copy(from: Operand, to = this.temporary()): Slot {
    this.#emit({ type: "copy", to, operands: [from] });
    return to;
  }

  operate(operation: Operation | string, ...operands: Operand[]): Slot {
    const to = this.temporary();
    const whole = typeof operation === "string" ? { name: operation } : operation;
    this.#emit({ type: "operate", to, operands, operation: whole, onError: this.#frame.onError });
    return to;
  }

  /** Making an object is no effect, so it may happen at any time before the object is used. */
  make(shape: string, operands: Operand[]): Slot {
    const to = this.temporary();
    this.#emit({ type: "make", to, operands, shape, kinds: OBJECT });
    return to;
  }

  makeClosure(shape: string, closure: Closure, captures: Variable[], kinds: Kinds = FUNCTION): Slot {
    const to = this.temporary();
    this.#emit({
      type: "make",
      to,
      operands: captures.map((one) => this.slotOf(one)),
      shape,
      kinds,
      closure,
    });
    return to;
  }

  slotOf(variable: Variable): Slot {
    const slot = this.#slots.get(variable) ?? this.temporary();
    this.#slots.set(variable, slot);
    return slot;
  }

  declare(variable: Variable, initial: Operand = constant(UNBOUND)): void {
    this.copy(this.#isCell(variable) ? this.make("cell", [initial]) : initial, this.slotOf(variable));
  }

  read(variable: Variable): Operand {
    const slot = this.slotOf(variable);
    if (this.#isCell(variable)) return this.operate("read cell", slot);
    this.when(this.is(slot, UNBOUND), () => this.throw(this.operate("unbound variable")));
    return this.copy(slot);
  }

  write(variable: Variable, value: Operand, how = "write"): void {
    if (this.#isCell(variable)) this.operate(`${how} cell`, this.slotOf(variable), value);
    else this.copy(value, this.slotOf(variable));
  }

  place(target: Label): void {
    target.at = this.#instructions.length;
  }

  jump(target: Label): void {
    this.#emit({ type: "jump", operands: [], target });
  }

  is(operand: Operand, kinds: Kinds): Test {
    return (yes, no) => this.#emit({ type: "branch", operands: [operand], kinds, yes, no });
  }

  when(test: Test, then: () => void, otherwise?: () => void): void {
    const [yes, no, end] = [label(), label(), label()];
    test(yes, no);
    this.place(yes);
    then();
    this.jump(end);
    this.place(no);
    otherwise?.();
    this.place(end);
  }

  choose(test: Test, then: () => Operand, otherwise: () => Operand): Slot {
    const result = this.temporary();
    this.when(
      test,
      () => this.copy(then(), result),
      () => this.copy(otherwise(), result),
    );
    return result;
  }

  outcomeOf(test: Test): Slot {
    return this.choose(
      test,
      () => booleanConstant(true),
      () => booleanConstant(false),
    );
  }

  /** Each round ends in an effect, so both versions go round together, and neither spins unseen. */
  loop(round: () => void): void {
    const top = label();
    this.place(top);
    round();
    this.operate({ name: "go round" });
    this.jump(top);
  }

  /** A block that `leave` ends under any of these names. */
  block(names: string[], body: () => void): void {
    const end = label();
    this.#within({ exits: new Map(names.map((name) => [name, end])) }, body);
    this.place(end);
  }

  /** The body of a function, or of a helper that is inlined. Gives what it returns. */
  body(owner: object, fallback: Value, statements: () => void): Slot {
    if (this.#inlining.has(owner)) giveUp("a recursive helper");
    this.#inlining.add(owner);
    const [result, end] = [this.temporary(), label()];
    this.#within({ exits: new Map([["return", end]]), result }, statements);
    this.copy(fallback, result);
    this.place(end);
    this.#inlining.delete(owner);
    return result;
  }

  /** Jumps out to the nearest exit of this name, through every `finally` on the way. */
  leave(name: string, value?: Operand): void {
    const origin = this.#frame;
    while (!this.#frame.exits?.has(name)) {
      const { parent, cleanUp } = this.#frame;
      this.#frame = parent ?? giveUp(`a stray ${name}`);
      cleanUp?.();
    }
    if (value !== undefined) this.copy(value, this.#frame.result);
    this.jump(this.#frame.exits.get(name) as Label);
    this.#frame = origin;
  }

  throw(error: Operand): void {
    this.copy(error, ERROR_SLOT);
    this.jump(this.#frame.onError);
  }

  /** Runs `handle` if the body throws, and `cleanUp` if it ends in any other way. */
  try(body: () => void, handle: (error: Slot) => void, cleanUp?: () => void): void {
    const [onError, end] = [label(), label()];
    this.#within({ onError, ...(cleanUp && { cleanUp }) }, body);
    cleanUp?.();
    this.jump(end);
    this.place(onError);
    handle(this.copy(ERROR_SLOT));
    this.place(end);
  }

  finally(body: () => void, cleanUp: () => void): void {
    const rethrow = (error: Slot): void => {
      cleanUp();
      this.throw(error);
    };
    this.try(body, rethrow, cleanUp);
  }

  #within(frame: Partial<Frame>, body: () => void): void {
    const parent = this.#frame;
    this.#frame = { onError: parent.onError, ...frame, parent };
    body();
    this.#frame = parent;
  }

  #emit(instruction: Instruction): void {
    if (this.#instructions.push(instruction) > MOST_INSTRUCTIONS) giveUp("too long a function");
  }
}

export const not =
  (test: Test): Test =>
  (yes, no) =>
    test(no, yes);

/** `a ? b : c` as a test. An arm that is `true` or `false` decides at once. */
export function either<Variable extends object>(
  code: Builder<Variable>,
  first: Test,
  ...arms: [then: Test | boolean, otherwise: Test | boolean]
): Test {
  return (yes, no) => {
    const [then, otherwise] = arms.map((arm) => () => {
      if (typeof arm === "boolean") code.jump(arm ? yes : no);
      else arm(yes, no);
    });
    code.when(first, then as () => void, otherwise);
  };
}
