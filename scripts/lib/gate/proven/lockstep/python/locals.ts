import { descendants, is, type Node, statementOf } from "../../../../languages/python/ast.ts";
import { runsAtOnce } from "../../../../languages/python/closures.ts";
import { fingerprintOf } from "../../../../languages/python/fingerprint.ts";
import { isLoop } from "../../../../languages/python/flow.ts";
import { isNamedInData, mayBeQueried } from "../../../../languages/python/queries.ts";
import {
  type Binding,
  type Occurrence,
  type Scope,
  type Site,
  scopesOf,
} from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { contains } from "../../../../languages/text.ts";
import { memoize } from "../../../../system/collections.ts";
import type { Helper } from "../files.ts";
import { type LifetimeNames, mayKeepAlive } from "./lifetimes.ts";
import { outerKeyOf } from "./outer-names.ts";

export const COMPREHENSIONS = ["list_comprehension", "set_comprehension", "dictionary_comprehension"];
const SETS_ONCE = ["assignment", "annotation", "augmented", "unpacking", "import", "function"];

/** The variables of one function under proof, of the closures in it, and of the helpers that it inlines. */
export class Locals {
  readonly source: PythonSource;
  readonly #root: Node;
  readonly #helpers: Helper<Node>[];
  readonly #lifetimeNames: LifetimeNames;

  constructor(source: PythonSource, root: Node, helpers: Helper<Node>[], lifetimeNames: LifetimeNames) {
    this.source = source;
    this.#root = root;
    this.#helpers = helpers;
    this.#lifetimeNames = lifetimeNames;
  }

  helperUsedAt(node: Node | undefined): Node | undefined {
    return node && this.#helpers.find(({ uses }) => uses.includes(node))?.definition;
  }

  isInlined(statement: Node): boolean {
    return this.#helpers.some((helper) => helper.statement === statement);
  }

  /** The inlined helpers that some code runs, itself or through one another. */
  helpersCalledIn(node: Node): Node[] {
    const reached = new Set([node]);
    for (const caller of reached)
      for (const { uses, definition } of this.#helpers)
        if (uses.some((use) => contains(caller, use))) reached.add(definition);
    return [...reached].slice(1);
  }

  /** The local variable that an identifier means. */
  at(identifier: Node): Binding | undefined {
    const binding = scopesOf(this.source).bindingOf(identifier);
    if (!binding || binding.scope.kind === "module") return undefined;
    return contains(this.#root, binding.scope.node) || this.#isInHelper(binding) ? binding : undefined;
  }

  isHelperParameter(binding: Binding): boolean {
    return (
      binding.sites[0]?.kind === "parameter" &&
      this.#helpers.some(({ definition }) => definition === binding.scope.node)
    );
  }

  /** The places that may set a variable after a closure has captured it. */
  readonly #lateSitesOf = memoize(({ scope, sites, references }: Binding): Site[] => {
    const captures = [
      ...sites.filter((site) => this.#isInClosure(site, scope, true)),
      ...references.filter((use) => this.#isInClosure(use, scope, false)),
    ];
    return sites.filter((site) =>
      captures.some(({ identifier }) => this.#mayFollow(site, identifier, scope)),
    );
  });

  /** Whether a closure can see a variable change, or see it before it is set. */
  readonly isCell = (binding: Binding): boolean => this.#lateSitesOf(binding).length > 0;

  isSetBeforeCapture(binding: Binding, target: Node): boolean {
    return !this.#lateSitesOf(binding).some(({ identifier }) => identifier === target);
  }

  /**
   * Undefined unless setting a variable can matter to more than the code that reads it: a query may name it,
   * or it may keep an object alive. Such a variable must keep its name and its place.
   */
  readonly exposureOf = memoize((binding: Binding): string | undefined => {
    const isInString = isNamedInData(this.source, binding);
    const isExposed =
      mayBeQueried(this.source, binding) || mayKeepAlive(this.source, binding, this.#lifetimeNames);
    return isExposed ? `${binding.name} ${isInString} ${this.#isInHelper(binding)}` : undefined;
  });

  /** The variables from outside a closure that it uses, in the order of their first use. */
  readonly capturesOf = memoize((closure: Node): Binding[] => {
    const scopes = scopesOf(this.source);
    const bodies = [closure, ...this.helpersCalledIn(closure)];
    const usedIn = (body: Node, callers: Node[]): Binding[] =>
      descendants(body, "identifier")
        .filter((identifier) => contains(body, scopes.around(identifier).node))
        .flatMap((identifier) => {
          const helper = this.helperUsedAt(identifier);
          if (!helper) return this.at(identifier) ?? [];
          return callers.includes(helper) ? [] : usedIn(helper, [...callers, helper]);
        });
    return [...new Set(usedIn(closure, []))].filter(
      ({ scope }) => !bodies.some((body) => contains(body, scope.node)),
    );
  });

  /** A closure's code, with what each name in it means. Undefined if it uses an inlined helper. */
  textOf(closure: Node): string | undefined {
    const isInvolved = ({ statement, uses }: Helper<Node>): boolean =>
      [statement, ...uses].some((node) => contains(closure, node));
    if (this.#helpers.some(isInvolved)) return undefined;
    const meanings = descendants(closure, "identifier").map((name) =>
      this.at(name) ? "local" : outerKeyOf(this.source, name),
    );
    return `${fingerprintOf(closure, this.source.text)} ${meanings}`;
  }

  #isInHelper({ scope }: Binding): boolean {
    return this.#helpers.some(({ definition }) => contains(definition, scope.node));
  }

  /** Whether a variable may be set after a closure has captured it. */
  #mayFollow({ kind, identifier, scope }: Site, capture: Node, home: Scope): boolean {
    if (kind === "parameter") return false;
    if (scope !== home || !SETS_ONCE.includes(kind) || statementOf(identifier).end > capture.start)
      return true;
    for (let loop = identifier.parent; loop && loop !== home.node; loop = loop.parent)
      if (isLoop(loop) && contains(loop, capture)) return true;
    return false;
  }

  /** Comprehensions and inlined helpers run in place. So, as far as reading goes, does a closure that runs at once. */
  #isInClosure(use: Occurrence, home: Scope, writes: boolean): boolean {
    const isAtHome = (call: Node): boolean => scopesOf(this.source).around(call) === home;
    const runsInPlace = ({ node }: Scope): boolean =>
      is(node, ...COMPREHENSIONS) ||
      (!writes && runsAtOnce(this.source, node)) ||
      this.#helpers.some(({ definition, uses }) => definition === node && uses.every(isAtHome));
    let scope: Scope | undefined = use.scope;
    while (scope && scope !== home && runsInPlace(scope)) scope = scope.parent;
    return scope !== home;
  }
}
