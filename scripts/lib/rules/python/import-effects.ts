import { leadsTo } from "../../graph/cycles.ts";
import {
  isAnyImportLeanedOn,
  isLeanedOn,
  isTriedElsewhere,
  leansOnSubmodule,
} from "../../graph/python/import-reliance.ts";
import { candidatesOfModule, fileOfModule } from "../../graph/python/modules.ts";
import { isShadowed } from "../../graph/python/resolve.ts";
import { ancestor, type Node } from "../../languages/python/ast.ts";
import { type Imported, importsIn } from "../../languages/python/imports.ts";
import { certainlyDefines, loadsQuietly } from "../../languages/python/loading.ts";
import { scopesOf } from "../../languages/python/scopes.ts";
import { PythonSource } from "../../languages/python/source.ts";
import {
  isInEveryPython,
  isQuietStandard,
  LAZY_SUBMODULES,
  loadsSubmodules,
} from "../../languages/python/standard-library.ts";
import { memoize } from "../../system/collections.ts";
import { anyOf } from "../../system/words.ts";
import type { Surroundings } from "./shared.ts";

/** What else would go with an import: nothing, perhaps something, or what looks like its purpose. */
export type LoadEffect = "none" | "unknown" | "likely";

/** Modules that are commonly imported for what loading them does. */
const ACTS_WHEN_LOADED = anyOf(
  "",
  /^(readline|rlcompleter|site|sitecustomize|this|antigravity|encodings|_strptime|setuptools|mpl_toolkits)\b/,
  /(^|[._])(signals|receivers|models|routes|views|handlers|tasks|admin|plugins?|hooks|patch\w*|register\w*|monkey\w*|autoload|bootstrap|setup|init)$/,
);

