import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import { readJson } from "../../workspace/config/manifests.ts";
import type { CrossFileIndex, TableKind } from "../../workspace/index/cross-file.ts";
import { isDeclarationFile } from "../../workspace/paths.ts";
import type { Tree } from "../../workspace/tree.ts";
import { type Resolution, UNRESOLVED } from "../module-system.ts";
import { aliasTargetsOf } from "./aliases.ts";
import {
  dependenciesOf,
  exportTargets,
  importTargets,
  isUnconditional,
  linkedPackage,
  mainFilesOf,
  type Package,
  packageAround,
  packageAt,
  packageNameOf,
  packagesNamed,
} from "./packages.ts";
import { filesAt, isRelative, moduleOf, sourceStemOf } from "./paths.ts";

// A resolver for a bundler reads the disk and stops at the first match. This one must also answer for a commit
// and for edits that are not written yet, and must know when two files match.

const SOURCE_FOLDERS = ["src", "source", "lib", "."];
const IN_BUILD_FOLDER = /^(?:(.*?)\/)??((?:dist|build|out|lib)\/.*)/;
const ALIAS_PREFIX = /^[@~#$][^/]*\/|^#/;

function among(files: readonly string[]): Resolution {
  const candidates = [...new Set(files)];
  const [file, another] = candidates.filter((path) => !isDeclarationFile(path));
  return { file: another ? undefined : file, isCertain: false, candidates };
}

function resolvePath(tree: Tree, path: string): Resolution {
  const files = filesAt(tree, path);
  // A folder's manifest can name another file than its index.
  const mains = mainFilesOf(readJson(tree, posix.join(path, "package.json"))).map((main) =>
    filesAt(tree, posix.join(path, main)),
  );
  const resolution = among([...files, ...mains.flat()]);
  const { file } = resolution;
  return {
    ...resolution,
    isCertain: file !== undefined && [files, ...mains].every((one) => one.includes(file)),
  };
}

/** A manifest often names build output, and the file that matters is its source. */
function sourcesOf({ tree, eligibility }: CrossFileIndex, { folder }: Package, target: string): string[] {
  const named = filesAt(tree, posix.join(folder, target));
  if (isDeclarationFile(target)) return named;
  const ownFilesAt = (path: string): string[] =>
    filesAt(tree, posix.join(folder, path)).filter((file) => !eligibility.whyIneligible(file));
  const places = [target, ...SOURCE_FOLDERS.map((source) => posix.join(source, sourceStemOf(target)))];
  return places.map(ownFilesAt).find((files) => files.length > 0) ?? named;
}

/** Tests and scripts often import the build's output, and so use its source. */
function resolveRelative(index: CrossFileIndex, path: string): Resolution {
  const resolution = resolvePath(index.tree, path);
  const [, folder = ".", built] = IN_BUILD_FOLDER.exec(path) ?? [];
  if (!built || (resolution.file && !index.eligibility.whyIneligible(resolution.file))) return resolution;
  const sources = sourcesOf(index, packageAt(index.tree, folder), built);
  return { ...resolution, candidates: [...new Set([...resolution.candidates, ...sources])] };
}

function filesOffered(index: CrossFileIndex, home: Package, name: string, specifier: string): string[] {
  const subpath = specifier.slice(name.length + 1);
  return exportTargets(home, subpath).flatMap((target) => sourcesOf(index, home, target));
}

function filesInLinkedPackage(index: CrossFileIndex, from: string, specifier: string): string[] {
  const name = packageNameOf(specifier);
  const home = name && linkedPackage(index.tree, from, name);
  return home ? filesOffered(index, home, name, specifier) : [];
}

/** Node defines `#name`, so it is as certain as a path when no condition changes it. */
function resolveSubpathImport(index: CrossFileIndex, from: string, specifier: string): Resolution {
  const home = packageAround(index.tree, from);
  if (!home) return UNRESOLVED;
  const targets = importTargets(home, specifier);
  const resolution = among(
    targets.flatMap((target) =>
      isRelative(target) ? sourcesOf(index, home, target) : filesInLinkedPackage(index, from, target),
    ),
  );
  const [only = ""] = targets;
  if (!isUnconditional(home, specifier) || !isRelative(only)) return resolution;
  const { file, isCertain } = resolvePath(index.tree, posix.join(home.folder, only));
  return { ...resolution, isCertain: isCertain && file === resolution.file };
}

/**
 * What `paths` and workspaces give is never certain: a bundler or a test runner has aliases of its own, and
 * what is installed or built may be older than the source.
 */
export function resolve(index: CrossFileIndex, from: string, specifier: string): Resolution {
  const { tree } = index;
  if (isRelative(specifier))
    return index.remember(resolveRelative, posix.join(posix.dirname(from), specifier));
  if (specifier.startsWith("node:")) return UNRESOLVED;
  const aliased = aliasTargetsOf(index, from, specifier).flatMap(
    (targets) =>
      targets.map((target) => resolvePath(tree, target).candidates).find(({ length }) => length > 0) ?? [],
  );
  if (aliased.length > 0) return among(aliased);
  if (specifier.startsWith("#")) return resolveSubpathImport(index, from, specifier);
  return isBuiltin(specifier) ? UNRESOLVED : among(filesInLinkedPackage(index, from, specifier));
}

const modulesByName: TableKind<string, { path: string }> = {
  rowsOf: (_, path) =>
    languageOf(path)?.family === "javascript" ? [[posix.basename(moduleOf(path)), { path }]] : [],
};

/** Any tool's settings can define `@/lib/a`, `#a` or `lib/a`, so it may mean each file whose path ends so. */
export function guess(index: CrossFileIndex, from: string, specifier: string): string[] {
  const { tree } = index;
  const endingIn = (tail: string): string[] =>
    index
      .lookUp(modulesByName, posix.basename(tail))
      .map(({ path }) => path)
      .filter((path) => `/${moduleOf(path)}`.endsWith(`/${tail}`) && tree.document(path));
  if (isRelative(specifier)) {
    const module = moduleOf(posix.join(posix.dirname(from), specifier));
    return endingIn(module).filter((path) => moduleOf(path) === module);
  }
  if (isBuiltin(specifier)) return [];
  const name = packageNameOf(specifier) ?? "";
  const namesakes = name
    ? packagesNamed(tree, name).flatMap((home) => filesOffered(index, home, name, specifier))
    : [];
  if (namesakes.length > 0 || dependenciesOf(tree, from).includes(name)) return namesakes;
  return endingIn(moduleOf(specifier.replace(ALIAS_PREFIX, "").replace(/^\//, "")));
}
