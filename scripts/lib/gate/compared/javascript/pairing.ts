import { diffArrays } from "diff";
import {
  dottedName,
  type FunctionNode,
  is,
  isFunction,
  keyName,
  type Node,
  withoutTypes,
} from "../../../languages/javascript/ast.ts";
import {
  fingerprintOf,
  isPrimitive,
  primitiveText,
  significantFields,
} from "../../../languages/javascript/fingerprint.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import type { Side } from "../../sharpness/goals.ts";
import { type Both, onBoth, SIDES } from "./both.ts";
import { type Definition, definitionIn } from "./definitions.ts";

const TYPE_FIELDS = ["typeAnnotation", "typeParameters", "typeArguments", "returnType"];
const RUNS_CALLBACK =
  /^(map|flatMap|filter|find\w*|some|every|forEach|reduce\w*|sort|toSorted|from|replace\w*|then|catch|finally)$/;

export const isChanged = ({ before, after }: Both<Node>): boolean =>
  fingerprintOf(before) !== fingerprintOf(after);

/** The functions and class bodies in two nodes, paired, if all else in them is the same. */
function nestedPairs(nodes: Both<Node>, mindsTypes: boolean): Both<Node>[] | undefined {
  const pairs: Both<Node>[] = [];
  const fieldsAgree = (a: Node, b: Node): boolean => {
    const [own, other] = [a, b].map((node) => new Map(significantFields(node)));
    const keys = new Set([...(own?.keys() ?? []), ...(other?.keys() ?? [])]);
    return [...keys].every(
      (key) => (!mindsTypes && TYPE_FIELDS.includes(key)) || agree(own?.get(key), other?.get(key)),
    );
  };
  const agree = (a: unknown, b: unknown): boolean => {
    if (isPrimitive(a) || isPrimitive(b)) return primitiveText(a) === primitiveText(b);
    if (Array.isArray(a) || Array.isArray(b))
      return (
        Array.isArray(a) &&
        Array.isArray(b) &&
        a.length === b.length &&
        a.every((item, index) => agree(item, b[index]))
      );
    const [before, after] = [withoutTypes(a as Node), withoutTypes(b as Node)];
    const isHole =
      (isFunction(before) && isFunction(after)) || (is(before, "ClassBody") && is(after, "ClassBody"));
    if (isHole) pairs.push({ before, after });
    return isHole || fieldsAgree(before, after);
  };
  return fieldsAgree(nodes.before, nodes.after) ? pairs : undefined;
}

/** How many parameters a function's `length` counts. Frameworks tell handlers apart by it. */
export function lengthOf({ params }: FunctionNode): number {
  const optional = params.findIndex((parameter) => is(parameter, "AssignmentPattern", "RestElement"));
  return optional < 0 ? params.length : optional;
}

/** Such a function makes sense only with the values that the code around it hands over. */
function isPartOfExpression({ parent }: Node): boolean {
  if (is(parent, "NewExpression")) return dottedName(parent.callee) === "Promise";
  if (!is(parent, "CallExpression")) return false;
  const { callee } = parent;
  return (
    isFunction(callee) ||
    (is(callee, "MemberExpression") && RUNS_CALLBACK.test(keyName(callee.property) ?? ""))
  );
}

const headOf = (node: FunctionNode): string =>
  JSON.stringify([node.type, node.id?.name, lengthOf(node), node.params.length]);

/** The innermost functions that hold all the changes to a function, and can be run by themselves. */
export function smallestChanged(functions: Both<FunctionNode>): Both<FunctionNode>[] {
  const changed = nestedPairs(functions, false)?.filter(isChanged);
  const standsAlone = (pair: Both<Node>): pair is Both<FunctionNode> =>
    isFunction(pair.before) &&
    isFunction(pair.after) &&
    headOf(pair.before) === headOf(pair.after) &&
    !isPartOfExpression(pair.before);
  return changed?.length && changed.every(standsAlone) ? changed.flatMap(smallestChanged) : [functions];
}

const declaredBy = (node: Node): Node =>
  is(node, "ExportNamedDeclaration", "ExportDefaultDeclaration") && node.declaration
    ? node.declaration
    : node;

