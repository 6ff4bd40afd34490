import { type FunctionNode, is, isFunction, type Node } from "../../../languages/javascript/ast.ts";
import type { Binding } from "../../../languages/javascript/bindings.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import { type Both, onBoth, otherSide, SIDES } from "./both.ts";
import { type Definition, definitionOf, memberMeantBy } from "./definitions.ts";
import { BUILT_INS, isSelfContained } from "./purity.ts";

const MOST_HELPERS = 60;

/** A function with the helpers and constants that run along with it. All else that it names is an input. */
export class Slice {
  readonly source: JavaScriptSource;
  readonly unit: FunctionNode;
  /** By key. */
  readonly helpers = new Map<string, Definition>();
  readonly inputs = new Map<string, Binding | undefined>();
  /** How often each definition is named, whether it runs or not. */
  readonly mentions = new Map<string, { definition: Definition; count: number }>();
  /** Why it cannot be run apart from its file. */
  obstacle: string | undefined;
  readonly #meanings = new Map<string, Binding | undefined>();

  constructor(source: JavaScriptSource, unit: FunctionNode, runs: (definition: Definition) => boolean) {
    this.source = source;
    this.unit = unit;
    const waiting: Node[] = [unit];
    const mention = (definition: Definition | undefined): boolean => {
      if (!definition) return false;
      const { key, value } = definition;
      this.mentions.set(key, { definition, count: (this.mentions.get(key)?.count ?? 0) + 1 });
      if (this.helpers.has(key)) return true;
      if (value === unit || contains(value, unit) || !runs(definition)) return false;
      this.helpers.set(key, definition);
      waiting.push(value);
      return true;
    };
    for (const node of waiting) {
      if (waiting.length > MOST_HELPERS) this.obstacle = "it depends on too much other code";
      if (this.obstacle) break;
      for (const { identifier, binding, isType } of scopesOf(source).referencesIn(node)) {
        const { name } = identifier;
        if (isType || (binding ? contains(node, binding.identifiers[0]) : BUILT_INS.has(name))) continue;
        if (this.#meanings.has(name) && this.#meanings.get(name) !== binding)
          this.obstacle = `two variables are named \`${name}\``;
        this.#meanings.set(name, binding);
        if (!mention(definitionOf(source, binding))) this.inputs.set(name, binding);
      }
      for (const member of this.#within(node, "MemberExpression")) mention(memberMeantBy(source, member));
    }
  }

  /** All the code that runs. */
  get parts(): Node[] {
    return [this.unit, ...[...this.helpers.values()].map(({ value }) => value)];
  }

  nodes<Type extends Node["type"]>(...types: Type[]) {
    return this.parts.flatMap((part) => this.#within(part, ...types));
  }

  get loops() {
    return this.nodes(
      "ForStatement",
      "ForInStatement",
      "ForOfStatement",
      "WhileStatement",
      "DoWhileStatement",
    );
  }

  #within<Type extends Node["type"]>(part: Node, ...types: Type[]) {
    return this.source.nodes(...types).filter((node) => contains(part, node));
  }
}

/** A subclass may put another method in the place of one that is not private. */
const isFinal = ({ member, isPrivate }: Definition): boolean => !member || isPrivate || member.isStatic;

export interface Slices extends Both<Slice> {
  /** The unchanged helpers that one version leans on more than the other, with that version. */
  oneSided: Map<string, keyof Both<Slice>>;
}

/**
 * Slices both versions alike. The `changed` helpers run, as do those that are self-contained, and those that
 * one version names more often: the other may have a copy of their code.
 */
export function slicesOf(
  sources: Both<JavaScriptSource>,
  units: Both<FunctionNode>,
  changed: ReadonlySet<string>,
): Slices {
  const oneSided: Slices["oneSided"] = new Map();
  const slice = (): Both<Slice> =>
    onBoth((side) => {
      const runs = (definition: Definition): boolean =>
        changed.has(definition.key) ||
        oneSided.has(definition.key) ||
        (isFinal(definition) && isSelfContained(sources[side], definition));
      return new Slice(sources[side], units[side], runs);
    });
  const first = slice();
  for (const side of SIDES) {
    const other = first[otherSide(side)];
    for (const [key, { definition, count }] of first[side].mentions) {
      const isCode =
        isFunction(definition.value) || (first[side].helpers.has(key) && !is(definition.value, "Literal"));
      const isOneSided = count > (other.mentions.get(key)?.count ?? 0);
      const isWanted = !other.mentions.has(key) || side === "after";
      if (isOneSided && isWanted && isCode && isFinal(definition) && !changed.has(key))
        oneSided.set(key, side);
    }
  }
  return { ...(oneSided.size > 0 ? slice() : first), oneSided };
}
