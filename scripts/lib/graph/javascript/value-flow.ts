// Follows a function or a class through variables, object literals, arguments, results and imports.

import {
  ancestorOf,
  dottedName,
  type FunctionNode,
  is,
  isFunction,
  isTypeAssertion,
  keyName,
  type Node,
  type NodeOf,
  stringValue,
} from "../../languages/javascript/ast.ts";
import { requiredBy } from "../../languages/javascript/loading.ts";
import { classOf } from "../../languages/javascript/receiver.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains } from "../../languages/text.ts";
import { literalPattern } from "../../system/words.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import { sourcesAround } from "../neighbours.ts";
import { possibleFilesOf } from "../resolution.ts";

const MOST_KEYS = 4;
const TAKES_ALL = /(export|import) \*/;
/** A library's main file has hundreds of tests. Only those that run code from text are worth a parse. */
const RUNS_CODE_ELSEWHERE =
  /\beval\(|\$eval|\bevaluate|new (Function|Worker)\b|runIn\w*Context|Script\(|waitForFunction|\.execute/;
/** In place of a key: the value is what a function returns. */
const RESULT = "()";

/** An expression that is the value, or an object that has it under these keys. */
interface Place {
  source: JavaScriptSource;
  node: Node;
  keys: string[];
}

const PASSES_ON = [
  "ArrayExpression",
  "AwaitExpression",
  "ChainExpression",
  "ConditionalExpression",
  "LogicalExpression",
] as const;

/** The name by which a function is called. */
function nameOf({ id, parent }: FunctionNode): string | undefined {
  if (is(parent, "VariableDeclarator")) return dottedName(parent.id);
  if (is(parent, "AssignmentExpression")) return dottedName(parent.left)?.split(".").at(-1);
  if (!is(parent, "Property", "MethodDefinition", "PropertyDefinition")) return id?.name;
  const isConstructor = is(parent, "MethodDefinition") && parent.kind === "constructor";
  return isConstructor ? classOf(parent).id?.name : keyName(parent.key);
}

function defaultFunctionOf(source: JavaScriptSource): FunctionNode | undefined {
  const value = source.nodes("ExportDefaultDeclaration")[0]?.declaration;
  const declared = (value && scopesOf(source).bindingOf(value)?.declarations[0]) ?? value;
  const node = is(declared, "VariableDeclarator") ? declared.init : declared;
  return isFunction(node) ? node : undefined;
}

class Flow {
  readonly #index: CrossFileIndex;

  constructor(index: CrossFileIndex) {
    this.#index = index;
  }

  next(place: Place): Place[] {
    const { node } = place;
    const hasName = isFunction(node) || is(node, "ClassDeclaration", "ClassExpression");
    return [...(hasName && node.id ? this.#bind({ ...place, node: node.id }) : []), ...this.#outwards(place)];
  }

  #outwards(place: Place): Place[] {
    const { source, node, keys } = place;
    const { parent } = node;
    const at = (next: Node, nextKeys = keys): Place => ({ source, node: next, keys: nextKeys });
    if (isTypeAssertion(parent) || is(parent, ...PASSES_ON)) return [at(parent)];
    switch (parent?.type) {
      case "VariableDeclarator":
        return this.#bind(at(parent.id));
      case "AssignmentExpression":
        return parent.right === node ? this.#bind(at(parent.left)) : [];
      case "MemberExpression": {
        const [callback] = is(parent.parent, "CallExpression") ? parent.parent.arguments : [];
        const isLoop = /^(map|flatMap|forEach)$/.test(keyName(parent.property) ?? "");
        if (isLoop && isFunction(callback) && callback.params[0]) return this.#bind(at(callback.params[0]));
        const isTaken = parent.computed || keyName(parent.property) === keys[0];
        return parent.object === node && keys.length > 0 && isTaken ? [at(parent, keys.slice(1))] : [];
      }
      case "Property":
        return [at(parent.parent as Node, [keyName(parent.key) ?? "", ...keys])];
      case "MethodDefinition":
      case "PropertyDefinition": {
        const owner = classOf(parent);
        const own = [keyName(parent.key) ?? "", ...keys];
        const receivers = source.nodes("ThisExpression").filter((one) => contains(owner, one));
        return [
          at(owner, parent.static ? own : ["prototype", ...own]),
          ...receivers.map((one) => at(one, own)),
        ];
      }
      case "NewExpression":
      case "CallExpression":
        if (dottedName(parent.callee) === "Object.values") return [at(parent, keys.slice(1))];
        if (parent.callee !== node) return this.#pass(place, parent);
        return keys[0] === "prototype" || keys[0] === RESULT ? [at(parent, keys.slice(1))] : [];
      case "ReturnStatement":
        return [at(ancestorOf(parent, isFunction) ?? parent, [RESULT, ...keys])];
      case "ArrowFunctionExpression":
        return [at(parent, [RESULT, ...keys])];
      case "ForOfStatement":
        return is(parent.left, "VariableDeclaration")
          ? parent.left.declarations.flatMap(({ id }) => this.#bind(at(id)))
          : [];
      case "ExportDefaultDeclaration":
        return this.#export(source, ["default", ...keys]);
      case "ExportSpecifier":
        return this.#export(source, [keyName(parent.exported) ?? "", ...keys]);
      default:
        return [];
    }
  }

  /** Where a value goes once a pattern or a property has been given it. */
  #bind(place: Place): Place[] {
    const { source, node, keys } = place;
    if (is(node, "AssignmentPattern")) return this.#bind({ ...place, node: node.left });
    if (is(node, "ObjectPattern"))
      return node.properties.flatMap((one) =>
        is(one, "Property") && keyName(one.key) === keys[0]
          ? this.#bind({ source, node: one.value, keys: keys.slice(1) })
          : [],
      );
    if (is(node, "MemberExpression")) {
      const name = dottedName(node);
      if (name === "module.exports")
        return [keys, ["default", ...keys]].flatMap((one) => this.#export(source, one));
      const own = [keyName(node.property, node.computed) ?? "", ...keys];
      if (/^(module\.)?exports\.[^.]+$/.test(name ?? "")) return this.#export(source, own);
      const reads = source.nodes("MemberExpression").filter((one) => name && dottedName(one) === name);
      return reads.map((one) => ({ ...place, node: one }));
    }
    const binding = scopesOf(source).bindingOf(node);
    return [
      ...(binding?.references ?? []).map(({ identifier }) => ({ ...place, node: identifier })),
      ...(binding?.isExported ? this.#export(source, [binding.name, ...keys]) : []),
    ];
  }

  /** To the parameter of each function that has the callee's name, in this file or one that it imports. */
  #pass({ source, node, keys }: Place, call: NodeOf<"CallExpression" | "NewExpression">): Place[] {
    const position = (call.arguments as Node[]).indexOf(node);
    const [declaration] = scopesOf(source).bindingOf(call.callee)?.declarations ?? [];
    const name = is(declaration, "ImportSpecifier")
      ? keyName(declaration.imported)
      : dottedName(call.callee)?.split(".").at(-1);
    if (!name) return [];
    if (is(declaration, "ImportDefaultSpecifier") && is(declaration.parent, "ImportDeclaration"))
      return possibleFilesOf(this.#index, source.path, declaration.parent.source.value).flatMap((path) => {
        const other = this.#index.sourceOf(path);
        const parameter = other instanceof JavaScriptSource && defaultFunctionOf(other)?.params[position];
        return parameter ? this.#bind({ source: other, node: parameter, keys }) : [];
      });
    const defines = new RegExp(`(?<!(?<!exports)\\.)${literalPattern(name)}\\b`);
    return [...sourcesAround(this.#index, source, "imported", defines)].flatMap((other) =>
      other
        .nodes("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression")
        .flatMap((one) => (nameOf(one) === name && one.params[position]) || [])
        .flatMap((parameter) => this.#bind({ source: other, node: parameter, keys })),
    );
  }

  /** To each import of a file whose exports have the value under these keys. */
  #export(from: JavaScriptSource, keys: string[]): Place[] {
    const [name = "", ...rest] = keys;
    const key = keys.findLast((one) => ![RESULT, "prototype", "default"].includes(one));
    const mayTake = new RegExp(
      key ? `${literalPattern(key)}|${TAKES_ALL.source}|${literalPattern(name)}\\b` : "",
    );
    return [...sourcesAround(this.#index, from, "importers", mayTake, RUNS_CODE_ELSEWHERE)].flatMap(
      (source) => {
        const leadsHere = (specifier: string | undefined): boolean =>
          specifier !== undefined && possibleFilesOf(this.#index, source.path, specifier).includes(from.path);
        const loads = [
          ...source.nodes("CallExpression").filter((call) => leadsHere(requiredBy(source, call))),
          ...source.nodes("ImportExpression").filter((call) => leadsHere(stringValue(call.source))),
        ];
        const take = (item: Node): Place[] => {
          if (is(item, "ExportSpecifier"))
            return keyName(item.local) === name
              ? this.#export(source, [keyName(item.exported) ?? "", ...rest])
              : [];
          if (is(item, "ImportNamespaceSpecifier")) return this.#bind({ source, node: item.local, keys });
          const taken = is(item, "ImportSpecifier") ? keyName(item.imported) : "default";
          return taken === name && "local" in item
            ? this.#bind({ source, node: item.local, keys: rest })
            : [];
        };
        const linked = source
          .nodes("ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration")
          .filter((one) => leadsHere(one.source?.value))
          .flatMap((one) =>
            is(one, "ExportAllDeclaration")
              ? this.#export(source, one.exported ? [keyName(one.exported) ?? "", ...keys] : keys)
              : one.specifiers.flatMap(take),
          );
        return [...loads.map((node) => ({ source, node, keys })), ...linked];
      },
    );
  }
}

/** Whether a function or a class may get to an expression that passes a test. Maps and sets are not followed. */
export function mayFlowTo(
  index: CrossFileIndex,
  source: JavaScriptSource,
  definition: Node,
  test: (use: Node) => boolean,
): boolean {
  const flow = new Flow(index);
  const seen = new Set<string>();
  const places: Place[] = [{ source, node: definition, keys: [] }];
  for (const place of places) {
    const { node, keys } = place;
    const id = `${place.source.path} ${node.start} ${node.end} ${node.type} ${keys}`;
    if (seen.has(id) || keys.length > MOST_KEYS) continue;
    seen.add(id);
    if (keys.length === 0 && test(node)) return true;
    for (const next of flow.next(place)) places.push(next);
  }
  return false;
}
