import { posix } from "node:path";
import picomatch from "picomatch";
import { frameworkOf } from "../../languages/components/framework.ts";
import { toolSettingsFor } from "../../workspace/config/build-tools.ts";
import { asObject, type Json, nearest, readJson } from "../../workspace/config/manifests.ts";
import { defineQuery } from "../../workspace/index/cross-file.ts";
import { foldersFromRoot } from "../../workspace/paths.ts";
import { isUnder } from "../../workspace/root.ts";
import type { Tree } from "../../workspace/tree.ts";
import { exportTargets, linkedPackage, type Package, packageAt, packageNameOf } from "./packages.ts";

/** What the fixes need to know about how a file is compiled. */
export interface CompilerSettings {
  /** What becomes of an import that no value uses. */
  unusedImports: "erased" | "kept" | "unknown";
  checksJavaScript: boolean;
  /** JSX needs no name in scope. */
  hasAutomaticJsx: boolean;
  /** The names that JSX is compiled to calls of. */
  jsxNames: string[];
}

interface Effective {
  options: Json;
  /** Those of `files`, `include` and `exclude` that are set, as patterns from the root. */
  lists: Record<string, string[]>;
  /** The folder of the file that sets each option, which its paths are relative to. */
  origins: Record<string, string>;
  /** False when a file that it extends could not be read. */
  isComplete: boolean;
}

const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

export const configOf = (tree: Tree, path: string): string | undefined =>
  nearest(tree, path, "tsconfig.json") ?? nearest(tree, path, "jsconfig.json");

/** Where a package keeps the configuration that `extends` names, in the order that TypeScript asks. */
function placeIn(home: Package, subpath: string): string | undefined {
  const { exports, tsconfig } = home.manifest;
  const named = subpath || (typeof tsconfig === "string" ? tsconfig : "tsconfig.json");
  const [only, another] = exports ? exportTargets(home, subpath) : [named];
  return only && !another ? posix.join(home.folder, only) : undefined;
}

function locate(tree: Tree, from: string, target: string): string | undefined {
  const fileAt = (path: string | undefined): string | undefined =>
    path && [path, `${path}.json`, posix.join(path, "tsconfig.json")].find((one) => tree.document(one));
  if (target.startsWith(".")) return fileAt(posix.join(posix.dirname(from), target));
  const name = packageNameOf(target);
  if (!name) return undefined;
  const installed = foldersFromRoot(from)
    .reverse()
    .map((folder) => packageAt(tree, posix.join(folder, "node_modules", name)));
  // A workspace installs its packages as links, which the tree does not follow.
  return [...installed, linkedPackage(tree, from, name)]
    .map((home) => fileAt(home && placeIn(home, target.slice(name.length + 1))))
    .find(Boolean);
}

function effective(tree: Tree, path: string | undefined, children: string[] = []): Effective {
  if (path === undefined || children.includes(path))
    return { options: {}, lists: {}, origins: {}, isComplete: false };
  const config = readJson(tree, path);
  const bases = asStrings(config.extends).map((base) =>
    effective(tree, locate(tree, path, base), [...children, path]),
  );
  const lists = ["files", "include", "exclude"]
    .filter((key) => key in config)
    .map((key) => [key, asStrings(config[key]).map((pattern) => posix.join(posix.dirname(path), pattern))]);
  const own = asObject(config.compilerOptions);
  const origins = Object.keys(own).map((option) => [option, posix.dirname(path)]);
  return {
    origins: Object.assign({}, ...bases.map((base) => base.origins), Object.fromEntries(origins)),
    lists: Object.assign({}, ...bases.map((base) => base.lists), Object.fromEntries(lists)),
    options: Object.assign({}, ...bases.map(({ options }) => options), own),
    isComplete: bases.every(({ isComplete }) => isComplete),
  };
}

function unusedImportsUnder({ options, isComplete }: Effective): CompilerSettings["unusedImports"] {
  if (options.verbatimModuleSyntax || options.preserveValueImports) return "kept";
  // These go with tools that only strip types, or keep the import in some cases.
  const isForNode =
    options.erasableSyntaxOnly ||
    options.rewriteRelativeImportExtensions ||
    (options.allowImportingTsExtensions && /^node/i.test(String(options.module)));
  const mayKeep = isForNode || (options.importsNotUsedAsValues ?? "remove") !== "remove";
  return isComplete && !mayKeep ? "erased" : "unknown";
}

/** Whether a configuration in a folder above the file names it. */
function includes({ lists: { files, include, exclude = [] } }: Effective, path: string): boolean {
  const matches = (pattern: string): boolean => {
    const stem = pattern.replace(/\/$/, "").replace(/[()[\]{}!+@]/g, "\\$&");
    return stem === "." || picomatch.isMatch(path, [stem, `${stem}/**`]);
  };
  if (files?.includes(path)) return true;
  return (include ? include.some(matches) : !files) && !exclude.some(matches);
}

