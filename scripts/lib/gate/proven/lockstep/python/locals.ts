import { ancestor, descendants, is, type Node } from "../../../../languages/python/ast.ts";
import { fingerprintOf } from "../../../../languages/python/fingerprint.ts";

import { type Binding, type Occurrence, type Scope, scopesOf } from "../../../../languages/python/scopes.ts";
import type { PythonSource } from "../../../../languages/python/source.ts";
import { contains } from "../../../../languages/text.ts";
import { memoize } from "../../../../system/collections.ts";
import type { Helper } from "../files.ts";
import { isNamedInData, mayBeQueried, mayKeepAlive } from "./exposure.ts";
import { outerKeyOf } from "./outer-names.ts";

export const COMPREHENSIONS = ["list_comprehension", "set_comprehension", "dictionary_comprehension"];

/** The variables of one function under proof, of the closures in it, and of the helpers that it inlines. */
export class Locals {
  readonly source: PythonSource;
  readonly #root: Node;
  readonly #helpers: Helper<Node>[];

  constructor(source: PythonSource, root: Node, helpers: Helper<Node>[]) {
    this.source = source;
    this.#root = root;
    this.#helpers = helpers;
  }

  helperUsedAt(node: Node | undefined): Node | undefined {
    return node && this.#helpers.find(({ uses }) => uses.includes(node))?.definition;
  }

  /** The local variable that an identifier means. */
  at(identifier: Node): Binding | undefined {
    const binding = scopesOf(this.source).bindingOf(identifier);
    if (!binding || binding.scope.kind === "module") return undefined;
    return contains(this.#root, binding.scope.node) || this.#isInHelper(binding) ? binding : undefined;
  }

  /** Whether a closure can see a variable change, or see it before it is set. */
  readonly isCell = memoize(({ scope, sites, references }: Binding): boolean => {
    const captured = [...sites, ...references].filter((use) => this.#isInClosure(use, scope));
    const [site, other] = sites;
    if (captured.length === 0 || !site) return false;
    if (other || captured.includes(site)) return true;
    if (site.kind === "parameter") return false;
    const loop = ancestor(site.identifier, "for_statement", "while_statement", "for_in_clause");
    const isOnce = ["assignment", "unpacking"].includes(site.kind) && !(loop && contains(scope.node, loop));
    const end = ancestor(site.identifier, "expression_statement")?.end ?? Infinity;
    return !isOnce || captured.some(({ identifier }) => identifier.start < end);
  });

  /**
   * Undefined unless setting a variable can matter to more than the code that reads it: a query may name it,
   * or it may keep an object alive. Such a variable must keep its name and its place.
   */
  readonly exposureOf = memoize((binding: Binding): string | undefined => {
    const isInString = isNamedInData(this.source, binding);
    const isExposed = mayBeQueried(this.source, binding) || mayKeepAlive(this.source, binding);
    return isExposed ? `${binding.name} ${isInString} ${this.#isInHelper(binding)}` : undefined;
  });

  /** The variables from outside a closure that it uses, in the order of their first use. */
  readonly capturesOf = memoize((closure: Node): Binding[] => {
    const scopes = scopesOf(this.source);
    const isInside = (identifier: Node): boolean => contains(closure, scopes.around(identifier).node);
    const used = descendants(closure, "identifier")
      .filter(isInside)
      .flatMap((identifier) => this.at(identifier) ?? []);
    return [...new Set(used)].filter(({ scope }) => !contains(closure, scope.node));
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

  /** A comprehension, unlike a generator expression, runs in place. */
  #isInClosure(use: Occurrence, home: Scope): boolean {
    let scope: Scope | undefined = use.scope;
    while (scope && scope !== home && is(scope.node, ...COMPREHENSIONS)) scope = scope.parent;
    return scope !== home;
  }
}
