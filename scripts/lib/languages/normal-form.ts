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

/** Each variable's counterpart, when nothing but their names tells two terms apart. */
function counterpartsIn(before: Term, after: Term): Map<Variable, Variable> | undefined {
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
  return pairing.forward;
}

const renamesAmong = (counterparts: Map<Variable, Variable>): Pair<Variable>[] =>
  [...counterparts].filter(([a, b]) => a.name !== b.name);

/** The variables that were renamed, when nothing else tells two terms apart. */
export function renamesBetween(before: Term, after: Term): Pair<Variable>[] | undefined {
  const counterparts = counterpartsIn(before, after);
  return counterparts && renamesAmong(counterparts);
}

/** The names that one definition takes from outside itself. Each is a variable, so it can pair with another name. */
export class FreeNames<Use> {
  readonly #variables = new Map<string, Variable>();
  readonly uses = new Map<Variable, Use[]>();

  variableFor(name: string): Variable {
    const variable = this.#variables.get(name) ?? { name, role: "free", isObservable: () => false };
    this.#variables.set(name, variable);
    return variable;
  }

  add(name: string, use: Use): void {
    appendTo(this.uses, this.variableFor(name), use);
  }
}

/** The normal form of one top-level definition. */
export interface DefinitionForm<Use> {
  term: Term;
  free: FreeNames<Use>;
}

/**
 * Undefined when two definitions differ. Otherwise they act alike if their free names do, and this gives each use of
 * such a name in the first, with a use of its counterpart in the second. A name in dead code has no counterpart.
 */
export function freeNamesToCompare<Use>(
  own: DefinitionForm<Use> | undefined,
  other: DefinitionForm<Use> | undefined,
): [use: Use, counterpart: Use | undefined][] | undefined {
  const counterparts = own && other && counterpartsIn(own.term, other.term);
  if (!counterparts) return undefined;
  if (renamesAmong(counterparts).some((pair) => pair.some((variable) => variable.isObservable())))
    return undefined;
  return [...own.free.uses].flatMap(([variable, uses]) => {
    const partner = counterparts.get(variable);
    const counterpart = partner && other.free.uses.get(partner)?.[0];
    return uses.map((use): [Use, Use | undefined] => [use, counterpart]);
  });
}
