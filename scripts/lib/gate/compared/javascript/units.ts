import { Component } from "../../../languages/components/source.ts";
import {
  ancestorOf,
  type FunctionNode,
  hasNode,
  is,
  isFunction,
  type Node,
} from "../../../languages/javascript/ast.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import type { Project } from "../../../project/project.ts";
import { once } from "../../../system/collections.ts";
import type { Side } from "../../sharpness/goals.ts";
import { type Comparer, type Comparison, OTHER_CODE, type Unit, unknown } from "../comparer.ts";
import { compareFunctions } from "./compare.ts";
import {
  type Definition,
  definitionOf,
  isClass,
  memberDefinition,
  memberMeantBy,
  mentionsOf,
} from "./definitions.ts";
import { doubtAboutHelper } from "./helpers.ts";
import { doubtAboutImports } from "./imports.ts";
import { displayName } from "./names.ts";
import { type Both, declaredName, isChanged, onBoth, Pairing, SIDES, smallestChanged } from "./pairing.ts";

type Functions = Both<FunctionNode>;

function definitionWith(source: JavaScriptSource, value: FunctionNode): Definition | undefined {
  const { parent } = value;
  const id = is(value, "FunctionDeclaration")
    ? value.id
    : is(parent, "VariableDeclarator")
      ? parent.id
      : undefined;
  return id ? definitionOf(source, scopesOf(source).bindingOf(id)) : memberDefinition(parent);
}

const isOnlyCalled = (source: JavaScriptSource, definition: Definition): boolean =>
  mentionsOf(source, definition).every(
    (node) =>
      is(node.parent, "CallExpression") &&
      node.parent.callee === node &&
      ancestorOf(node, isFunction) &&
      (!is(node, "MemberExpression") || memberMeantBy(source, node)),
  );

const parametersOf = (source: JavaScriptSource, { params }: FunctionNode): string =>
  params.map((parameter) => source.textOf(parameter).split(/[:=?]/)[0]?.trim()).join();

/** Sorts the changes between two versions of a file into units. */
class Units {
  readonly #project: Project;
  readonly #sources: Both<JavaScriptSource>;
  readonly #pairing: Pairing;
  /** The changed private functions whose callers are all in sight. */
  readonly #private = new Map<Functions, Both<Definition>>();
  readonly #unknown: Unit[] = [];

  constructor(project: Project, sources: Both<JavaScriptSource>) {
    this.#project = project;
    this.#sources = sources;
    this.#pairing = new Pairing(sources);
  }

