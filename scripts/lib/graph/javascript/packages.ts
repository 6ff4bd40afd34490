import { posix } from "node:path";
import picomatch from "picomatch";
import { resolveExports, resolveImports } from "resolve-pkg-maps";
import { groupBy, memoize } from "../../system/collections.ts";
import { asObject, type Json, nearest, readJson, stringsIn } from "../../workspace/config/manifests.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import { isUnder } from "../../workspace/root.ts";
import type { Tree } from "../../workspace/tree.ts";
import { sourceStemOf } from "./paths.ts";

/** A folder with a `package.json`. */
export interface Package {
  folder: string;
  manifest: Json;
}

const LOCAL_VERSION = /^(?:file|link|portal):(.*)/;

export const packageAt = (tree: Tree, folder: string): Package => ({
  folder,
  manifest: readJson(tree, posix.join(folder, "package.json")),
});

export function packageAround(tree: Tree, path: string): Package | undefined {
  const manifest = nearest(tree, path, "package.json");
  return manifest ? packageAt(tree, posix.dirname(manifest)) : undefined;
}

/** The package that a specifier names. Undefined for a path, or an alias such as `@/a` or `#a`. */
export const packageNameOf = (specifier: string): string | undefined =>
  /^(@[\w.-]+\/)?\w[^/]*/.exec(specifier)?.[0];

export const versionsIn = memoize((manifest: Json): Map<string, unknown> => {
  const lists = Object.keys(manifest).filter((key) => /dependencies$/i.test(key));
  return new Map(lists.flatMap((key) => Object.entries(asObject(manifest[key]))));
});

/** The packages that the manifests around a file ask for. */
export const dependenciesOf = (tree: Tree, path: string): string[] =>
  foldersFromRoot(path).flatMap((folder) => [...versionsIn(packageAt(tree, folder).manifest).keys()]);

const foldersByName = memoize((tree: Tree) => {
  const manifests = tree
    .paths()
    .filter((path) => /(^|\/)package\.json$/.test(path) && !/(^|\/)node_modules\//.test(path));
  return groupBy(manifests.map(posix.dirname), (folder) => packageAt(tree, folder).manifest.name);
});

/** The repository's packages of this name, whether or not anything links to them. */
export const packagesNamed = (tree: Tree, name: string): Package[] =>
  foldersByName(tree)
    .get(name)
    ?.map((folder) => packageAt(tree, folder)) ?? [];

function isMember({ folder }: Package, workspace: Package): boolean {
  const { workspaces } = workspace.manifest;
  const patterns = stringsIn(asObject(workspaces).packages ?? workspaces);
  const matches = (pattern: string): boolean =>
    picomatch.isMatch(folder, posix.join(workspace.folder, pattern.replace(/^!|\/$/g, "")));
  const isNegated = (pattern: string): boolean => pattern.startsWith("!");
  return patterns.some(matches) && !patterns.filter(isNegated).some(matches);
}

/** One repository may hold several workspaces. Undefined when two are equally near. */
function nearestAmong(packages: readonly Package[], path: string): Package | undefined {
  const [only, another] =
    foldersFromRoot(path)
      .map((above) => packages.filter(({ folder }) => above === "." || isUnder(folder, above)))
      .findLast((inside) => inside.length > 0) ?? [];
  return another ? undefined : only;
}

/** The package of the repository that a file reaches by this name: its own, a linked folder or a workspace's. */
export function linkedPackage(tree: Tree, from: string, name: string): Package | undefined {
  const own = packageAround(tree, from);
  if (own?.manifest.name === name && own.manifest.exports) return own;
  const around = foldersFromRoot(from).map((folder) => packageAt(tree, folder));
  const asker = around.findLast(({ manifest }) => versionsIn(manifest).has(name));
  const version = String(asker && versionsIn(asker.manifest).get(name));
  const [, linked] = LOCAL_VERSION.exec(version) ?? [];
  if (asker && linked) return packageAt(tree, posix.join(asker.folder, linked, ".").replace(/\/$/, ""));
  // pnpm lists its members in a file of its own, and links only those that are asked for in this way.
  if (version.startsWith("workspace:")) return nearestAmong(packagesNamed(tree, name), from);
  const workspace = around.findLast(({ manifest }) => manifest.workspaces);
  return workspace && packagesNamed(tree, name).find((one) => isMember(one, workspace));
}

/** The subpaths of `exports` or `imports`, each with its targets under every condition. */
export function subpathsOf(map: unknown): Record<string, string[]> {
  const entries = Object.entries(asObject(map)).filter(([key]) => /^[.#]/.test(key));
  const subpaths: [string, unknown][] = entries.length > 0 ? entries : [[".", map]];
  return Object.fromEntries(subpaths.map(([key, targets]) => [key, stringsIn(targets)]));
}

/** The library throws for a subpath that is not listed, and for a malformed map. */
function orNone(find: () => string[]): string[] {
  try {
    return [...new Set(find())];
  } catch {
    return [];
  }
}

export const mainFilesOf = ({ main, module, browser }: Json): string[] =>
  [main, module, browser].filter((entry) => typeof entry === "string");

/** Where a subpath of a package leads under any condition, from its folder. The empty one is the package itself. */
export function exportTargets({ manifest }: Package, subpath: string): string[] {
  if (manifest.exports) return orNone(() => resolveExports(subpathsOf(manifest.exports), subpath, []));
  if (subpath) return [subpath];
  const main = mainFilesOf(manifest);
  return [...(main.length > 0 ? main : ["index"]), ...stringsIn([manifest.types, manifest.typings])];
}

/** Where a `#name` leads under any condition: paths from the package's folder, or other packages. */
export const importTargets = ({ manifest }: Package, specifier: string): string[] =>
  orNone(() => resolveImports(subpathsOf(manifest.imports), specifier, []));

/** Whether a `#name` leads to the same place under every condition. */
export function isUnconditional({ manifest }: Package, specifier: string): boolean {
  const entries = Object.entries(asObject(manifest.imports));
  const plain = entries.map(([key, target]) => [key, typeof target === "string" ? target : null]);
  return orNone(() => resolveImports(Object.fromEntries(plain), specifier, [])).length > 0;
}

const offeredBy = memoize(({ main, module, exports, browser }: Json): string[] =>
  stringsIn([main, module, exports, browser]).map(sourceStemOf).filter(Boolean),
);

const entryTest = memoize((manifest: Json) => {
  const commands = stringsIn(manifest.bin);
  // A build may put its output anywhere, but a subpath mostly has the name of its source.
  const subpaths = Object.keys(subpathsOf(manifest.exports)).filter((key) => /^\.\/[^*]+$/.test(key));
  const named = [...commands, ...subpaths].map(sourceStemOf).filter(Boolean);
  return picomatch([...offeredBy(manifest), ...named, "index"], { bash: true });
});

export const isLibrary = ({ manifest }: Package): boolean =>
  offeredBy(manifest).length > 0 && manifest.private !== true;

/** A file's path from the folder of the package that holds it. */
export const pathIn = ({ folder }: Package, path: string): string =>
  folder === "." ? path : path.slice(folder.length + 1);

/** Whether the manifest names a file, or what it is built to. */
export const isEntryOf = (home: Package, path: string): boolean =>
  entryTest(home.manifest)(sourceStemOf(pathIn(home, path)));
