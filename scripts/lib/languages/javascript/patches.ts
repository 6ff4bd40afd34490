import { memoize } from "../../system/collections.ts";
import { dottedName, is, keyName, type Node, type NodeOf, withoutTypes } from "./ast.ts";
import { scopesOf } from "./scopes.ts";
import type { JavaScriptSource } from "./source.ts";
import { isWritten } from "./usage.ts";

/** A property that a file puts on an object. */
interface Patch {
  target: Node;
  /** Absent when it may be any. */
  key: string | undefined;
}

const GLOBAL_OBJECT = /^(globalThis|global|window|self)$/;
const SETS_ONE = /^(Object\.defineProperty|Reflect\.(set|defineProperty))$/;
const SETS_MANY = /^(Object\.(assign|defineProperties)|(Object|Reflect)\.setPrototypeOf)$/;

function keysIn(object: Node): (string | undefined)[] {
  if (!is(object, "ObjectExpression")) return [undefined];
  return object.properties.map((part) =>
    is(part, "Property") ? keyName(part.key, part.computed) : undefined,
  );
}

function patchesBy({ callee, arguments: [target, ...rest] }: NodeOf<"CallExpression">): Patch[] {
  const [name, [first]] = [dottedName(callee) ?? "", rest];
  if (!target || !first) return [];
  if (SETS_ONE.test(name)) return [{ target, key: keyName(first, true) }];
  return SETS_MANY.test(name) ? rest.flatMap(keysIn).map((key) => ({ target, key })) : [];
}

/** `Set.prototype` for a chain that starts at a global, and an empty path for the global object. */
function globalPathOf(source: JavaScriptSource, node: Node): string[] | undefined {
  const bare = withoutTypes(node);
  if (is(bare, "MemberExpression")) {
    const [path, key] = [globalPathOf(source, bare.object), keyName(bare.property, bare.computed)];
    return path && key !== undefined ? [...path, key] : undefined;
  }
  if (!is(bare, "Identifier")) return undefined;
  // A wrapper may be handed the global object under its usual name, but a local `self` is mostly `this`.
  const binding = scopesOf(source).bindingOf(bare);
  if (GLOBAL_OBJECT.test(bare.name) && (!binding || bare.name !== "self")) return [];
  return binding ? undefined : [bare.name];
}

function patchByWrite(source: JavaScriptSource, member: NodeOf<"MemberExpression">): Patch[] {
  const [target, key] = [member.object, keyName(member.property, member.computed)];
  if (key === "__proto__") return [{ target, key: undefined }];
  // On a program's own object, a computed key is taken for an index.
  return key !== undefined || globalPathOf(source, target) ? [{ target, key }] : [];
}

const patchesIn = memoize((source: JavaScriptSource): Patch[] => [
  ...source.nodes("MemberExpression").flatMap((node) => (isWritten(node) ? patchByWrite(source, node) : [])),
  ...source.nodes("CallExpression").flatMap(patchesBy),
]);

const ANY_KEY = "*";

const replacedPaths = memoize((source: JavaScriptSource): Set<string> => {
  const assigned = scopesOf(source).references.flatMap(({ identifier, binding, isWrite }) =>
    isWrite && !binding ? identifier.name : [],
  );
  const patched = patchesIn(source).flatMap(({ target, key }) => {
    const path = globalPathOf(source, target);
    return path ? [...path, key ?? ANY_KEY].join(".") : [];
  });
  return new Set([...assigned, ...patched]);
});

/** Whether this file may put something else in the place of a global such as `Array.isArray`. */
export function replacesGlobal(source: JavaScriptSource, name: string): boolean {
  const paths = replacedPaths(source);
  const keys = name.split(".");
  return keys.some((key, index) =>
    [key, ANY_KEY].some((last) => paths.has([...keys.slice(0, index), last].join("."))),
  );
}

/** The keys that a file sets on any object, and the objects on which it may set any key. */
export const patchedMembers = memoize((source: JavaScriptSource) => {
  const patches = patchesIn(source);
  const opened = patches.flatMap(({ target, key }) => (key === undefined ? target : []));
  return {
    keys: new Set(patches.map(({ key }) => key)),
    opened,
    opensPrototype: opened.some((target) => globalPathOf(source, target)?.at(-1) === "prototype"),
  };
});
