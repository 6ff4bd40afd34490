import { appendTo } from "../system/collections.ts";

/** A name that may be spelled differently in two versions of a file. */
export interface Variable {
  name: string;
  /** What two variables must share to stand for each other: their kind, and how long they live. */
  role: string;
  /** Whether the program can see the name. Asked only when the two spellings differ. */
  isObservable(): boolean;
}

/**
 * Code in normal form. A statement holds the one that runs after it, so two arms that meet again share
 * a term, and `if (a) return; b()` has the same one as `if (!a) b()`.
 */
export type Term = string | Variable | Term[];

/** The ways in which control leaves a block. */
export const RETURN = "return";
export const CONTINUE = "continue";
export const FALL_THROUGH = "fall through";
export const NEVER = "never";

/**
 * How the body of a `try` or a `with` ends. What follows cannot move inside, where its errors would be
 * caught, unless it is a bare jump.
 */
export const exitBefore = (next: Term): Term => (next === RETURN || next === CONTINUE ? next : FALL_THROUGH);

type Pair<Item> = [before: Item, after: Item];

/** Pairs each variable of one version with exactly one of the other. */
class Pairing {
  readonly forward = new Map<Variable, Variable>();
  readonly #taken = new Set<Variable>();

  pair(before: Variable, after: Variable): boolean {
    const partner = this.forward.get(before);
    if (partner) return partner === after;
    if (this.#taken.has(after) || before.role !== after.role) return false;
    this.forward.set(before, after);
    this.#taken.add(after);
    return true;
  }
}

/** The variables that were renamed, when nothing else tells two terms apart. */
export function renamesBetween(before: Term, after: Term): Pair<Variable>[] | undefined {
  const pairing = new Pairing();
  const compared = new Map<Term, Term[]>();
  // A term is as deep as its function is long, so this cannot be a recursion.
  const waiting: Pair<Term>[] = [[before, after]];
  for (let pair = waiting.pop(); pair; pair = waiting.pop()) {
    const [a, b] = pair;
    if (typeof a === "string" || typeof b === "string") {
      if (a !== b) return undefined;
    } else if (!Array.isArray(a) || !Array.isArray(b)) {
      if (Array.isArray(a) || Array.isArray(b) || !pairing.pair(a, b)) return undefined;
    } else if (!compared.get(a)?.includes(b)) {
      if (a.length !== b.length) return undefined;
      appendTo(compared, a, b);
      for (let index = 0; index < a.length; index += 1)
        if (typeof a[index] !== "string" || a[index] !== b[index])
          waiting.push([a[index] as Term, b[index] as Term]);
    }
  }
  return [...pairing.forward].filter(([a, b]) => a.name !== b.name);
}
