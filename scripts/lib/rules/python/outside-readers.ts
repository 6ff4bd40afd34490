import {
  fileAwaitingType,
  fileHandingOver,
  fileNamingPackage,
  fileQuerying,
  isImportedByProgram,
} from "../../graph/python/loaders.ts";
import { wasReadAtFirst } from "../../graph/python/modules.ts";
import { isDistributed, isPackaged } from "../../graph/python/packages.ts";
import { isShadowed } from "../../graph/python/resolve.ts";
import { ancestor, field, is, isStringStatement, type Node } from "../../languages/python/ast.ts";
import { mayBeEvaluated, runsUnseenQuery } from "../../languages/python/evaluated-text.ts";
import { isOnlyForChecker } from "../../languages/python/forward-references.ts";
import type { Imported } from "../../languages/python/imports.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import { anyOf } from "../../system/words.ts";
import { isRunAsTests } from "./import-effects.ts";
import { importOf, isOnlyWayToDefinition, mayBeCollected, mayBeFoundByType } from "./imported-definitions.ts";
import type { Surroundings } from "./shared.ts";

// A framework reads a module's names without any file spelling them. So a name may go only when the module is known
// to be loaded in some other way: the program imports it, or it is a script or a test. The lists here only add
// the modules that a host is known to load as well.

const CONFIGURATION =
  /(^|\/)([\w.-]*(settings|conf|config|configuration|rc)(_\w+)?\.py|(settings|config|conf)\/[^/]+\.py)$/;
const FOUND_BY_CONVENTION = anyOf(
  "",
  /(^|\/)(__init__|[aw]sgi|urls|routing|admin|apps|tasks|celery|env|dodo|plugin|hooks|environment)\.py$/,
  /(^|\/)((nox|locust|fab|conan)file|\w*_(hooks|plugin|steps)|lambda_function|function_app|definitions)\.py$/,
  /(^|\/)(dags|plugins|steps|spiders|locustfiles|templatetags|management\/commands|migrations|versions)\//,
);
const ENTRY_NAME =
  /^(app|application|api|server|celery|main|cli|(create|make)_app|(\w+_)?handler\d*|urlpatterns)$/;
