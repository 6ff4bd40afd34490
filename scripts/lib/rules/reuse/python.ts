import { posix } from "node:path";
import { leadsTo, parentsLoadedBy } from "../../graph/cycles.ts";
import { linksFrom } from "../../graph/imports.ts";
import { isTakenFromModule } from "../../graph/python/reach.ts";
import { isInLibrary } from "../../graph/visibility.ts";
import { blockOf, descendants, field, is, type Node } from "../../languages/python/ast.ts";
import { loadsQuietly } from "../../languages/python/loading.ts";
import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { mayBeUsedByName } from "../../languages/python/reflection.ts";
import { removeStatements, startWithComments } from "../../languages/python/removal.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { parserFor } from "../../languages/registry.ts";
import { applyReplacements, contains, type Replacement } from "../../languages/text.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import type { Context } from "../python/shared.ts";
import type { Fix } from "../rule.ts";
import { type Definition, type Dialect, isMentioned, mayBePatched, type Reuse } from "./dialect.ts";
import {
  definitionOf,
  freeNamesOf,
  isDecimal,
  isPlainCall,
  type Named,
  originOf,
  whyNotInterchangeable,
} from "./python-identity.ts";
import { existingImportsOf, importEdit, moduleNameFor } from "./python-import.ts";

interface PythonDefinition extends Definition<PythonSource>, Named {
  span: Node;
}

const definitionsIn = memoize((source: PythonSource): PythonDefinition[] =>
  [...scopesOf(source).module.bindings.values()].flatMap((binding) => {
    const span = definitionOf(binding);
    if (!span || !is(span, "function_definition")) return [];
    return { source, binding, name: binding.name, span, entry: span.start };
  }),
);

const usesOf = ({ binding, span }: PythonDefinition): Node[] =>
  binding.references.map(({ identifier }) => identifier).filter((use) => !contains(span, use));

const isPublic = (name: string): boolean => !name.startsWith("_");

/** Whoever is handed a function can see its name and its module. */
function whyExposed(
  context: Context,
  copy: PythonDefinition,
  original: PythonDefinition,
): string | undefined {
  const { source, ask } = context;
  const { name, binding, span } = copy;
  if (source.textOf(blockOf(span)).includes(">>>")) return "it has a doctest";
  if (name.endsWith("__") || mayBeUsedByName(source, binding)) return "it may be looked up by name";
  const isOffered = isPublic(name) && name !== original.name && ask(isInLibrary, source.path);
  if (isOffered || ask(isTakenFromModule, source.path, name)) return "other files may use it";
  if (usesOf(copy).some((use) => use.field !== "function"))
    return "it is used as a value, so its name and identity can be seen";
  if (!usesOf(copy).every((use) => isPlainCall(use, copy, original)))
    return "a call depends on the names in it";
  const isEarly = (use: Node): boolean =>
    use.start < span.start && scopesOf(source).around(use).kind !== "function";
  return usesOf(copy).some(isEarly) ? "it is used before it is defined" : undefined;
}

/** A decimal constant is as harmless as the number that it spells. */
const onlyDefines = memoize((source: PythonSource): boolean => {
  const decimals = source.nodes("call").filter((call) => isDecimal(source, call));
  const text = applyReplacements(
    source.text,
    decimals.map(({ start, end }) => ({ start, end, text: "0" })),
  );
  const plain = decimals.length > 0 ? parserFor(source.path)?.(source.path, text) : source;
  return plain instanceof PythonSource && loadsQuietly(plain);
});

function whyUnloadable(context: Context, file: string): string | undefined {
  const { source, ask, sourceOf } = context;
  if (ask(leadsTo, file, source.path)) return "importing it would make an import cycle";
  if (ask(leadsTo, file, file)) return "that file is in an import cycle";
  if (existingImportsOf(context, file).length > 0) return undefined;
  const noisy = [file, ...ask(parentsLoadedBy, source.path, file)].find((path) => {
    const loaded = sourceOf(path);
    return (
      loaded instanceof PythonSource && (!onlyDefines(loaded) || ask(linksFrom, path).some(({ to }) => to))
    );
  });
  if (noisy) return `${noisy} may do something when it is loaded`;
  // Loading a module also makes it an attribute of its package.
  const home = sourceOf(posix.join(posix.dirname(file), "__init__.py"));
  const isRebound = home instanceof PythonSource && scopesOf(home).module.bindings.has(moduleNameOf(file));
  return isRebound ? `its package has another \`${moduleNameOf(file)}\`` : undefined;
}

const bindingsByName = memoize((source: PythonSource) =>
  groupBy(scopesOf(source).bindings(), ({ name }) => name),
);

