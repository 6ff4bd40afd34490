import { posix } from "node:path";
import { leadsTo } from "../../graph/cycles.ts";
import { mayBeReachedFromOutside } from "../../graph/javascript/hosts.ts";
import { hasPlainExports, loadsQuietly, packageSettings } from "../../graph/javascript/loading.ts";
import { frameworkOf } from "../../languages/components/framework.ts";
import { ancestorOf, is, isFunction, keyName, type Node } from "../../languages/javascript/ast.ts";
import type { Reference } from "../../languages/javascript/bindings.ts";
import { scopesOf } from "../../languages/javascript/scopes.ts";
import type { JavaScriptSource } from "../../languages/javascript/source.ts";
import { contains, type Replacement } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import { nearest } from "../../workspace/config/manifests.ts";
import { defineQuery } from "../../workspace/index/cross-file.ts";
import type { Context } from "../javascript/support/matching.ts";
import { removeDeclarations } from "../javascript/support/removal.ts";
import type { Fix } from "../rule.ts";
import { type Definition, type Dialect, isMentioned, mayBePatched, type Reuse } from "./dialect.ts";
import {
  definitionOf,
  exportedNameOf,
  freeNamesOf,
  isCall,
  type Named,
  originOf,
  whyNotInterchangeable,
} from "./javascript-identity.ts";
import { existingImportsOf, importEdit, isCommonJs, specifierFor } from "./javascript-import.ts";

const ONLY_CALLS_ITS_ARGUMENT =
  /^(map|flatMap|filter|find(Last)?(Index)?|some|every|forEach|reduce|sort|toSorted)$/;

interface JavaScriptDefinition extends Definition<JavaScriptSource>, Named {
  span: Node;
}

const definitionsIn = memoize((source: JavaScriptSource): JavaScriptDefinition[] =>
  [...scopesOf(source).top.bindings.values()].flatMap((binding) => {
    const node = definitionOf(binding);
    const [declaration] = binding.declarations;
    if (!isFunction(node) || !node.body) return [];
    const span = is(declaration, "VariableDeclarator") ? (declaration.parent as Node) : declaration;
    return { source, binding, name: binding.name, span, entry: node.body.start };
  }),
);

const settingsFiles = defineQuery("settings-files", ({ tree }, path: string) =>
  ["package.json", "tsconfig.json"].map((name) => nearest(tree, path, name)).join(),
);

const prologueOf = ({ program }: JavaScriptSource): string =>
  program.body
    .flatMap((node) => (is(node, "ExpressionStatement") && node.directive?.replace("use strict", "")) || [])
    .join();

const isStrict = ({ source, binding }: Named): boolean =>
  scopesOf(source).scopeAt(definitionOf(binding) as Node).isStrict;

function whyForeign({ ask }: Context, copy: Named, original: Named): string | undefined {
  const [own, other] = [copy.source, original.source];
  const kindOf = (source: JavaScriptSource): string =>
    `${scopesOf(source).topLevel} ${posix.extname(source.path).replace(/x$/, "")} ${prologueOf(source)}`;
  const isMistaken =
    isCommonJs(own) && !/\.c[jt]s$/.test(own.path) && ask(packageSettings, own.path).isModule;
  if (frameworkOf(own.path) || frameworkOf(other.path)) return "one of the two is in a component";
  if (scopesOf(own).topLevel === "script" || isMistaken) return "this file is a script, which cannot import";
  if (ask(settingsFiles, own.path) !== ask(settingsFiles, other.path)) return "that is in another package";
  if (kindOf(own) !== kindOf(other) || (own.isTypeScript && isCommonJs(own)))
    return "that is another kind of module";
  return isStrict(copy) === isStrict(original) ? undefined : "only one of the two is in strict mode";
}

const usesOf = ({ binding, span }: JavaScriptDefinition): Reference[] =>
  binding.references.filter(({ identifier }) => !contains(span, identifier));

function isIterated({ identifier }: Reference): boolean {
  const call = identifier.parent;
  if (!is(call, "CallExpression") || !is(call.callee, "MemberExpression")) return false;
  const method = keyName(call.callee.property, call.callee.computed) ?? "";
  return call.arguments[0] === identifier && ONLY_CALLS_ITS_ARGUMENT.test(method);
}

/** Whoever is handed a function can see its `name`, compare it with another, and keep things on it. */
function whyExposed(context: Context, copy: JavaScriptDefinition, original: Named): string | undefined {
  const { binding, name, span } = copy;
  if (binding.isExported || exportedNameOf(copy)) return "this file exports it too";
  if (mayBeReachedFromOutside(context.ask, context.source, binding))
    return "other files can reach it by name";
  const isHarmless = (use: Reference): boolean =>
    isCall(use) || (name === original.binding.name && (use.isType || isIterated(use)));
  if (!usesOf(copy).every(isHarmless)) return "it is used as a value, so its name and identity can be seen";
  const isEarly = ({ identifier }: Reference): boolean =>
    identifier.start < span.start && !ancestorOf(identifier, isFunction);
  return binding.kind === "const" && usesOf(copy).some(isEarly)
    ? "it is used before it is defined"
    : undefined;
}

