import {
  ancestor,
  field,
  is,
  isStringStatement,
  type Node,
  statementOf,
} from "../../languages/python/ast.ts";
import { mayBeEvaluated, runsUnseenQuery } from "../../languages/python/evaluated-text.ts";
import { isOnlyForChecker } from "../../languages/python/forward-references.ts";
import { boundBy, type Imported, importsIn } from "../../languages/python/imports.ts";
import { type Binding, scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import {
  fileAwaitingType,
  fileHandingOver,
  fileQuerying,
  isDistributed,
  isImportedByProgram,
} from "../../project/python-loaders.ts";
import { fileOfModule, isPackaged, isShadowed, wasReadAtFirst } from "../../project/python-modules.ts";
import { anyOf } from "../../system/words.ts";
import { isRunAsTests } from "./import-effects.ts";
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
const PRIVATE_PART = /(^|\/)_(?!_init__)/;

const isMainGuard = (source: PythonSource, statement: Node): boolean =>
  MAIN_GUARD.test(source.textOf(field(statement, "condition")));

const isScript = (source: PythonSource): boolean =>
  source.text.startsWith("#!") ||
  source.root.children.some(
    (node) => isMainGuard(source, node) || source.text.startsWith("print(", node.start),
  );

export function importOf(source: PythonSource, { sites }: Binding): Imported | undefined {
  const site = sites.find(({ kind }) => kind === "import");
  return (
    site && importsIn(source, statementOf(site.identifier)).find((one) => boundBy(one) === site.identifier)
  );
}

function isUnderMainGuard(source: PythonSource, node: Node): boolean {
  const owner = ancestor(node, "if_statement");
  return owner !== undefined && (isMainGuard(source, owner) || isUnderMainGuard(source, owner));
}

/** Who may load a module whole, unless it is known that nobody does. */
function hostOf(surroundings: Surroundings): string | undefined {
  const { source, ask } = surroundings;
  const { path } = source;
  if (CONFIGURATION.test(path) || FOUND_BY_CONVENTION.test(path)) return "a framework that loads this file";
  const other = ask(fileHandingOver, path);
  if (other !== null) return `whatever ${other} hands this module to`;
  return isScript(source) || ask(isImportedByProgram, path) ? undefined : "whatever loads this module";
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

/** pytest finds a fixture among a module's names, and one that applies itself is never named. */
function mayBeFixture({ source, ask, sourceOf }: Surroundings, { module, member }: Imported): boolean {
  if (member === undefined || !/^_*[a-z]/.test(member)) return false;
  const path = ask(fileOfModule, source.path, module);
  const other = path === null ? undefined : sourceOf(path);
  if (!(other instanceof PythonSource)) return true;
  const sites = scopesOf(other).module.bindings.get(member)?.sites ?? [];
  const isMadeByCall = ({ parent }: Node): boolean =>
    parent?.field === "definition" || is(field(parent, "right"), "call");
  return sites.some(({ identifier, kind }) => kind === "import" || isMadeByCall(identifier));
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
  if (isRunAsTests(surroundings))
    return imported && !isStandard && !isExplained && mayBeFixture(surroundings, imported)
      ? "pytest"
      : undefined;
  const isOffered = !isStandard && (!isExplained || source.path.endsWith("__init__.py"));
  if (isOffered && (!imported || isOwnCode(surroundings, imported)) && isPublic(surroundings, name))
    return "code that imports this package";
  return isOffered || looksLikeSetting(surroundings, name, imported) ? hostOf(surroundings) : undefined;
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
