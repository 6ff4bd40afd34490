import { contains, type Span } from "../../../languages/text.ts";
import { groupBy } from "../../../system/collections.ts";
import type { Routine } from "./code.ts";
import { Lockstep } from "./search.ts";

/** A private function, method or constant that can be inlined at every use, and then left out. */
export interface Helper<Node> {
  name: string;
  /** The statement or member that defines it. */
  statement: Node;
  /** The function, or the constant's value. */
  definition: Node;
  uses: Node[];
  /** Whether nothing but those uses can reach it. This may search the repository, so it is asked last. */
  isPrivate(): boolean;
}

type Part<Node> = Node | string;

/** One version of a file, with some of its helpers chosen for inlining. */
export interface Inlined<Node> {
  /** What must be the same in both versions of a function besides its code. Undefined for any other node. */
  headerOf(node: Node): Part<Node>[] | undefined;
  routineOf(node: Node): Routine;
}

export interface Version<Node> {
  text: string;
  root: Node;
  helpers: Helper<Node>[];
  /** Whether anything in the file, helper or not, is declared with this name. */
  declares?(name: string): boolean;
  /** All that tells a node from another, in order. */
  partsOf(node: Node): Part<Node>[];
  inlining(helpers: Helper<Node>[]): Inlined<Node>;
}

/** A version as the comparison sees it: without the helpers that are inlined. */
class View<Node extends Span> {
  readonly version: Version<Node>;
  readonly inlined: Inlined<Node>;
  readonly #statements: Set<Part<Node>>;
  readonly #uses: Node[];

  constructor(version: Version<Node>, helpers: Helper<Node>[]) {
    this.version = version;
    this.inlined = version.inlining(helpers);
    this.#statements = new Set(helpers.map(({ statement }) => statement));
    this.#uses = helpers.flatMap(({ uses }) => uses);
  }

  /** Undefined where the text does not tell all, because it uses a helper. */
  textOf(node: Node): string | undefined {
    const usesHelper = this.#uses.some((use) => contains(node, use));
    return usesHelper ? undefined : this.version.text.slice(node.start, node.end);
  }

  partsOf(node: Node): Part<Node>[] | undefined {
    if (this.#uses.includes(node)) return undefined;
    return this.version.partsOf(node).filter((part) => !this.#statements.has(part));
  }
}

function treesAgree<Node extends Span>(before: View<Node>, after: View<Node>, lockstep: Lockstep): boolean {
  const partsAgree = (old: Part<Node>[] | undefined, current: Part<Node>[] | undefined): boolean =>
    old !== undefined &&
    old.length === current?.length &&
    old.every((part, index) => agree(part, current[index] as Part<Node>));

  function agree(a: Part<Node>, b: Part<Node>): boolean {
    if (typeof a === "string" || typeof b === "string") return a === b;
    const text = before.textOf(a);
    if (text !== undefined && text === after.textOf(b)) return true;
    // The smallest function around a change is tried first, and then each one around that.
    if (partsAgree(before.partsOf(a), after.partsOf(b))) return true;
    return (
      partsAgree(before.inlined.headerOf(a), after.inlined.headerOf(b)) &&
      lockstep.agree(
        () => before.inlined.routineOf(a),
        () => after.inlined.routineOf(b),
      )
    );
  }
  return agree(before.version.root, after.version.root);
}

/** Whether the edit changed the helpers of one name, given their summaries in each version. */
type Changed = (own: string[], other: string[], isDeclaredInOther: boolean) => boolean;

const ATTEMPTS: Changed[] = [
  (own, other, isDeclaredInOther) => own.length !== other.length && !isDeclaredInOther,
  (own, other) => own.length !== other.length,
  (own, other) => own.join() !== other.join(),
];

/** For each helper of a name, its code and how often it is used. */
function summariesOf<Node extends Span>({ helpers, text }: Version<Node>): (name: string) => string[] {
  const byName = groupBy(helpers, ({ name }) => name);
  return (name) =>
    (byName.get(name) ?? []).map(
      ({ statement, uses }) => `${uses.length} ${text.slice(statement.start, statement.end)}`,
    );
}

function helpersToInline<Node extends Span>(
  own: Version<Node>,
  other: Version<Node>,
  isChanged: Changed,
): Helper<Node>[] {
  const [here, there] = [summariesOf(own), summariesOf(other)];
  const textIn = ({ text }: Version<Node>, { statement }: Helper<Node>): string =>
    text.slice(statement.start, statement.end);
  // Leaving out a helper that has no use would prove any change inside it.
  const isEditedUnused = (helper: Helper<Node>): boolean => {
    const twins = helper.uses.length === 0 ? other.helpers.filter(({ name }) => name === helper.name) : [];
    return twins.length > 0 && twins.every((twin) => textIn(other, twin) !== textIn(own, helper));
  };
  return own.helpers.filter(
    (helper) =>
      isChanged(here(helper.name), there(helper.name), other.declares?.(helper.name) ?? false) &&
      !isEditedUnused(helper) &&
      helper.isPrivate(),
  );
}

/**
 * Whether two versions of a file are the same but for functions that agree in lockstep. It first inlines the
 * helpers that came or went, then those that only one version can inline, and then also those whose code
 * or number of uses changed.
 */
export function versionsAgree<Node extends Span>(before: Version<Node>, after: Version<Node>): boolean {
  const lockstep = new Lockstep();
  let inlinedSoFar = -1;
  return ATTEMPTS.some((isChanged) => {
    const [old, current] = [
      helpersToInline(before, after, isChanged),
      helpersToInline(after, before, isChanged),
    ];
    if (old.length + current.length === inlinedSoFar) return false;
    inlinedSoFar = old.length + current.length;
    return treesAgree(new View(before, old), new View(after, current), lockstep);
  });
}
