import { memoize } from "../../system/collections.ts";
import { field, is, type Node } from "./ast.ts";
import { isNamedAsCode, mayBeNamedFromAfar, stringsNaming } from "./named-in-text.ts";
import { type Binding, type Scope, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

const READS_ANY_LOCALS = new Set(["f_locals", "getargvalues", "capture_locals"]);
const READS_GLOBALS = new Set(["globals", "f_globals", "__globals__", "__main__"]);
const READS_OWN_SCOPE = new Set(["locals", "vars", "dir", "eval", "exec", "breakpoint", "set_trace"]);
const READS_MEMBERS = /^(__dict__|__getattribute__|getmembers\w*|attrgetter|methodcaller|dir|vars)$/;
const OWN_MODULE =
  /(modules(\[|\.get\()|(import_module|__import__)\()\s*(__name__|["']__main__|\w+\.__module__)/;

interface Reflection {
  /** The scopes whose variables some code may list or look up by a computed name. */
  open: Set<Scope>;
  readsAnyLocals: boolean;
  readsMembers: boolean;
}

const argumentsOf = (callee: Node): Node[] | undefined =>
  callee.field === "function" ? field(callee.parent, "arguments")?.children : undefined;

function readsOwnScope(identifier: Node, name: string, source: PythonSource): boolean {
  if (!READS_OWN_SCOPE.has(name) || identifier.field === "name") return false;
  if (identifier.field === "attribute")
    return name === "set_trace" || /builtins/.test(source.textOf(identifier.parent));
  if (name !== "vars" && name !== "dir") return true;
  return argumentsOf(identifier)?.length === 0;
}

function readsMembers(identifier: Node, name: string): boolean {
  if (name === "dir" || name === "vars") return argumentsOf(identifier) !== undefined;
  if (name !== "getattr" && name !== "hasattr") return READS_MEMBERS.test(name);
  const key = argumentsOf(identifier)?.[1];
  return !is(key, "string") || key?.children.some((part) => is(part, "interpolation")) === true;
}

const reflectionOf = memoize((source: PythonSource): Reflection => {
  const scopes = scopesOf(source);
  const found: Reflection = { open: new Set(), readsAnyLocals: false, readsMembers: false };
  if (OWN_MODULE.test(source.text)) found.open.add(scopes.module);
  for (const identifier of source.nodes("identifier")) {
    const name = source.textOf(identifier);
    found.readsAnyLocals ||= READS_ANY_LOCALS.has(name);
    found.readsMembers ||= readsMembers(identifier, name);
    if (READS_GLOBALS.has(name)) found.open.add(scopes.module);
    if (!readsOwnScope(identifier, name, source)) continue;
    const own = scopes.around(identifier);
    for (let scope: Scope | undefined = own; scope?.parent; scope = scope.parent) found.open.add(scope);
    if (own === scopes.module || name === "eval" || name === "exec") found.open.add(scopes.module);
  }
  return found;
});

/** Whether `locals()`, `globals()`, `eval`, a frame or the like may see a scope's variables. */
export function isOpenToReflection(source: PythonSource, scope: Scope): boolean {
  const { open, readsAnyLocals } = reflectionOf(source);
  return readsAnyLocals || open.has(scope);
}

/** Whether the file lists attributes, or fetches one by a computed name. */
export const readsMembersByName = (source: PythonSource): boolean => reflectionOf(source).readsMembers;

/** Whether something in this file may use a variable without an identifier that refers to it. */
export function mayBeUsedByName(source: PythonSource, { name, scope }: Binding): boolean {
  if (isOpenToReflection(source, scope)) return true;
  if (scope.kind === "module" || scope.kind === "class") return isNamedAsCode(source, name);
  return stringsNaming(source, name, scope.node).length > 0 || mayBeNamedFromAfar(source, name);
}