/** Undefined stands for one that cannot be found. */
function referencesOf(tree: Tree, config: string | undefined): (string | undefined)[] {
  if (config === undefined) return [];
  return [readJson(tree, config).references]
    .flat()
    .flatMap((entry) => asStrings(asObject(entry).path))
    .map((target) => locate(tree, config, `./${target}`));
}

/** The nearest configuration, and those that it refers to which name the file. */
export function configsCovering(tree: Tree, path: string): string[] {
  const own = configOf(tree, path);
  const covers = (config: string): boolean => {
    const folder = posix.dirname(config);
    return (folder === "." || isUnder(path, folder)) && includes(effective(tree, config), path);
  };
  const referred = referencesOf(tree, own).filter((config) => config !== undefined);
  return own ? [own, ...referred.filter(covers)] : [];
}

/** The `target` of each configuration that covers a file. */
export const compileTargetsOf = (tree: Tree, path: string): string[] =>
  configsCovering(tree, path).flatMap((config) => asStrings(effective(tree, config).options.target));

interface PathSettings {
  /** From the root. */
  baseUrl: string | undefined;
  /** The folder that the targets of `paths` start from. */
  pathsBase: string;
  paths: Record<string, string[]>;
}

const hasOneStarAtMost = (pattern: string): boolean => pattern.indexOf("*") === pattern.lastIndexOf("*");

/** A configuration's `baseUrl` and `paths`, less what the compiler would refuse. */
export function pathSettingsOf(tree: Tree, config: string): PathSettings {
  const { options, origins } = effective(tree, config);
  const fromRoot = (folder = ".", path = "."): string => {
    const [, inConfigDir] = /^\$\{configDir\}(.*)/.exec(path) ?? [];
    return inConfigDir === undefined
      ? posix.join(folder, path)
      : posix.join(posix.dirname(config), inConfigDir);
  };
  const baseUrl =
    typeof options.baseUrl === "string" ? fromRoot(origins.baseUrl, options.baseUrl) : undefined;
  const pathsBase = baseUrl ?? fromRoot(origins.paths);
  const targetsOf = (targets: unknown): string[] =>
    asStrings(targets)
      .filter((target) => hasOneStarAtMost(target) && !posix.isAbsolute(target))
      .map((target) => `./${posix.relative(pathsBase, fromRoot(pathsBase, target))}`);
  const paths = Object.entries(asObject(options.paths))
    .filter(([pattern]) => hasOneStarAtMost(pattern))
    .map(([pattern, targets]) => [pattern, targetsOf(targets)]);
  return { baseUrl, pathsBase, paths: Object.fromEntries(paths) };
}

/** Node runs TypeScript by blanking out its types, and needs the `.ts` in each relative import. */
const WRITTEN_FOR_NODE = /^#!.*\bnode\s*$|\b(from|import)\s*\(?["'][.#][^"'\n]*\.[cm]?ts["']/m;

/** Whether something may compile or run a TypeScript file that does not follow these configurations. */
const mayBypass = (tree: Tree, path: string, configs: readonly Effective[]): boolean =>
  !configs.some((config) => includes(config, path)) ||
  WRITTEN_FOR_NODE.test(tree.document(path)?.text ?? "") ||
  toolSettingsFor(tree, path).keepsImports;

/** The nearest configuration and those that it refers to may each be the one in force, so all must agree. */
export const compilerSettings = defineQuery(
  "compiler-settings",
  ({ tree }, path: string): CompilerSettings => {
    const own = configOf(tree, path);
    const configs = [own, ...referencesOf(tree, own)].map((config) => effective(tree, config));
    const [verdict = "unknown", ...dissent] = new Set(configs.map(unusedImportsUnder));
    const valuesOf = (...keys: string[]): string[] =>
      configs.flatMap(({ options }) => keys.flatMap((key) => asStrings(options[key])));
    const jsx = valuesOf("jsx");
    const isBypassed = verdict === "erased" && /\.[cm]?tsx?$/.test(path) && mayBypass(tree, path, configs);
    return {
      // Which of a component's imports stay is up to its own compiler.
      unusedImports: dissent.length > 0 || isBypassed || frameworkOf(path) ? "unknown" : verdict,
      checksJavaScript: configs.some(({ options }) => options.checkJs === true),
      hasAutomaticJsx: jsx.length > 0 && jsx.every((mode) => /^react-jsx/i.test(mode)),
      jsxNames: valuesOf("jsxFactory", "jsxFragmentFactory", "reactNamespace").map((name) =>
        name.replace(/\..*/, ""),
      ),
    };
  },
);
