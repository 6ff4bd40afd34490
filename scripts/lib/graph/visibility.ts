import { posix } from "node:path";
import picomatch from "picomatch";
import { frameworkOf } from "../languages/components/framework.ts";
import { isFullyRead, languageOf } from "../languages/registry.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "../project/cross-file.ts";
import { nearest, readJson } from "../project/manifests.ts";
import type { Sieve } from "../project/table.ts";
import { resolve } from "./javascript/loading.ts";
import { standsInForStandard } from "./python/modules.ts";

/** Who can use what a file exports. */
export type Audience =
  /** Code outside the repository, or a framework that loads the file by its path. */
  | "unknown"
  /** Other files, which spell out each name that they take. */
  | "importers";

const BUILD_FOLDERS = /^((\.|src|source|lib|dist|build|out|esm\d*|cjs|mjs|dts|types)\/)+/;
const JAVASCRIPT_IMPORT =
  /(\*(?: as [\w$]+)? from|\}\s*from|from|\}\s*=\s*require\(|require\(|import\()\s*["'](\.[^"'\n]*|[@~#]\/[^"'\n]+)["']/g;
const EMBEDS_SCRIPTS = /\.(astro|mdx?|svx|html?|marko)$/;
const PYTHON_IMPORT = /^[ \t]*(?:from +([\w.]+) +import +(\([^)]*|.*)|import +(.*))/gm;

const stemOf = (path: string): string => path.replace(BUILD_FOLDERS, "").replace(/(\.d)?\.[cm]?[jt]sx?$/, "");

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}

/** The files that a package offers, without their build folders and extensions. */
function entriesOf({ tree }: CrossFileIndex, manifest: string): string[] {
  const { main, module, exports, browser } = readJson(tree, manifest);
  return [...new Set(stringsIn([main, module, exports, browser]).map(stemOf))].filter(Boolean);
}

const manifests: TableKind<string, { path: string; isEntry(stem: string): boolean; isLibrary: boolean }> = {
  rowsOf(index, path) {
    if (posix.basename(path) !== "package.json") return [];
    const entries = entriesOf(index, path);
    const isLibrary = entries.length > 0 && readJson(index.tree, path).private !== true;
    return [[path, { path, isEntry: picomatch([...entries, "index"], { bash: true }), isLibrary }]];
  },
};

function packageOf(index: CrossFileIndex, path: string) {
  const manifest = nearest(index.tree, path, "package.json");
  return manifest ? index.lookUp(manifests, manifest)[0] : undefined;
}

interface Import {
  path: string;
  /** It takes the module as one value, or all its names at once. */
  isWhole: boolean;
}

function javaScriptImports(index: CrossFileIndex, path: string, text: string): [string, Import][] {
  return [...text.matchAll(JAVASCRIPT_IMPORT)].flatMap(([, form = "", specifier = ""]) => {
    const target = resolve(index, path, specifier) ?? moduleKey(specifier);
    return [[target, { path, isWhole: !form.startsWith("}") }]];
  });
}

function pythonImports(path: string, text: string): [string, Import][] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, names, modules]) => {
    const rows = ((names ?? modules)?.match(/\w+/g) ?? []).map((name): [string, Import] => [
      moduleKey(name),
      { path, isWhole: false },
    ]);
    const module = from?.split(".").at(-1);
    return module ? [...rows, [moduleKey(module), { path, isWhole: names?.trim() === "*" }]] : rows;
  });
}

/** Stands for any module of this name, where the file cannot be told. */
const moduleKey = (path: string): string => `*/${posix.parse(path).name}`;

/** Read from the text: parsing every file for this would double the cost of an audit. */
const importsByTarget: TableKind<string, Import> = {
  rowsOf(index, path) {
    const family = languageOf(path)?.family;
    const text = (isFullyRead(path) || EMBEDS_SCRIPTS.test(path)) && index.tree.document(path)?.text;
    if (!text) return [];
    return family === "python" ? pythonImports(path, text) : javaScriptImports(index, path, text);
  },
};

function isPythonLibrary(index: CrossFileIndex, path: string): boolean {
  if (standsInForStandard(index, path)) return true;
  return ["pyproject.toml", "setup.py", "setup.cfg"].some((name) => {
    const manifest = nearest(index.tree, path, name);
    const text = manifest ? index.tree.document(manifest)?.text : "";
    return /^\[(build-system|metadata)\]|\bsetup\(/m.test(text ?? "");
  });
}

const isPython = (path: string): boolean => languageOf(path)?.family === "python";

/** Whether a file belongs to a package that is made for others to import. */
export const isInLibrary = defineQuery("in-library", (index, path: string): boolean =>
  isPython(path) ? isPythonLibrary(index, path) : packageOf(index, path)?.isLibrary === true,
);

export function isEntry(index: CrossFileIndex, path: string): boolean {
  if (isPython(path)) return isPythonLibrary(index, path);
  // What a component exports are its props and methods, which templates use.
  if (frameworkOf(path)) return true;
  const found = packageOf(index, path);
  return found?.isEntry(stemOf(posix.relative(posix.dirname(found.path), path))) === true;
}

/** An importer names the file, or the folder whose index it is, or else reaches that folder by dots alone. */
function mayImport(index: CrossFileIndex, path: string): Sieve {
  const stem = posix.join(posix.dirname(path), posix.parse(path).name);
  const home = stem.replace(/(^|\/)index$/, "");
  const sieves = [stem, home].map((named) => index.havingWords([posix.basename(named)]));
  return (other) => other.startsWith(home) || sieves.some((passes) => passes(other));
}

/** A file that nothing imports is taken to be a script, a route or a plugin. */
export const audienceOf = defineQuery("audience", (index, path: string): Audience => {
  if (isEntry(index, path)) return "unknown";
  const sieve = mayImport(index, path);
  const imports = [path, moduleKey(path)]
    .flatMap((key) => index.lookUp(importsByTarget, key, sieve))
    .filter((row) => row.path !== path && isPython(row.path) === isPython(path));
  return imports.length > 0 && !imports.some(({ isWhole }) => isWhole) ? "importers" : "unknown";
});