/** A public name stays, as part of the module. A private one gives way to the shared function's, where that is free. */
function localNameFor(
  context: Context,
  copy: PythonDefinition,
  original: PythonDefinition,
  removal: Replacement,
) {
  const { source } = context;
  const wanted = original.name;
  const scopes = scopesOf(source);
  const [namesake, another] = bindingsByName(source).get(wanted) ?? [];
  const mustStay = isPublic(copy.name) || isMentioned(source, copy.name, removal);
  const isImported =
    namesake?.scope === scopes.module &&
    !another &&
    existingImportsOf(context, original.source.path).some(({ member }) => member === wanted) &&
    originOf(context, { source, binding: namesake }) === originOf(context, original);
  if (isImported && !mustStay) return { local: wanted, isImported };
  const isTaken = source
    .nodes("identifier")
    .some((identifier) => identifier.field !== "attribute" && source.textOf(identifier) === wanted);
  // A new public name would reach every file that imports `*` from this one.
  const mayLeak = context.ask(isTakenFromModule, source.path, wanted);
  return { local: mustStay || isTaken || mayLeak ? copy.name : wanted, isImported: false };
}

const renamesOf = (copy: PythonDefinition, name: string): Replacement[] =>
  (name === copy.name ? [] : usesOf(copy)).map(({ start, end }) => ({ start, end, text: name }));

const unpacksArguments = ({ parent: call }: Node): boolean =>
  field(call, "arguments")?.children.some((one) => is(one, "list_splat", "dictionary_splat")) === true;

/** A generator, a coroutine and an inner function carry the name of their maker, and so does the error for a wrong call. */
function showsName(copy: PythonDefinition): boolean {
  const body = blockOf(copy.span) as Node;
  if (descendants(body, "function_definition").length > 0 || usesOf(copy).some(unpacksArguments)) return true;
  const isLazy = is(copy.span.parts[0], "async") || descendants(body, "yield").length > 0;
  const isUsedUp = ({ parent: call }: Node): boolean =>
    is(call?.parent, "await") ||
    (call?.field === "right" && is(call.parent, "for_statement", "for_in_clause"));
  return isLazy && !usesOf(copy).every(isUsedUp);
}

function merge(context: Context, copy: PythonDefinition, kept: PythonDefinition): Fix | undefined {
  const { source, ask } = context;
  const isShadowed = bindingsByName(source)
    .get(kept.name)
    ?.some((binding) => binding !== kept.binding);
  // In a class, a name that starts with two underscores is rewritten.
  const isMangled = [copy, kept].some(({ name }) => name.startsWith("__"));
  if (isPublic(copy.name) || isShadowed || isMangled || source.nodes("wildcard_import").length > 0)
    return undefined;
  if (
    usesOf(copy).length === 0 ||
    showsName(copy) ||
    whyExposed(context, copy, kept) ||
    whyNotInterchangeable(context, copy, kept)
  )
    return undefined;
  // A test that patches the one must not reach the other's callers.
  if (mayBeUsedByName(source, kept.binding) || ask(isTakenFromModule, source.path, kept.name))
    return undefined;
  const removal = removeStatements(source, [copy.span], startWithComments(source, copy.span));
  if (!removal || isMentioned(source, copy.name, removal)) return undefined;
  return { replacements: [removal, ...renamesOf(copy, kept.name)], deletesComments: true };
}

function reuse(context: Context, copy: PythonDefinition, original: PythonDefinition): Reuse {
  const { source } = context;
  const file = original.source.path;
  if (!isPublic(original.name)) return "that one is private to its module";
  if ([source, original.source].some((one) => one.nodes("wildcard_import").length > 0))
    return "an `import *` hides what the names mean";
  const obstacle =
    whyExposed(context, copy, original) ??
    whyNotInterchangeable(context, copy, original) ??
    whyUnloadable(context, file);
  if (obstacle) return obstacle;
  if (mayBePatched(context, file, original.name)) return "another file may replace that one";
  if (usesOf(copy).length === 0) return "nothing here calls it";
  const module = moduleNameFor(context, file);
  if (!module) return `nothing shows by what name this file could import ${file}`;

  const removal = removeStatements(source, [copy.span], startWithComments(source, copy.span));
  if (!removal) return "it cannot be cut out cleanly";
  const { local, isImported } = localNameFor(context, copy, original, removal);
  const item = local === original.name ? local : `${original.name} as ${local}`;
  const addition = isImported ? [] : importEdit(context, { file, module, item }, removal);
  if (!addition) return "there is no clean place for the import";
  return { replacements: [addition, removal, renamesOf(copy, local)].flat(), deletesComments: true };
}

export const pythonReuse: Dialect<PythonSource, PythonDefinition> = {
  definitionsIn,
  readAlike: (one, other) => freeNamesOf(one, other) !== undefined,
  reuse,
  merge,
};
