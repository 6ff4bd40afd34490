import { memoize } from "../../system/collections.ts";
import { dottedName, is, keyName, type Node, withoutTypes } from "./ast.ts";
import { constantValueOf } from "./initialisation.ts";
import { patchedMembers, replacesGlobal } from "./patches.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";

/** What a value certainly is. A `scalar` is a primitive that converts without running code or throwing. */
type ValueKind = "boolean" | "scalar" | "collection";

const COMPARISON = /^([=!]==?|[<>]=?|in|instanceof)$/;
const PREDICATE =
  /^(Boolean|isNaN|isFinite|Array\.isArray|Number\.is(NaN|Finite|(Safe)?Integer)|Object\.(is|hasOwn|isFrozen)|Object\.prototype\.hasOwnProperty\.call)$/;
const PREDICATE_METHOD = /^(test|has|includes|some|every|startsWith|endsWith)$/;
const COLLECTION = /^((Weak)?(Map|Set)|RegExp)$/;
/** Constants may refer to constants in a chain of any length. */
const MOST_STEPS = 50;

/** `Date.now` for a chain that starts at a global. */
export function globalNameOf(source: JavaScriptSource, node: Node): string | undefined {
  let root = node;
  while (is(root, "MemberExpression")) root = root.object;
  const reference = scopesOf(source).referenceOf(root);
  return reference && !reference.binding && !reference.isDynamic ? dottedName(node) : undefined;
}

/** The language's own functions are taken to be unchanged, unless this file puts another in their place. */
export function builtInNameOf(source: JavaScriptSource, callee: Node): string {
  const name = globalNameOf(source, callee) ?? "";
  return name && replacesGlobal(source, name) ? "" : name;
}

/** Whether a file may give some collection or string a method of this name that is not the language's. */
function replacesMethod(source: JavaScriptSource, method: string): boolean {
  return patchedMembers(source).keys.has(method) || opensCollection(source);
}

/** Whether the value is certainly an array, a `Map`, a `Set` or a regular expression. */
export function isCollection(source: JavaScriptSource, node: Node): boolean {
  let value = withoutTypes(node);
  for (let next = constantValueOf(source, value); next; next = constantValueOf(source, value))
    value = withoutTypes(next);
  if (is(value, "NewExpression")) return COLLECTION.test(builtInNameOf(source, value.callee));
  return is(value, "ArrayExpression") || (is(value, "Literal") && "regex" in value);
}

const opensCollection = memoize((source: JavaScriptSource): boolean => {
  const { opened, opensPrototype } = patchedMembers(source);
  return opensPrototype || opened.some((target) => isCollection(source, target));
});

function inferKind(source: JavaScriptSource, node: Node, steps: number): ValueKind | undefined {
  const kind = (part: Node): ValueKind | undefined => kindOf(source, part, steps + 1);
  const isPrimitive = (part: Node): boolean => kind(part) === "scalar" || kind(part) === "boolean";
  const either = (a: Node, b: Node): ValueKind | undefined => (kind(a) === kind(b) ? kind(a) : undefined);
  switch (node.type) {
    case "Literal":
      if ("regex" in node) return "collection";
      if (typeof node.value === "boolean") return "boolean";
      return "bigint" in node ? undefined : "scalar";
    case "TemplateLiteral":
      return "scalar";
    case "ArrayExpression":
      return "collection";
    case "NewExpression":
      return COLLECTION.test(builtInNameOf(source, node.callee)) ? "collection" : undefined;
    case "Identifier": {
      const value = constantValueOf(source, node);
      if (value) return kind(value);
      return /^(undefined|NaN|Infinity)$/.test(globalNameOf(source, node) ?? "") ? "scalar" : undefined;
    }
    case "UnaryExpression":
      if (node.operator === "!" || node.operator === "delete") return "boolean";
      return node.operator === "typeof" || isPrimitive(node.argument) ? "scalar" : undefined;
    case "BinaryExpression":
      if (COMPARISON.test(node.operator)) return "boolean";
      return isPrimitive(node.left) && isPrimitive(node.right) ? "scalar" : undefined;
    case "LogicalExpression":
      return either(node.left, node.right);
    case "ConditionalExpression":
      return either(node.consequent, node.alternate);
    case "CallExpression": {
      const { callee } = node;
      if (PREDICATE.test(builtInNameOf(source, callee))) return "boolean";
      if (!is(callee, "MemberExpression") || !kind(callee.object)) return undefined;
      const method = keyName(callee.property, callee.computed) ?? "";
      return PREDICATE_METHOD.test(method) && !replacesMethod(source, method) ? "boolean" : undefined;
    }
    default:
      return undefined;
  }
}

const kindsIn = memoize((_: JavaScriptSource) => new Map<Node, ValueKind | undefined>());

function kindOf(source: JavaScriptSource, node: Node, steps = 0): ValueKind | undefined {
  if (steps > MOST_STEPS) return undefined;
  const kinds = kindsIn(source);
  if (!kinds.has(node)) kinds.set(node, inferKind(source, withoutTypes(node), steps));
  return kinds.get(node);
}

/** Whether the value is certainly `true` or `false`. Declared types count for nothing. */
export const isBoolean = (source: JavaScriptSource, node: Node): boolean =>
  kindOf(source, node) === "boolean";

/** Whether the value is certainly a primitive that any operator takes without running code or throwing. */
export const isScalar = (source: JavaScriptSource, node: Node): boolean =>
  kindOf(source, node) === "scalar" || isBoolean(source, node);
