import { moduleNameOf } from "../languages/python/named-in-text.ts";
import { languageOf } from "../languages/registry.ts";
import { compareText, firstIndexWhere } from "../system/collections.ts";
import { type CrossFileIndex, defineQuery, type TableKind } from "./cross-file.ts";
import { whyNeverInScope } from "./paths.ts";
import { standsInForStandard } from "./python-modules.ts";

// These look at text, not at trees, so that doctests, patch targets, entry points, notebooks and
// files that do not parse all count.

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const FROM_IMPORT = /\bfrom[ \t]+([\w.]+)[\s\\]+import\b[ \t]*(\((?:#.*|[^)#])*\)|(?:\\\r?\n|.)*)/g;
const LOOKS_UP = /\b(getattr|globals|vars|dir|getmembers|attrgetter|methodcaller|__dict__)\b/;
const NAME_PREFIX = /["'](_\w*)(?=\{|%|["']\s*\+)|startswith\(["'](_\w*[^\W_]\w*)/g;

const withText = (index: CrossFileIndex, path: string): string => index.tree.document(path)?.text ?? "";

/** Keyed by each word, by `*module` for a star import, and by `prefix+` for the start of a computed name. */
const files: TableKind<string, { path: string }> = {
  rowsOf(index, path) {
    const isForeign = (languageOf(path)?.family ?? "python") !== "python";
    const text = isForeign || whyNeverInScope(path) === "a lockfile" ? "" : withText(index, path);
    const stars = [...text.matchAll(/(\w+|\.)[\s\\]+import\s*\*/g)].map(([, module]) => `*${module}`);
    const prefixes = LOOKS_UP.test(text)
      ? [...text.matchAll(NAME_PREFIX)].map(([, a, b]) => `${a ?? b}+`)
      : [];
    const row = { path };
    return [...new Set([...(text.match(WORD) ?? []), ...stars, ...prefixes])].map((key) => [key, row]);
  },
  compare: (a, b) => compareText(a.path, b.path),
};

function filesWith(index: CrossFileIndex, except: string, key: string, other = key): string[] {
  const [rare = [], common = []] = [index.lookUp(files, key), index.lookUp(files, other)].sort(
    (a, b) => a.length - b.length,
  );
  const rows = rare.filter(
    ({ path }) => common[firstIndexWhere(common, (row) => row.path >= path)]?.path === path,
  );
  return rows.map(({ path }) => path).filter((path) => path !== except);
}

const escaped = (name: string): string => name.replace(/[^\p{L}\p{N}_]/gu, (sign) => `[\\${sign}]`);

const has = (text: string, pattern: string): boolean => new RegExp(pattern).test(text);

/** A pattern for the names under which a file may hold a module. */
function holdersOf(text: string, module: string): string {
  const name = escaped(module);
  const aliases = new RegExp(
    `\\b${name}\\s+as\\s+(\\w+)|\\b(\\w+) ?= ?[^\\n=]{0,120}\\b${name}\\b(?!\\.(?!py\\b))`,
    "g",
  );
  return `(?:${[name, ...[...text.matchAll(aliases)].map(([, a, b]) => a ?? b)].join("|")})`;
}

function importsByName(text: string, name: string, isModule: (module: string) => boolean): boolean {
  return [...text.matchAll(FROM_IMPORT)].some(
    ([, module = "", names = ""]) => isModule(module) && names.match(WORD)?.includes(name),
  );
}

function takesFrom(text: string, module: string, name: string): boolean {
  const holder = holdersOf(text, module);
  const isPassedAround = has(text, `(?:[(,=\\[:]|\\breturn)\\s*${holder}\\s*[,)\\]}\\r\\n]`);
  return (
    has(text, `\\b${holder}["')\\]]*\\s*[.:]\\s*${name}\\b|["'.:]${name}["']`) ||
    (isPassedAround && has(text, `\\.${name}\\b|\\b${name}\\s*=`)) ||
    importsByName(text, name, (from) => from.endsWith(".") || from.split(".").at(-1) === module)
  );
}

function listsMembers(text: string, module: string): boolean {
  if (!LOOKS_UP.test(text)) return false;
  const holder = holdersOf(text, module);
  const listed = `\\b(?:vars|dir|getmembers)\\((?:\\w+\\.)*${holder}\\s*[,)]|\\b${holder}\\.__dict__`;
  return has(text, `${listed}|\\bgetattr\\((?:\\w+\\.)*${holder}\\s*,(?!\\s*["']\\w+["']\\s*[,)])`);
}

const isListed = (index: CrossFileIndex, path: string, module: string): boolean =>
  ["getattr", "vars", "dir", "getmembers", "__dict__"].some((word) =>
    filesWith(index, path, module, word).some((other) => listsMembers(withText(index, other), module)),
  );

function isTaken(index: CrossFileIndex, path: string, name: string, seen: Set<string>): boolean {
  if (seen.has(path)) return false;
  seen.add(path);
  const module = moduleNameOf(path);
  if (filesWith(index, path, module, name).some((other) => takesFrom(withText(index, other), module, name)))
    return true;
  const starImporters = filesWith(index, path, `*${module}`);
  if (path.endsWith("__init__.py")) starImporters.push(...filesWith(index, path, "*."));
  return (
    isListed(index, path, module) ||
    starImporters.some(
      (other) => has(withText(index, other), `\\b${name}\\b`) || isTaken(index, other, name, seen),
    )
  );
}

function mayBeComputed(index: CrossFileIndex, name: string): boolean {
  const prefixes = Array.from(name, (_, length) => `${name.slice(0, length + 1)}+`);
  return prefixes.slice(1).some((prefix) => index.lookUp(files, prefix).length > 0);
}

/** Other files are unknown in a sparse checkout, and the patterns here know only ASCII names. */
const cannotTell = (index: CrossFileIndex, name: string): boolean =>
  index.tree.snapshot.listing().isSparse || !/^\w+$/.test(name);

/** Whether another file may import, star-import, patch, fetch or list a name of this module. */
export const isTakenFromModule = defineQuery("python-taken", (index, path: string, name: string) => {
  if (cannotTell(index, name) || isTaken(index, path, name, new Set())) return true;
  if (!name.startsWith("_")) return false;
  if (standsInForStandard(index, path)) return true;
  // A private name is distinctive enough to count wherever the module that has it came from.
  const anyUse = `(?<!\\b(?:self|cls))[."':]${name}\\b`;
  const isUse = (text: string): boolean => has(text, anyUse) || importsByName(text, name, () => true);
  const isUser = (other: string): boolean => (other.endsWith(".py") ? isUse(withText(index, other)) : true);
  return mayBeComputed(index, name) || filesWith(index, path, name).some(isUser);
});

/** Whether another file may call, override or compute the name of a method, or mix its class with another. */
export const isMethodReached = defineQuery(
  "python-method",
  (index, path: string, owner: string, name: string) => {
    if (cannotTell(index, name + owner) || standsInForStandard(index, path) || mayBeComputed(index, name))
      return true;
    const reaches = (text: string): boolean =>
      LOOKS_UP.test(text) || has(text, `\\bclass\\s+\\w+\\([^)]*\\b${owner}\\b`);
    return (
      filesWith(index, path, name).length > 0 ||
      filesWith(index, path, owner).some((other) => reaches(withText(index, other)))
    );
  },
);

/** Whether a file uses `package.submodule` after importing only the package, and so counts on another's import. */
export function leansOnSubmodule(text: string, dotted: string): boolean {
  const [parent = "", child = ""] = dotted.split(/\.(?=[^.]*$)/);
  const [root = ""] = parent.split(".");
  const imported = `\\b(?:import|from)\\s[^\\n]*\\b${parent}(?:\\.|\\s+import\\s[^\\n]*\\b)${child}\\b`;
  const importsRoot = `\\bimport\\s[^\\n]*\\b${root}\\b`;
  return (
    text.includes(`.${child}`) &&
    has(text, importsRoot) &&
    has(text, `\\b${holdersOf(text, parent.split(".").at(-1) ?? "")}\\.${child}\\b`) &&
    !has(text, imported)
  );
}

export const isLeanedOn = defineQuery("python-leaned-on", (index, path: string, dotted: string) => {
  const [child = "", parent = ""] = dotted.split(".").reverse();
  return filesWith(index, path, parent, child).some(
    (other) => other.endsWith(".py") && leansOnSubmodule(withText(index, other), dotted),
  );
});
