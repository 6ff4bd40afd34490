import { Component } from "../../../languages/components/source.ts";
import { ancestorOf, hasNode, isFunction, type Node } from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import { once } from "../../../system/collections.ts";
import type { Project } from "../../../workspace/project.ts";
import type { Side } from "../../sharpness/goals.ts";
import { type Comparer, type Comparison, OTHER_CODE, type Unit, unknown } from "../comparer.ts";
import { type Both, SIDES } from "./both.ts";
import {
  asHelper,
  definitionOfHelper,
  type Functions,
  type Helper,
  keepsParameters,
  usersOf,
} from "./callers.ts";
import { compareFunctions } from "./compare.ts";
import { isClass, mentionsOf } from "./definitions.ts";
import { doubtAboutHelper } from "./helpers.ts";
import { doubtAboutImports } from "./imports.ts";
import { displayName } from "./names.ts";
import { declaredName, isChanged, Pairing, smallestChanged } from "./pairing.ts";

const unknownUnit = (name: string, line: number, reason: string): Unit => ({
  name,
  line,
  compare: async () => unknown(reason),
});

/** Sorts the changes between two versions of a file into units. */
class Units {
  readonly #project: Project;
  readonly #sources: Both<JavaScriptSource>;
  readonly #pairing: Pairing;
  /** The helpers that have no unit of their own, and run with their users. */
  readonly #inlined: Helper[];
  /** The changed private functions that do have one. */
  readonly #separate = new Map<Functions, Helper>();
  readonly #changed = new Set<Functions>();

  constructor(project: Project, sources: Both<JavaScriptSource>) {
    this.#project = project;
    this.#sources = sources;
    this.#pairing = new Pairing(sources);
    this.#inlined = [...this.#pairing.helpers.values()];
    for (const pair of this.#pairing.functions.filter(isChanged)) {
      const helper = asHelper(sources, pair);
      // A function whose parameters have changed means nothing without its callers.
      if (helper && !keepsParameters(pair)) this.#inlined.push(helper);
      else this.#changed.add(pair);
      if (helper && keepsParameters(pair)) this.#separate.set(pair, helper);
    }
  }

  all(): Unit[] {
    const users = this.#inlined.flatMap((helper) => [...this.#usersOf(helper, []).users]);
    const pairs = [...new Set([...this.#changed, ...users])].flatMap((pair) => this.#partsToCompare(pair));
    const imports = doubtAboutImports(this.#sources);
    return [
      ...pairs.map((pair) => this.#unitOf(pair)),
      ...this.#inlined.flatMap((helper) => this.#unitOfDoubt(helper) ?? []),
      ...this.#pairing.others.map((nodes) => this.#unitOfOther(nodes)),
      ...(imports ? [unknownUnit(OTHER_CODE, 1, imports)] : []),
    ].sort((a, b) => a.line - b.line);
  }

  #usersOf(helper: Helper, alsoInlined: readonly Helper[]) {
    return usersOf(helper, [...this.#inlined, ...alsoInlined], this.#pairing.functions, this.#sources);
  }

  #lineOf(side: Side, node: Node): number {
    return this.#sources[side].lines.lineAt(node.start);
  }

  /** The changed functions inside one, unless it also uses a changed helper outside those. */
  #partsToCompare(pair: Functions): Functions[] {
    const parts = smallestChanged(pair);
    const isLeftOut = (side: Side, node: Node): boolean =>
      contains(pair[side], node) && !parts.some((part) => contains(part[side], node));
    const missesUse = this.#inlined.some((helper) =>
      SIDES.some((side) =>
        mentionsOf(this.#sources[side], definitionOfHelper(helper)).some((node) => isLeftOut(side, node)),
      ),
    );
    return missesUse ? [pair] : parts;
  }

  /** A unit for a helper that its users do not settle. */
  #unitOfDoubt(helper: Helper): Unit | undefined {
    const { users, isUsedOutside } = this.#usersOf(helper, []);
    const doubt =
      (isUsedOutside && "code outside any compared function uses it") ||
      (users.size === 0 && "no function uses it, so there is nothing to run it with") ||
      doubtAboutHelper(this.#project, this.#sources, helper);
    const { key, value } = definitionOfHelper(helper);
    return doubt
      ? unknownUnit(key, this.#lineOf(helper.after ? "after" : "before", value), doubt)
      : undefined;
  }

  #unitOfOther(nodes: Partial<Both<Node>>): Unit {
    const side = nodes.after ? "after" : "before";
    const node = nodes[side] as Node;
    const line = this.#lineOf(side, node);
    const owner = ancestorOf(node, isClass);
    const name = declaredName(node);
    if (!name || !(owner || hasNode(node, isFunction)))
      return unknownUnit(OTHER_CODE, line, "it runs when the file is loaded");
    const reason =
      nodes.before && nodes.after
        ? "it changes outside any function's body"
        : `it is ${nodes.after ? "new" : "gone"}`;
    return unknownUnit(owner ? `${displayName(owner)}.${name}` : name, line, reason);
  }

  #compare(pair: Functions, alsoInlined: readonly Helper[]): Promise<Comparison> {
    const keys = [...this.#inlined, ...alsoInlined].map((helper) => definitionOfHelper(helper).key);
    return compareFunctions(this.#project, this.#sources, pair, new Set(keys));
  }

  #unitOf(pair: Functions): Unit {
    const compare = async (): Promise<Comparison> => {
      const alone = await this.#compare(pair, []);
      return alone.verdict !== "same" && (await this.#holdsTogether(pair)) ? { verdict: "same" } : alone;
    };
    return {
      name: displayName(pair.after),
      line: this.#lineOf("after", pair.after),
      spans: pair,
      compare: once(compare),
    };
  }

  /** Work may move between a private function and its caller. Then each differs, and the two together do not. */
  async #holdsTogether(pair: Functions): Promise<boolean> {
    const involved = [...this.#separate].flatMap(([own, helper]) => {
      const { users } = this.#usersOf(helper, []);
      return (own === pair ? [...users].some(isChanged) : users.has(pair)) ? helper : [];
    });
    const entries = new Set(involved.flatMap((helper) => [...this.#usersOf(helper, involved).users]));
    for (const entry of entries) if ((await this.#compare(entry, involved)).verdict !== "same") return false;
    return entries.size > 0;
  }
}

export const javaScriptUnits: Comparer = (project, before, after) => {
  if (!(before instanceof JavaScriptSource && after instanceof JavaScriptSource)) return [];
  const sources = { before, after };
  const whole = (reason: string): Unit[] => [unknownUnit(OTHER_CODE, 1, reason)];
  if (before instanceof Component) return whole("a component runs only once its framework has compiled it");
  if (SIDES.some((side) => scopesOf(sources[side]).top.isDynamic))
    return whole("the file uses `eval` or `with`");
  if (scopesOf(before).topLevel !== scopesOf(after).topLevel)
    return whole("it changes what kind of module the file is");
  return new Units(project, sources).all();
};
