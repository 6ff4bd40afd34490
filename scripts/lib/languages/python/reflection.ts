import { memoize } from "../../system/collections.ts";
import { field, is, isStringStatement, type Node, statementOf } from "./ast.ts";
import { mayBeEvaluated } from "./evaluated-text.ts";
import { unresolvedTypesIn } from "./forward-references.ts";
import { importsIn } from "./imports.ts";
import {
  isNamedAsCode,
  isNamedAsTable,
  mayBeNamedFromAfar,
  moduleNameOf,
  stringsNaming,
} from "./named-in-text.ts";
import { type Binding, type Scope, scopesOf } from "./scopes.ts";
import type { PythonSource } from "./source.ts";

/** Frames, code objects and closures show the variables of any function. */
export const READS_ANY_LOCALS =
  `f_locals getargvalues capture_locals getgeneratorlocals getcoroutinelocals getasyncgenlocals getclosurevars
  co_varnames co_nlocals co_cellvars co_freevars __closure__`.split(/\s+/);
const READS_GLOBALS = new Set(["globals", "f_globals", "__globals__", "__main__"]);
const READS_OWN_SCOPE = new Set(["locals", "vars", "dir", "eval", "exec", "breakpoint", "set_trace"]);
const READS_MEMBERS = /^(__dict__|__getattribute__|getmembers\w*|attrgetter|methodcaller|dir|vars)$/;
const RESOLVES_TYPES =
  /\b(model_rebuild|update_forward_refs|rebuild_dataclass|resolve_types|TypeAdapter|create_model)$/;
const OWN_MODULE =
  /(modules(\[|\.get\()|(import_module|__import__)\()\s*(__name__|["']__main__|\w+\.__module__)|\bgetmodule\(|\bfrom __main__ import [{%*]/;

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
  const isAliased = identifier.field === "right" && scopesOf(source).isBuiltin(name, identifier);
  return isAliased || argumentsOf(identifier)?.length === 0;
}

function readsMembers(identifier: Node, name: string): boolean {
  if (name === "dir" || name === "vars") return argumentsOf(identifier) !== undefined;
  if (name !== "getattr" && name !== "hasattr") return READS_MEMBERS.test(name);
  const key = argumentsOf(identifier)?.[1];
  return !is(key, "string") || key?.children.some((part) => is(part, "interpolation")) === true;
}

const importsItself = (source: PythonSource): boolean =>
  source
    .nodes("import_statement")
    .some((statement) =>
      importsIn(source, statement).some(({ module }) => module === moduleNameOf(source.path)),
    );

const reflectionOf = memoize((source: PythonSource): Reflection => {
  const scopes = scopesOf(source);
  const readsAnyLocals = source.nodes("string_content").some((text) => source.textOf(text) === "f_locals");
  const found: Reflection = { open: new Set(), readsAnyLocals, readsMembers: false };
  if (OWN_MODULE.test(source.text) || importsItself(source)) found.open.add(scopes.module);
  for (const identifier of source.nodes("identifier")) {
    const name = source.textOf(identifier);
    found.readsAnyLocals ||= READS_ANY_LOCALS.includes(name);
    found.readsMembers ||= readsMembers(identifier, name);
    if (READS_GLOBALS.has(name) && !is(identifier.parent?.parent, "relative_import"))
      found.open.add(scopes.module);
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

const resolvingScopes = memoize((source: PythonSource): Scope[] =>
  source
    .nodes("call")
    .filter((call) => RESOLVES_TYPES.test(source.textOf(field(call, "function"))))
    .map((call) => scopesOf(source).around(call)),
);

/** Whether a library may look for a variable in this frame, to resolve a forward reference. */
export function isAwaitedAsType(source: PythonSource, { name, scope, sites, references }: Binding): boolean {
  // A variable that is in use and is not spelled like a type is there for the code.
  if (references.length > 0 && sites[0]?.kind !== "import" && !/^_?[A-Z]/.test(name)) return false;
  const resolves = resolvingScopes(source).some((other) => other === scope || scope.kind === "module");
  return resolves || (scope.kind === "function" && unresolvedTypesIn(source).includes(name));
}

/** Whether something in this file may use a variable without an identifier that refers to it. */
export function mayBeUsedByName(source: PythonSource, binding: Binding): boolean {
  const { name, scope, sites, references } = binding;
  const isRead = references.length > 0;
  if (isOpenToReflection(source, scope) || isAwaitedAsType(source, binding)) return true;
  const isValue = sites.some(({ kind }) => kind !== "import" && kind !== "function");
  if ((isValue && mayBeEvaluated(source, binding)) || (!isRead && isNamedAsTable(source, name))) return true;
  if (scope.kind === "module" || scope.kind === "class") return isNamedAsCode(source, name);
  const isData = (text: Node): boolean => !isStringStatement(statementOf(text));
  return stringsNaming(source, name, scope.node).some(isData) || mayBeNamedFromAfar(source, name);
}