  all(): Unit[] {
    const { functions, helpers, others } = this.#pairing;
    const changed = functions.filter(isChanged).filter((pair) => !this.#joinsCallers(pair));
    const users = new Set([...helpers.values()].flatMap((helper) => this.#usersOf(helper, true)));
    const pairs = functions.flatMap((pair) =>
      users.has(pair) || changed.includes(pair) ? this.#partsToCompare(pair) : [],
    );
    for (const nodes of others) this.#addOther(nodes);
    const imports = doubtAboutImports(this.#sources);
    if (imports) this.#addUnknown(OTHER_CODE, "after", this.#sources.after.program.body[0], imports);
    const compared = pairs
      .filter((pair) => !helpers.has(this.#private.get(pair)?.after.key ?? ""))
      .map((pair) => this.#unitOf(pair));
    return [...compared, ...this.#unknown].sort((a, b) => a.line - b.line);
  }

  /** The changed functions inside one, unless it also uses a changed helper outside those. */
  #partsToCompare(pair: Functions): Functions[] {
    const parts = smallestChanged(pair);
    const isLeftOut = (side: Side, node: Node): boolean =>
      contains(pair[side], node) && !parts.some((part) => contains(part[side], node));
    const missesUse = [...this.#pairing.helpers.values()].some(({ before, after }) =>
      SIDES.some((side) =>
        mentionsOf(this.#sources[side], (after ?? before) as Definition).some((node) =>
          isLeftOut(side, node),
        ),
      ),
    );
    return missesUse ? [pair] : parts;
  }

  /** A private function whose parameters have changed means nothing without its callers. */
  #joinsCallers(pair: Functions): boolean {
    const { before, after } = onBoth((side) => {
      const definition = definitionWith(this.#sources[side], pair[side]);
      return definition?.isPrivate && isOnlyCalled(this.#sources[side], definition) ? definition : undefined;
    });
    if (!before || !after) return false;
    this.#private.set(pair, { before, after });
    const joins =
      parametersOf(this.#sources.before, pair.before) !== parametersOf(this.#sources.after, pair.after);
    if (joins) this.#pairing.helpers.set(after.key, { before, after });
    return joins;
  }

  /** The functions that name a helper. With `isFinal`, a helper that cannot be judged by them gets a unit. */
  #usersOf(helper: Partial<Both<Definition>>, isFinal = false): Functions[] {
    const { functions, helpers } = this.#pairing;
    const side = helper.after ? "after" : "before";
    const definition = helper[side] as Definition;
    let doubt = isFinal ? doubtAboutHelper(this.#project, this.#sources, helper) : undefined;
    const users = SIDES.flatMap((version) =>
      mentionsOf(this.#sources[version], definition).flatMap((node) => {
        const isInHelper = [helper, ...helpers.values()].some(
          (other) => other[version] && contains(other[version].value, node),
        );
        const user = isInHelper ? undefined : functions.find((pair) => contains(pair[version], node));
        if (!user && !isInHelper) doubt ??= "code outside any compared function uses it";
        return user ?? [];
      }),
    );
    if (doubt && isFinal) this.#addUnknown(definition.key, side, definition.value, doubt);
    return users;
  }

  #addOther(nodes: Partial<Both<Node>>): void {
    const side = nodes.after ? "after" : "before";
    const node = nodes[side] as Node;
    const owner = ancestorOf(node, isClass);
    const own = declaredName(node);
    const name =
      own && (owner || hasNode(node, isFunction))
        ? `${owner ? `${displayName(owner)}.` : ""}${own}`
        : OTHER_CODE;
    const reason =
      nodes.before && nodes.after
        ? "it changes outside any function's body"
        : nodes.after
          ? "it is new"
          : "it is gone";
    this.#addUnknown(name, side, node, name === OTHER_CODE ? "it runs when the file is loaded" : reason);
  }

  #addUnknown(name: string, side: Side, node: Node | undefined, reason: string): void {
    const line = this.#sources[side].lines.lineAt(node?.start ?? 0);
    this.#unknown.push({ name, line, compare: async () => unknown(reason) });
  }

  #compare(pair: Functions, more: readonly Both<Definition>[] = []): Promise<Comparison> {
    const changed = new Set([...this.#pairing.helpers.keys(), ...more.map(({ after }) => after.key)]);
    return compareFunctions(this.#project, this.#sources, pair, changed);
  }

  #unitOf(pair: Functions): Unit {
    const compare = async (): Promise<Comparison> => {
      const alone = await this.#compare(pair);
      return alone.verdict !== "same" && (await this.#holdsTogether(pair)) ? { verdict: "same" } : alone;
    };
    const { before, after } = pair;
    return {
      name: displayName(after),
      line: this.#sources.after.lines.lineAt(after.start),
      spans: { before, after },
      compare: once(compare),
    };
  }

  /** Work may move between a private function and its caller. Then each differs, and the two together do not. */
  async #holdsTogether(pair: Functions): Promise<boolean> {
    const involved = [...this.#private].flatMap(([own, helper]) => {
      const callers = this.#usersOf(helper);
      const isInvolved = own === pair ? callers.some(isChanged) : callers.includes(pair);
      return isInvolved ? { own, helper, callers } : [];
    });
    const entries = new Set(
      involved
        .flatMap(({ callers }) => callers)
        .filter((caller) => !involved.some(({ own }) => own === caller)),
    );
    const helpers = involved.map(({ helper }) => helper);
    for (const entry of entries) if ((await this.#compare(entry, helpers)).verdict !== "same") return false;
    return entries.size > 0;
  }
}

export const javaScriptUnits: Comparer = (project, before, after) => {
  if (!(before instanceof JavaScriptSource && after instanceof JavaScriptSource)) return [];
  const sources = { before, after };
  const whole = (reason: string): Unit[] => [
    { name: OTHER_CODE, line: 1, compare: async () => unknown(reason) },
  ];
  if (before instanceof Component) return whole("a component runs only once its framework has compiled it");
  if (SIDES.some((side) => scopesOf(sources[side]).top.isDynamic))
    return whole("the file uses `eval` or `with`");
  if (scopesOf(before).topLevel !== scopesOf(after).topLevel)
    return whole("it changes what kind of module the file is");
  return new Units(project, sources).all();
};