/** TypeScript may drop an import that no value uses. */
function staysLoaded(context: Context, copy: JavaScriptDefinition, file: string): boolean {
  const { source } = context;
  const isUsed = ({ local }: { local: Node }): boolean =>
    Boolean(
      scopesOf(source)
        .bindingOf(local)
        ?.references.some(({ isType, identifier }) => !isType && !contains(copy.span, identifier)),
    );
  return existingImportsOf(context, file).some(
    ({ statement }) =>
      !source.isTypeScript ||
      (is(statement, "ImportDeclaration") &&
        (statement.specifiers.length === 0 || statement.specifiers.some(isUsed))),
  );
}

function whyUnloadable(context: Context, copy: JavaScriptDefinition, file: string): string | undefined {
  const { source, ask } = context;
  const specifier = specifierFor(context, file);
  if (ask(leadsTo, file, source.path)) return "importing it would make an import cycle";
  // In a cycle, a function of either file can be called before the other has loaded.
  if ([source.path, file].some((path) => ask(leadsTo, path, path)))
    return "one of the files is in an import cycle";
  if (!staysLoaded(context, copy, file) && !ask(loadsQuietly, source.path, specifier))
    return `${file} may do something when it is loaded`;
  return isCommonJs(source) && !ask(hasPlainExports, source.path, specifier)
    ? `reading an export of ${file} may run code`
    : undefined;
}

/** The shared function's own name where that is free, and otherwise the copy's. */
function localNameFor(copy: JavaScriptDefinition, exported: string, removal: Replacement): string {
  const { source, name } = copy;
  const scopes = scopesOf(source);
  const isTaken =
    scopes.bindings.some((binding) => binding.name === exported) ||
    scopes.referencesIn(source.program, exported).length > 0;
  const isKeyword = source.outline().keywords.has(exported);
  return isTaken || isKeyword || isMentioned(source, name, removal) ? name : exported;
}

/** The name under which this file has the shared function already, if nothing hides it from the copy's callers. */
function importedAlready(context: Context, copy: JavaScriptDefinition, original: Named): string | undefined {
  const { source } = context;
  const { top, bindings } = scopesOf(source);
  const atTop = existingImportsOf(context, original.source.path);
  return [...top.bindings.values()].find(
    (binding) =>
      binding !== copy.binding &&
      binding.references.some(({ isType }) => !isType) &&
      atTop.some(({ statement }) => contains(statement, binding.identifiers[0])) &&
      originOf(context, { source, binding }) === originOf(context, original) &&
      bindings.every((other) => other === binding || other.name !== binding.name),
  )?.name;
}

const deletionOf = (context: Context, { span }: JavaScriptDefinition): Fix | undefined =>
  is(span, "VariableDeclaration") && span.declarations.length > 1
    ? undefined
    : removeDeclarations(context, span);

const renamesOf = (copy: JavaScriptDefinition, name: string): Replacement[] =>
  (name === copy.name ? [] : usesOf(copy)).map(({ identifier: { start, end } }) => ({
    start,
    end,
    text: name,
  }));

function merge(context: Context, copy: JavaScriptDefinition, kept: JavaScriptDefinition): Fix | undefined {
  const { source } = context;
  const { bindings, topLevel } = scopesOf(source);
  const isShadowed = bindings.some((binding) => binding !== kept.binding && binding.name === kept.name);
  // A declared function can be called from the file's first line on, and a constant cannot.
  const isDefinedLater = copy.binding.kind !== "const" && kept.binding.kind === "const";
  if (topLevel === "script" || frameworkOf(source.path) || isShadowed || isDefinedLater) return undefined;
  if (
    usesOf(copy).length === 0 ||
    whyExposed(context, copy, kept) ||
    whyNotInterchangeable(context, copy, kept)
  )
    return undefined;
  const deletion = deletionOf(context, copy);
  const [removal] = deletion?.replacements ?? [];
  if (!removal || deletion?.doubt || isMentioned(source, copy.name, removal)) return undefined;
  return { replacements: [removal, ...renamesOf(copy, kept.name)], deletesComments: true };
}

function reuse(context: Context, copy: JavaScriptDefinition, original: JavaScriptDefinition): Reuse {
  const file = original.source.path;
  const exported = exportedNameOf(original);
  if (!exported) return "that file does not export it by name";
  const obstacle =
    whyForeign(context, copy, original) ??
    whyExposed(context, copy, original) ??
    whyNotInterchangeable(context, copy, original) ??
    whyUnloadable(context, copy, file);
  if (obstacle) return obstacle;
  if (isCommonJs(copy.source) && mayBePatched(context, file, exported))
    return "another file may replace that one";
  if (usesOf(copy).length === 0) return "nothing calls it";

  const deletion = deletionOf(context, copy);
  const [removal] = deletion?.replacements ?? [];
  if (!removal) return "it cannot be cut out cleanly, or a comment asks for it to stay";
  if (deletion?.doubt) return deletion.doubt;

  const known = importedAlready(context, copy, original);
  const local = known ?? localNameFor(copy, exported, removal);
  const addition = known ? [] : importEdit(context, { original: original.source, exported, local }, removal);
  if (!addition) return "there is no clean place for the import";
  return { replacements: [addition, removal, renamesOf(copy, local)].flat(), deletesComments: true };
}

export const javaScriptReuse: Dialect<JavaScriptSource, JavaScriptDefinition> = {
  definitionsIn,
  readAlike: (one, other) => freeNamesOf(one, other) !== undefined,
  reuse,
  merge,
};