const MOVES_IMPORTS = /\bsys\.path\b|\bchdir\(/;

const rootOf = (module: string): string => module.split(".")[0] ?? "";

/** What `from` takes may be a module too. */
const modulesOf = ({ module, member }: Imported): string[] =>
  member ? [module, `${module}.${member}`] : [module];

const isStandard = ({ source, ask }: Surroundings, module: string): boolean =>
  isQuietStandard(module) && !ask(isShadowed, source.path, rootOf(module));

/** Test runners find their cases and fixtures among a module's names. */
export const isRunAsTests = ({ source, file }: Surroundings): boolean =>
  file.kind === "test" || /\b(unittest|pytest)\.main\(|\bloadTestsFrom/.test(source.text);

const leansOnAnyImport = memoize((source: PythonSource): boolean =>
  LAZY_SUBMODULES.some((dotted) => leansOnSubmodule(source.text, dotted)),
);

/** One standard module loads others, so it may be what makes `urllib.parse` work after `import urllib`. */
function effectOfStandard({ source, ask }: Surroundings, modules: string[]): LoadEffect {
  if (/\bsys\.(modules|meta_path)\b|\bchroot\(|\b__subclasses__\b/.test(source.text)) return "unknown";
  const mayBeLeanedOn =
    modules.some(loadsSubmodules) && (leansOnAnyImport(source) || ask(isAnyImportLeanedOn, source.path));
  return mayBeLeanedOn ? "unknown" : "none";
}

/** A standard module gains names with each version of Python, so a caller may be waiting for an `ImportError`. */
function mayProbeVersion({ source, ask }: Surroundings, { statement, module, member }: Imported): boolean {
  if (member === undefined || isInEveryPython(module, member)) return false;
  if (!ancestor(statement, "function_definition")) return ask(isTriedElsewhere, source.path);
  return /\b(Import|ModuleNotFound)Error\b/.test(source.text) || ask(isTriedElsewhere, source.path);
}

function walksInto(source: PythonSource, dotted: string): boolean {
  const isRenamedModule = (node: Node): boolean =>
    scopesOf(source)
      .bindingOf(node)
      ?.sites.some(({ identifier }) => identifier.field === "alias") === true;
  return source.nodes("attribute").some((node) => {
    const [owner, name] = node.children as [Node, Node];
    return (
      source.textOf(node) === dotted || (dotted.endsWith(`.${source.textOf(name)}`) && isRenamedModule(owner))
    );
  });
}

function loadsSubmoduleInUse({ source, ask }: Surroundings, imported: Imported): boolean {
  const paths = modulesOf(imported).map((path) => path.replace(/^\.+/, ""));
  const mayBeSubmodule = (path: string): boolean =>
    path.includes(".") && (!isQuietStandard(rootOf(path)) || LAZY_SUBMODULES.includes(path));
  return paths
    .filter(mayBeSubmodule)
    .some((dotted) => walksInto(source, dotted) || ask(isLeanedOn, source.path, dotted));
}

/** Whether the statement would still load its module without this name. */
export const sharesStatement = (source: PythonSource, { member, statement }: Imported): boolean =>
  member !== undefined && importsIn(source, statement).length > 1;

/** Whether each module of the repository that the import may mean defines the name, so that taking it runs nothing. */
function takesDefinedName(
  { source, ask, sourceOf }: Surroundings,
  { module, member = "" }: Imported,
): boolean {
  const defines = (path: string): boolean => {
    const other = sourceOf(path);
    return (
      !/(^|\/)__init__\.|\.pyi$/.test(path) &&
      other instanceof PythonSource &&
      certainlyDefines(other, member)
    );
  };
  const paths = ask(candidatesOfModule, source.path, module);
  return paths.length > 0 && paths.every(defines);
}

/** In an import cycle a name may not be defined yet, and a `try` elsewhere may be waiting for that error. */
const mayFailInCycle = ({ source, ask }: Surroundings, { module }: Imported): boolean =>
  ask(candidatesOfModule, source.path, module).some(
    (path) =>
      [source.path, path].some((one) => ask(isTriedElsewhere, one)) && ask(leadsTo, path, source.path),
  );

function effectInRepository(context: Surroundings, imported: Imported): LoadEffect {
  const { module, member, statement } = imported;
  const { source, ask, sourceOf } = context;
  const staysLoaded = sharesStatement(source, imported);
  if (staysLoaded && mayFailInCycle(context, imported)) return "unknown";
  if (staysLoaded && takesDefinedName(context, imported)) return "none";
  const path = ask(fileOfModule, source.path, module);
  const other = path === null ? undefined : sourceOf(path);
  if (!(other instanceof PythonSource)) return "unknown";
  if (member !== undefined && !certainlyDefines(other, member)) return "unknown";
  if (staysLoaded) return "none";
  if (!loadsQuietly(other)) return member === undefined ? "likely" : "unknown";
  const loaded = other
    .nodes("import_statement", "import_from_statement")
    .flatMap((inner) => importsIn(other, inner));
  const areStandard = loaded.every((inner) => !ask(isShadowed, other.path, rootOf(inner.module)));
  // A later import would look somewhere else, or copy a name that this file has replaced by then.
  const copiesChangedName = ({ module: from, member: name }: Imported): boolean =>
    name !== undefined && source.text.includes(`${from}.${name}`);
  if (MOVES_IMPORTS.test(source.text.slice(statement.end)) || loaded.some(copiesChangedName))
    return "unknown";
  // Loading a package's module also loads the package, and sets an attribute on it.
  if (!areStandard || module.includes(".")) return "unknown";
  return effectOfStandard(context, loaded.flatMap(modulesOf));
}

export function loadEffectOf(context: Surroundings, imported: Imported): LoadEffect {
  const { module, member } = imported;
  if (loadsSubmoduleInUse(context, imported)) return "likely";
  if (modulesOf(imported).some((path) => isStandard(context, path)))
    return mayProbeVersion(context, imported) ? "unknown" : effectOfStandard(context, modulesOf(imported));
  return ACTS_WHEN_LOADED.test(member ? `${module}.${member}` : module)
    ? "likely"
    : effectInRepository(context, imported);
}
