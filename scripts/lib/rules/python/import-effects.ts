import { type Imported, importsIn } from "../../languages/python/imports.ts";
import { certainlyDefines, loadsQuietly } from "../../languages/python/loading.ts";
import { PythonSource } from "../../languages/python/source.ts";
import { isQuietStandard, LAZY_SUBMODULES } from "../../languages/python/standard-library.ts";
import { fileOfModule, isShadowed } from "../../project/python-modules.ts";
import { isLeanedOn, leansOnSubmodule } from "../../project/python-reach.ts";
import { memoize } from "../../system/collections.ts";
import type { Context } from "./shared.ts";

/** What else would go with an import: nothing, perhaps something, or what looks like its purpose. */
export type LoadEffect = "none" | "unknown" | "likely";

/** Modules that are commonly imported for what loading them does. */
const ACTS_WHEN_LOADED =
  /^(readline|rlcompleter|site|sitecustomize|this|antigravity|encodings|_strptime|setuptools|mpl_toolkits)\b|(^|[._])(signals|receivers|models|routes|views|handlers|tasks|admin|plugins?|hooks|patch\w*|register\w*|monkey\w*|autoload|bootstrap|setup|init)$/;

const rootOf = (module: string): string => module.split(".")[0] ?? "";

const isStandard = ({ source, ask }: Context, module: string): boolean =>
  isQuietStandard(module) && !ask(isShadowed, source.path, rootOf(module));

/** One standard module loads others, so any import may be what makes `urllib.parse` work after `import urllib`. */
const leansOnAnyImport = memoize((source: PythonSource): boolean =>
  LAZY_SUBMODULES.some((dotted) => leansOnSubmodule(source.text, dotted)),
);

function loadsSubmoduleInUse({ source, ask }: Context, { module, member }: Imported): boolean {
  const paths = [module, `${module}.${member}`]
    .slice(0, member ? 2 : 1)
    .map((path) => path.replace(/^\.+/, ""));
  const mayBeSubmodule = (path: string): boolean =>
    path.includes(".") && (!isQuietStandard(rootOf(path)) || LAZY_SUBMODULES.includes(path));
  return paths.filter(mayBeSubmodule).some((dotted) => {
    const isWalkedInto = source.nodes("attribute").some((node) => source.textOf(node) === dotted);
    return isWalkedInto || ask(isLeanedOn, source.path, dotted);
  });
}

function effectInRepository(context: Context, { module, member, statement }: Imported): LoadEffect {
  const { source, ask, sourceOf } = context;
  const path = ask(fileOfModule, source.path, module);
  const other = path === null ? undefined : sourceOf(path);
  if (!(other instanceof PythonSource)) return "unknown";
  if (member !== undefined && !certainlyDefines(other, member)) return "unknown";
  const staysLoaded = member !== undefined && importsIn(source, statement).length > 1;
  if (staysLoaded) return "none";
  if (!loadsQuietly(other)) return member === undefined ? "likely" : "unknown";
  const loaded = other
    .nodes("import_statement", "import_from_statement")
    .flatMap((inner) => importsIn(other, inner));
  const areStandard = loaded.every((inner) => !ask(isShadowed, other.path, rootOf(inner.module)));
  // Loading a package's module also loads the package, and sets an attribute on it.
  return areStandard && !module.includes(".") ? "none" : "unknown";
}

export function loadEffectOf(context: Context, imported: Imported): LoadEffect {
  const { module, member } = imported;
  if (loadsSubmoduleInUse(context, imported)) return "likely";
  if (isStandard(context, module) || isStandard(context, `${module}.${member}`))
    return leansOnAnyImport(context.source) ? "unknown" : "none";
  return ACTS_WHEN_LOADED.test(member ? `${module}.${member}` : module)
    ? "likely"
    : effectInRepository(context, imported);
}
