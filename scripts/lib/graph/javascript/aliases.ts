import { posix } from "node:path";
import type * as GetTsconfig from "get-tsconfig";
import { memoize } from "../../system/collections.ts";
import { requireExternal } from "../../system/installation.ts";
import { stringsIn } from "../../workspace/config/manifests.ts";
import type { CrossFileIndex } from "../../workspace/index/cross-file.ts";
import type { Listing } from "../../workspace/listing.ts";
import { mainFilesOf, packageAround, subpathsOf } from "./packages.ts";
import { configsCovering, pathSettingsOf } from "./tsconfig.ts";

/** A specifier, or a pattern for some, and the path from the root that it stands for. */
export interface Alias {
  pattern: string;
  target: string;
}

/** The matcher wants absolute paths. Whatever it puts outside this folder is outside the repository. */
const ROOT = "/repository";

type Matcher = (specifier: string) => string[];

function matcherOf({ tree }: CrossFileIndex, config: string): Matcher | undefined {
  const { baseUrl, pathsBase, paths } = pathSettingsOf(tree, config);
  if (baseUrl === undefined && Object.keys(paths).length === 0) return undefined;
  const { createPathsMatcher }: typeof GetTsconfig = requireExternal("get-tsconfig");
  const match = createPathsMatcher({
    path: posix.join(ROOT, pathsBase, "tsconfig.json"),
    config: { compilerOptions: { paths, ...(baseUrl !== undefined && { baseUrl: "." }) } },
  });
  return (specifier) =>
    (match?.(specifier) ?? []).map((path) => posix.relative(ROOT, path.replace(/^\w:/, "")));
}

const matchersFor = (index: CrossFileIndex, path: string): Matcher[] =>
  configsCovering(index.tree, path).flatMap((config) => index.remember(matcherOf, config) ?? []);

/** For each tsconfig that may be in force, the paths that its `paths` and `baseUrl` give, in the order to try them. */
export const aliasTargetsOf = (index: CrossFileIndex, from: string, specifier: string): string[][] =>
  index.remember(matchersFor, from).map((match) => match(specifier));

const configsIn = memoize(({ paths }: Listing): string[] =>
  paths.filter((path) => /(^|\/)[jt]sconfig[^/]*\.json$/.test(path)),
);

function aliasesOfConfigs({ tree }: CrossFileIndex): Alias[] {
  const aliases = configsIn(tree.snapshot.listing()).flatMap((config) => {
    const { pathsBase, paths } = pathSettingsOf(tree, config);
    return Object.entries(paths).flatMap(([pattern, targets]) =>
      targets.map((target) => ({ pattern, target: posix.join(pathsBase, target) })),
    );
  });
  // Many configurations extend one base.
  return [...new Map(aliases.map((alias) => [`${alias.pattern} ${alias.target}`, alias])).values()];
}

function aliasesOfPackage({ tree }: CrossFileIndex, path: string): Alias[] {
  const home = packageAround(tree, path);
  if (!home) return [];
  const { folder, manifest } = home;
  const mains = ["index", ...mainFilesOf(manifest), ...stringsIn([manifest.types, manifest.typings])];
  const subpaths = [subpathsOf(mains), subpathsOf(manifest.exports), subpathsOf(manifest.imports)];
  // By a path, the package has its folder's name.
  const names = [...stringsIn(manifest.name), folder];
  return subpaths
    .flatMap(Object.entries<string[]>)
    .flatMap(([key, targets]) =>
      (key.startsWith("#") ? [key] : names.map((name) => posix.join(name, key))).flatMap((pattern) =>
        targets.map((target) => ({ pattern, target: posix.join(folder, target) })),
      ),
    );
}

/** The aliases that could lead to a file: those of every tsconfig, and those of its own package. */
export const aliasesAround = (index: CrossFileIndex, path: string): Alias[] => [
  ...index.remember(aliasesOfConfigs, ""),
  ...aliasesOfPackage(index, path),
];