const SETTING_NAME = /^[A-Z][A-Z\d_]+$/;
const CLASS_NAME = /^_?[A-Z].*[a-z]/;
const ONLY_TYPES = /^(typing|typing_extensions|collections\.abc|dataclasses|abc)$/;
const MAIN_GUARD = /^__name__ *== *["']__main__["']$/;
const UNPICKLES = /\b(\w*[pP]ickle|dill|joblib|torch)\.loads?\(|\b(Unpickler|read_pickle|shelve\.open)\(/;
/** Fire without a target, and Typer's own command, make a command of each function that a module holds. */
const OFFERS_COMMANDS = /\bFire\(\s*(\)|\w+=)|^(import|from) typer\b/m;
const PRIVATE_PART = /(^|\/)_(?!_init__)/;

const isMainGuard = (source: PythonSource, statement: Node): boolean =>
  MAIN_GUARD.test(source.textOf(field(statement, "condition")));

const isScript = (source: PythonSource): boolean =>
  source.text.startsWith("#!") ||
  source.root.children.some(
    (node) => isMainGuard(source, node) || source.text.startsWith("print(", node.start),
  );

function isUnderMainGuard(source: PythonSource, node: Node): boolean {
  const owner = ancestor(node, "if_statement");
  return owner !== undefined && (isMainGuard(source, owner) || isUnderMainGuard(source, owner));
}

/** The host that something shows to load a module whole. One that is given only the package looks for no standard name. */
function knownHostOf({ source: { path, text }, ask }: Surroundings, isStandard = false): string | undefined {
  if (OFFERS_COMMANDS.test(text)) return "a command line";
  if (CONFIGURATION.test(path) || FOUND_BY_CONVENTION.test(path)) return "a framework that loads this file";
  const other = ask(fileHandingOver, path) ?? (isStandard ? null : ask(fileNamingPackage, path));
  return other === null ? undefined : `code that gets this module from ${other}`;
}

/** Who may load a module whole, unless it is known that nobody does. */
function hostOf(surroundings: Surroundings, isStandard = false): string | undefined {
  const { source, ask } = surroundings;
  const isAccountedFor = isScript(source) || ask(isImportedByProgram, source.path);
  return knownHostOf(surroundings, isStandard) ?? (isAccountedFor ? undefined : "whatever loads this module");
}

const onlySetsNames = ({ root }: PythonSource): boolean =>
  root.children.every(
    (node) => node.type.includes("import") || isStringStatement(node) || is(node.children[0], "assignment"),
  );

/** A name that is there for a reason of its own may still be one that a host looks for. */
function looksLikeSetting({ source }: Surroundings, name: string, imported: Imported | undefined): boolean {
  if (name.startsWith("_") || (imported && ONLY_TYPES.test(imported.module))) return false;
  return CONFIGURATION.test(source.path) || onlySetsNames(source)
    ? !CLASS_NAME.test(name)
    : SETTING_NAME.test(name) || ENTRY_NAME.test(name);
}

function isOwnCode({ source, ask }: Surroundings, { module }: Imported): boolean {
  const [root = ""] = module.split(".");
  return root === "" || source.path.split("/").includes(root) || ask(isShadowed, source.path, root);
}

function isPublic({ source, ask }: Surroundings, name: string): boolean {
  const { path } = source;
  if (name.startsWith("_") || PRIVATE_PART.test(path) || scopesOf(source).module.bindings.has("__all__"))
    return false;
  const isInPackage = ask(isPackaged, path);
  return (isInPackage || !isScript(source)) && ask(isDistributed, path);
}

/** Whether an import is there for a host, even in a module that the program loads for ends of its own. */
function isMeantForHost(surroundings: Surroundings, imported: Imported, name: string): boolean {
  const { source } = surroundings;
  // An environment variable or a command line can name any module as the settings or the entry point.
  if (SETTING_NAME.test(name) || ENTRY_NAME.test(name)) return true;
  // A pickle that a script wrote finds its classes and functions in the script that reads it.
  if (isScript(source) && UNPICKLES.test(source.text) && isOwnCode(surroundings, imported)) return true;
  return mayBeFoundByType(surroundings, imported) || isOnlyWayToDefinition(surroundings, imported);
}

function readerOfModuleName(surroundings: Surroundings, binding: Binding): string | undefined {
  const { source, ask } = surroundings;
  const { name, sites, references } = binding;
  const imported = importOf(source, binding);
  if (imported ? imported.member === undefined && !ENTRY_NAME.test(name) : name.startsWith("_"))
    return undefined;
  if (sites.every((site) => isUnderMainGuard(source, site.identifier) || isOnlyForChecker(source, site)))
    return undefined;
  const [root = ""] = imported?.module.split(".") ?? [];
  const isStandard = ONLY_TYPES.test(root) || (isStandardName(root) && !ask(isShadowed, source.path, root));
  // A name that the module itself has a use for was not put there only for others.
  const isExplained = references.length > 0 || ask(wasReadAtFirst, source.path, name);
  if (!isStandard && !isExplained && !CLASS_NAME.test(name) && mayBeEvaluated(source, binding))
    return "a query or a formula";
  const taken = isStandard ? undefined : imported;
  if (isRunAsTests(surroundings)) {
    const isCollected =
      taken &&
      !isExplained &&
      (mayBeCollected(surroundings, taken) || isOnlyWayToDefinition(surroundings, taken));
    return isCollected ? "pytest" : undefined;
  }
  const isOffered = !isStandard && (!isExplained || source.path.endsWith("__init__.py"));
  if (isOffered && (!imported || isOwnCode(surroundings, imported)) && isPublic(surroundings, name))
    return "code that imports this package";
  // Nobody gives an import the name of a setting, and then leaves it unread, for the module's own sake.
  const isRenamedAsSetting =
    is(imported?.item, "aliased_import") && SETTING_NAME.test(name) && !ONLY_TYPES.test(root);
  if (isRenamedAsSetting || (taken && isMeantForHost(surroundings, taken, name)))
    return hostOf(surroundings) ?? (isExplained ? undefined : "a host that searches this module");
  // That the module has a use for one of the project's names does not show that its host has none.
  const host = taken && isOwnCode(surroundings, taken) ? knownHostOf(surroundings) : undefined;
  if (host) return host;
  return isOffered || looksLikeSetting(surroundings, name, imported)
    ? hostOf(surroundings, isStandard)
    : undefined;
}

/** Who may read a variable although no file names it as this scope's. */
export function outsideReaderOf(surroundings: Surroundings, binding: Binding): string | undefined {
  const { source, ask } = surroundings;
  const { name, scope } = binding;
  const reader = scope.kind === "module" ? readerOfModuleName(surroundings, binding) : undefined;
  if (reader) return reader;
  const model =
    /^_?[A-Z]/.test(name) || importOf(source, binding) ? ask(fileAwaitingType, source.path, name) : null;
  if (model !== null) return `a forward reference in ${model}`;
  const query = runsUnseenQuery(source, scope) ? ask(fileQuerying, source.path, name) : null;
  return query === null ? undefined : `a query in ${query}`;
}