export function declaredName(statement: Node): string | undefined {
  const node = declaredBy(statement);
  if (is(node, "VariableDeclaration")) return dottedName(node.declarations[0]?.id);
  if (is(node, "MethodDefinition", "PropertyDefinition")) return keyName(node.key, node.computed);
  return "id" in node && node.id ? dottedName(node.id) : undefined;
}

/** Imports are compared by themselves, and types never run. */
function runs(statement: Node): boolean {
  const node = declaredBy(statement);
  if (is(node, "MethodDefinition") && is(node.value, "TSEmptyBodyFunctionExpression")) return false;
  return !is(
    node,
    "ImportDeclaration",
    "EmptyStatement",
    "TSInterfaceDeclaration",
    "TSTypeAliasDeclaration",
    "TSDeclareFunction",
  );
}

/** Two versions of a file, taken apart into what can be compared. */
export class Pairing {
  /** The outermost functions that both versions have, changed or not. */
  readonly functions: Both<FunctionNode>[] = [];
  /** The private definitions that came, went or changed other than inside a function. By key. */
  readonly helpers = new Map<string, Partial<Both<Definition>>>();
  /** Any other statement or member that came, went or changed. */
  readonly others: Partial<Both<Node>>[] = [];
  readonly #sources: Both<JavaScriptSource>;
  /** With decorators, a type can be a value. */
  readonly #mindsTypes: boolean;

  constructor(sources: Both<JavaScriptSource>) {
    this.#sources = sources;
    this.#mindsTypes = SIDES.some((side) => sources[side].nodes("Decorator").length > 0);
    this.#align(onBoth((side) => sources[side].program.body));
  }

  #keyOf(side: Side, node: Node): string {
    const name = declaredName(node);
    if (name === undefined)
      return this.#sources[side].textOf(node).replace(/\s+/g, "").split(/[{=]/)[0] as string;
    return JSON.stringify([name, "static" in node && node.static, is(node, "MethodDefinition") && node.kind]);
  }

  #align(lists: Both<readonly Node[]>): void {
    const nodes = onBoth((side) => lists[side].filter(runs));
    const keys = onBoth((side) => nodes[side].map((node) => this.#keyOf(side, node)));
    const unmatched = onBoth(() => new Map<Node, string>());
    for (const { value, added, removed } of diffArrays(keys.before, keys.after)) {
      for (const key of value) {
        const [before, after] = [
          added ? undefined : nodes.before.shift(),
          removed ? undefined : nodes.after.shift(),
        ];
        if (before && after) this.#pair({ before, after });
        else unmatched[before ? "before" : "after"].set((before ?? after) as Node, key);
      }
    }
    for (const [before, key] of unmatched.before) {
      const [after] = [...unmatched.after].find(([, other]) => other === key) ?? [];
      if (after) unmatched.after.delete(after);
      // Where a function declaration or a method stands makes no difference.
      if (after && is(declaredBy(before), "FunctionDeclaration", "MethodDefinition"))
        this.#pair({ before, after });
      else this.#addUnpaired({ before, ...(after && { after }) });
    }
    for (const after of unmatched.after.keys()) this.#addUnpaired({ after });
  }

  #pair(nodes: Both<Node>): void {
    const pairs =
      isFunction(nodes.before) && isFunction(nodes.after) ? [nodes] : nestedPairs(nodes, this.#mindsTypes);
    if (!pairs) this.#addUnpaired(nodes);
    for (const { before, after } of pairs ?? []) {
      if (isFunction(before) && isFunction(after)) this.functions.push({ before, after });
      else if (is(before, "ClassBody") && is(after, "ClassBody"))
        this.#align({ before: before.body, after: after.body });
    }
  }

  #addUnpaired(nodes: Partial<Both<Node>>): void {
    const definitions = onBoth((side) => nodes[side] && definitionIn(this.#sources[side], nodes[side]));
    const { key } = definitions.before ?? definitions.after ?? {};
    const arePrivate = SIDES.every((side) => !nodes[side] || definitions[side]?.isPrivate);
    if (key && arePrivate && !this.helpers.has(key)) this.helpers.set(key, definitions);
    else this.others.push(nodes);
  }
}
