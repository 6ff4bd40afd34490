import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import { languageOf } from "../../languages/registry.ts";
import { compareText, firstIndexWhere } from "../../system/collections.ts";
import type { CrossFileIndex, TableKind } from "../../workspace/index/cross-file.ts";
import { textWithUses } from "../mentions.ts";

// This looks at text, not at trees, so that doctests, patch targets, entry points, notebooks and
// files that do not parse all count.

export const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
export const FROM_IMPORT =
  /\bfrom[ \t]+([\w.]+)[\s\\]+import\b[ \t]*(\((?:#.*(?!.)|[^)#])*\)|(?:\\\r?\n|.)*)/g;
const ANY_IMPORT = new RegExp(
  `${FROM_IMPORT.source}|\\b(?:import[ \\t]|import_module\\(|__import__\\().*`,
  "g",
);
const STAR_IMPORT = /(\b\w+|\.)[\s\\]+import\s*\*/g;
export const LOOKS_UP = /\b(getattr|globals|vars|dir|getmembers|attrgetter|methodcaller|__dict__)\b/;
const NAME_PREFIX = /["'](_\w*)(?=\{|%|["']\s*\+)|startswith\(["'](_\w*[^\W_]\w*)/g;

const RUN_MAGIC = /%(?:run|load)\b.*|\brun_line_magic\(.*|\bi?python[\d.]* +-i\b.*|\bPYTHONSTARTUP\b.*/g;
const RUNS_FILE = /\b(exec|execfile|run_path|run_module)\(/;
const QUOTED_MODULE = /\w+(?=(?:\.py)?["'])/g;

/** `%run` and `exec` give the caller every name of a file, as a star import does. */
const modulesRunBy = (text: string): string[] => [
  ...(text.match(RUN_MAGIC)?.join(" ").match(WORD) ?? []),
  ...((RUNS_FILE.test(text) && text.match(QUOTED_MODULE)) || []),
];

export const isForeign = (path: string): boolean => (languageOf(path)?.family ?? "python") !== "python";

export const withText = (index: CrossFileIndex, path: string): string => index.searchable(path)?.text ?? "";

/**
 * Keyed by each word, by `>word` for one in an import, by `*module` for a star import or the like, and by `prefix+` for the
 * start of a computed name.
 */
const files: TableKind<string, { path: string }> = {
  searchesHidden: true,
  rowsOf(index, path) {
    const text = isForeign(path) ? "" : textWithUses(index, path);
    const stars = [...(/import\s*\*/.test(text) ? text.matchAll(STAR_IMPORT) : [])].map(
      ([, module]) => `*${module}`,
    );
    const run = modulesRunBy(text).map((module) => `*${module}`);
    const prefixes = LOOKS_UP.test(text)
      ? [...text.matchAll(NAME_PREFIX)].map(([, a, b]) => `${a ?? b}+`)
      : [];
    const imported = (text.match(ANY_IMPORT)?.join(" ").match(WORD) ?? []).map((word) => `>${word}`);
    const row = { path };
    return [...new Set([...(text.match(WORD) ?? []), ...imported, ...stars, ...run, ...prefixes])].map(
      (key) => [key, row],
    );
  },
  compare: (a, b) => compareText(a.path, b.path),
};

export function filesWith(index: CrossFileIndex, except: string, key: string, other = key): string[] {
  const prefilter = index.havingWords([key, other]);
  const [rare = [], common = []] = [key, other]
    .map((word) => index.lookUp(files, word, prefilter))
    .sort((a, b) => a.length - b.length);
  const rows = rare.filter(
    ({ path }) => common[firstIndexWhere(common, (row) => row.path >= path)]?.path === path,
  );
  return rows.map(({ path }) => path).filter((path) => path !== except);
}

/** The files that may import a module, directly or through a package that does. */
export function possibleImportersOf(index: CrossFileIndex, path: string): string[] {
  const directly = (module: string): string[] => filesWith(index, module, `>${moduleNameOf(module)}`);
  return directly(path).flatMap((other) =>
    other.endsWith("__init__.py") ? [other, ...directly(other)] : other,
  );
}

/** Those of some Python files that may run together with this one: one imports the other, or a third both. */
export function runningWith(index: CrossFileIndex, path: string, others: string[]): string[] {
  const own = new Set([path, ...possibleImportersOf(index, path)]);
  return others.filter(
    (other) =>
      other.endsWith(".py") && [other, ...possibleImportersOf(index, other)].some((user) => own.has(user)),
  );
}
