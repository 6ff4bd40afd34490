import { isBuiltin } from "node:module";
import {
  dottedName,
  hasNode,
  is,
  isFunction,
  keyName,
  type Node,
} from "../../../languages/javascript/ast.ts";
import type { Binding, Reference } from "../../../languages/javascript/bindings.ts";
import { requiredBy } from "../../../languages/javascript/loading.ts";
import { scopesOf } from "../../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../../languages/javascript/source.ts";
import { contains } from "../../../languages/text.ts";
import { type Definition, definitionOf, mentionsOf } from "./definitions.ts";

/** The globals that the sandbox has. Any other is an input. */
export const BUILT_INS: ReadonlySet<string> = new Set(
  `undefined NaN Infinity Object Array String Number Boolean Symbol BigInt Math JSON Date RegExp Promise Map Set
  WeakMap WeakSet Reflect Proxy Error TypeError RangeError SyntaxError URIError AggregateError parseInt parseFloat
  isNaN isFinite encodeURI decodeURI encodeURIComponent decodeURIComponent ArrayBuffer DataView Uint8Array
  Int32Array Uint32Array Float32Array Float64Array arguments`.split(/\s+/),
);

const PURE_MODULE = /^((node:)?path(\/\w+)?|chalk|picocolors|kleur|ansi-colors|boxen|clsx|classnames)$/;
const MUTATING_METHOD = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear)$/;
const LARGEST_HELPER = 2500;
const DEEPEST = 30;

/** The module that a name is imported or required from. */
export function moduleOf(source: JavaScriptSource, binding: Binding | undefined): string | undefined {
  const [declaration] = binding?.declarations ?? [];
  if (is(declaration?.parent, "ImportDeclaration")) return declaration.parent.source.value;
  return is(declaration, "VariableDeclarator") ? requiredBy(source, declaration.init) : undefined;
}

export const isPureModule = (specifier: string | undefined): boolean => PURE_MODULE.test(specifier ?? "");

export const loadsHarmlessly = (specifier: string): boolean =>
  isBuiltin(specifier) || isPureModule(specifier);

/** Whether code writes to this value, or to something in it. */
export function isMutatedAt(node: Node): boolean {
  const { parent } = node;
  if (is(parent, "TSNonNullExpression", "TSAsExpression", "ChainExpression")) return isMutatedAt(parent);
  if (is(parent, "CallExpression"))
    return dottedName(parent.callee) === "Object.assign" && parent.arguments[0] === node;
  if (is(parent, "AssignmentExpression")) return parent.left === node;
  if (is(parent, "UpdateExpression")) return true;
  if (is(parent, "UnaryExpression")) return parent.operator === "delete";
  if (!is(parent, "MemberExpression") || parent.object !== node) return false;
  const isCalled = is(parent.parent, "CallExpression") && parent.parent.callee === parent;
  return (
    (isCalled && MUTATING_METHOD.test(keyName(parent.property, parent.computed) ?? "")) || isMutatedAt(parent)
  );
}

const isEmptyCollection = (value: Node): boolean =>
  (is(value, "ArrayExpression") && value.elements.length === 0) ||
  (is(value, "ObjectExpression") && value.properties.length === 0) ||
  (is(value, "NewExpression") && value.arguments.length === 0);

const dependsOnMoment = (node: Node): boolean =>
  is(node, "ThisExpression", "AwaitExpression", "YieldExpression", "MetaProperty", "ImportExpression") ||
  /^(Date|Math\.random|arguments)$/.test(dottedName(node) ?? "");

function isOnlyRead(mention: Node): boolean {
  const { parent } = mention;
  if (is(parent, "CallExpression"))
    return /^Object\.(keys|values|entries|hasOwn)$/.test(dottedName(parent.callee) ?? "");
  if (is(parent, "VariableDeclarator")) return !is(parent.id, "Identifier");
  return is(
    parent,
    "MemberExpression",
    "BinaryExpression",
    "SpreadElement",
    "ForOfStatement",
    "ForInStatement",
  );
}

/** An object that other code gets hold of may be changed there, unless it is frozen or its name says that it is not. */
function keepsItsValue(source: JavaScriptSource, definition: Definition): boolean {
  const { value, name, isPrivate } = definition;
  const mentions = mentionsOf(source, definition);
  if (isEmptyCollection(value) || hasNode(value, dependsOnMoment) || mentions.some(isMutatedAt)) return false;
  const mayBeObject = hasNode(value, (node) =>
    is(node, "ObjectExpression", "ArrayExpression", "NewExpression", "CallExpression", "Identifier"),
  );
  const isFrozen =
    is(value, "CallExpression") &&
    dottedName(value.callee) === "Object.freeze" &&
    !is(value.arguments[0], "Identifier");
  return !mayBeObject || isFrozen || /^#?[A-Z_\d]+$/.test(name) || (isPrivate && mentions.every(isOnlyRead));
}

const isSmallFunction = (value: Node): boolean =>
  value.end - value.start <= LARGEST_HELPER && !hasNode(value, (node) => is(node, "ThisExpression"));

const known = new WeakMap<Node, boolean>();

/**
 * Whether a definition rests on nothing but built-ins and others of its kind. Such a constant has one value
 * whenever it is worked out, and such a function calls nothing outside.
 */
export function isSelfContained(source: JavaScriptSource, definition: Definition, depth = 0): boolean {
  const { value } = definition;
  const answer = known.get(value);
  if (answer !== undefined) return answer;
  // This is the answer for one that leads back to itself.
  known.set(value, false);
  const isOwnOrContained = ({ identifier, binding, isType }: Reference): boolean => {
    if (isType || (binding && contains(value, binding.identifiers[0]))) return true;
    if (!binding) return BUILT_INS.has(identifier.name);
    if (binding.kind === "enum" || isPureModule(moduleOf(source, binding))) return true;
    const used = definitionOf(source, binding);
    return used !== undefined && depth < DEEPEST && isSelfContained(source, used, depth + 1);
  };
  const isContained =
    (isFunction(value) ? isSmallFunction(value) : keepsItsValue(source, definition)) &&
    scopesOf(source).referencesIn(value).every(isOwnOrContained);
  known.set(value, isContained);
  return isContained;
}
