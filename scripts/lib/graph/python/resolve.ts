import { posix } from "node:path";
import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { isStandardName } from "../../languages/python/standard-library.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../../workspace/index/cross-file.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import { isUnder } from "../../workspace/root.ts";
import type { Resolution } from "../module-system.ts";
import { declaredRootsOf, isPackage, moduleOf } from "./packages.ts";

const IMPORTABLE = /\.(py[cdxi]?|so)$/;

/** A file, and the folder that would have to be on Python's path for an import to find it. */
interface Match {
  path: string;
  root: string;
}

const modulesByName: TableKind<string, { path: string }> = {
  rowsOf: (_, path) => (IMPORTABLE.test(path) ? [[moduleNameOf(path).replace(/\..*/, ""), { path }]] : []),
};

function matchesOf(index: CrossFileIndex, stem: string): Match[] {
  return index.lookUp(modulesByName, posix.basename(stem)).flatMap(({ path }) => {
    const module = moduleOf(path);
    if (!`/${module}`.endsWith(`/${stem}`) || !index.tree.document(path)) return [];
    return { path, root: module.slice(0, -stem.length - 1) || "." };
  });
}

/** In Python's order: a package hides a module of the same name. */
function filesUnder(index: CrossFileIndex, root: string, stem: string): string[] {
  const module = posix.join(root, stem);
  return [posix.join(module, "__init__"), ...(stem ? [module] : [])]
    .flatMap((path) => [`${path}.py`, `${path}.pyi`])
    .filter((path) => index.tree.document(path));
}

/** Python's path is not written down, so any folder around the importer that is no package may be on it. */
const rootsAround = (index: CrossFileIndex, from: string): string[] =>
  foldersFromRoot(from)
    .reverse()
    .filter((folder) => folder === "." || !isPackage(index, folder))
    .flatMap((folder) => [folder, posix.join(folder, "src")]);

const isStub = (path: string): boolean => path.endsWith(".pyi");

function declaredFile(index: CrossFileIndex, from: string, matches: Match[]): string | undefined {
  const roots = matches.length > 0 ? declaredRootsOf(index, from) : [];
  const [only, another] = matches.filter(({ path, root }) => roots.includes(root) && !isStub(path));
  return another ? undefined : only?.path;
}

/** An absolute import's other matches: a script in a package has that folder on its path, and any `src` may be installed. */
const isPlausible = (from: string, { root }: Match): boolean =>
  isUnder(from, root) || posix.basename(root) === "src";

/** Only a relative import, or one from the first folder on the path, is certain. */
export function resolve(index: CrossFileIndex, from: string, specifier: string): Resolution {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
  const stem = dotted.replaceAll(".", "/");
  const roots = dots
    ? foldersFromRoot(from)
        .reverse()
        .slice(dots.length - 1, dots.length)
    : index.remember(rootsAround, from);
  const [nearest = [], ...further] = roots.map((root) => filesUnder(index, root, stem));
  const found = [...nearest, ...further.flat()];
  const matches = dots || isStandardName(dotted.replace(/\..*/, "")) ? [] : matchesOf(index, stem);
  const file = found.find((path) => !isStub(path)) ?? declaredFile(index, from, matches);
  if (file && !found.includes(file)) found.push(file);
  const plausible = matches.filter((match) => isPlausible(from, match)).map(({ path }) => path);
  // A package hides a module even when its `__init__.py` cannot be read.
  const isHidden = file !== undefined && !file.endsWith("__init__.py") && isPackage(index, moduleOf(file));
  return {
    file,
    isCertain: file !== undefined && nearest.includes(file) && !isHidden,
    candidates: [...new Set([...found, ...plausible])],
  };
}

/** `sys.path` and `PYTHONPATH` can add any folder. */
export function guess(index: CrossFileIndex, _from: string, specifier: string): string[] {
  const parts = specifier.split(".");
  if (!parts[0] || isStandardName(parts[0])) return [];
  const matches = matchesOf(index, parts.join("/")).filter(({ root }) => !isPackage(index, root));
  if (matches.length > 0 || parts.length < 2) return matches.map(({ path }) => path);
  // A module may have moved deeper into its folder, and its importers still mean it.
  const folder = `/${parts.slice(0, -1).join("/")}/`;
  return index
    .lookUp(modulesByName, parts.at(-1) as string)
    .map(({ path }) => path)
    .filter((path) => `/${path}`.includes(folder) && !isPackage(index, posix.dirname(path)));
}

/** Whether the repository has a module that `import name` could find ahead of the standard one. */
export const isShadowed = defineQuery("python-shadowed", (index, importer: string, name: string) =>
  index
    .lookUp(modulesByName, name)
    .filter(({ path }) => !isStub(path))
    .map(({ path }) => posix.dirname(path.replace(/\/__init__\.\w+$/, "")))
    .some((folder) => folder === posix.dirname(importer) || !isPackage(index, folder)),
);
