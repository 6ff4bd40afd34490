import { posix } from "node:path";
import { tablesIn } from "../languages/python/evaluated-text.ts";
import { unresolvedFieldTypes } from "../languages/python/forward-references.ts";
import { moduleNameOf } from "../languages/python/named-in-text.ts";
import type { PythonSource } from "../languages/python/source.ts";
import { literalPattern } from "../system/words.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "./cross-file.ts";
import { foldersAbove, kindOf } from "./paths.ts";
import { passesAround } from "./python-reach.ts";
import { FROM_IMPORT, filesWith, importersOf, runningWith, WORD, withText } from "./python-words.ts";

// How a module comes to be loaded, which decides who can read its names.

const PROSE = /\.(md|rst|txt|adoc)$|(^|\/)(\.\w+ignore|CODEOWNERS)$/;
const PLAIN_IMPORT = /^[ \t]*import[ \t]+(.*)/gm;
const BUILDS_PACKAGE = /^\[(project|build-system|tool\.(poetry|flit)\b.*|metadata)\]|\bsetup\(/m;
const BUILDS_NOTHING = /^package(-mode)?\s*=\s*false/m;
const MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];

const isPython = (path: string): boolean => path.endsWith(".py");

/** Every dotted path that a file's imports may mean. */
function modulesImportedBy(text: string): string[] {
  const plain = [...text.matchAll(PLAIN_IMPORT)].flatMap(([, list = ""]) => list.match(/[\w.]+/g) ?? []);
  const taken = [...text.matchAll(FROM_IMPORT)].flatMap(([, module = "", names = ""]) => [
    module,
    ...(names.match(WORD) ?? []).map((name) => `${module}${module.endsWith(".") ? "" : "."}${name}`),
  ]);
  return [...plain, ...taken];
}

/** An absolute import is looked for from each folder above the importer, and from any `src`. */
function imports(index: CrossFileIndex, importer: string, path: string): boolean {
  const stem = path.replace(/(\/__init__)?\.py$/, "");
  const roots = [
    ".",
    ...foldersAbove(importer),
    ...foldersAbove(path).filter((folder) => /(^|\/)src$/.test(folder)),
  ];
  const means = (module: string): boolean => {
    const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(module) ?? [];
    const starts = dots ? [posix.join(importer, "../".repeat(dots.length))] : roots;
    return starts.some((start) => posix.join(start, dotted.replaceAll(".", "/")) === stem);
  };
  return isPython(importer) && modulesImportedBy(withText(index, importer)).some(means);
}

const isImported = (index: CrossFileIndex, path: string): boolean =>
  importersOf(index, path).some((other) => kindOf(other) !== "test" && imports(index, other, path));

/** Whether the program itself imports a module. A test may import one that only a host loads in earnest. */
export const isImportedByProgram = defineQuery("python-imported", (index, path: string) =>
  index.remember(isImported, path),
);

function handOver(index: CrossFileIndex, path: string): string | null {
  const module = moduleNameOf(path);
  const last = module.match(WORD)?.at(-1) ?? module;
  const quoted = new RegExp(`["'](?:[\\w./-]*[./])?${literalPattern(module)}(?:\\.py|:[\\w.()]+)?["']`);
  const handsOver = (other: string): boolean => {
    if (!isPython(other)) return !PROSE.test(other) && !other.endsWith(".ipynb");
    const text = withText(index, other);
    return (
      quoted.test(text) ||
      (kindOf(other) !== "test" && imports(index, other, path) && passesAround(text, module))
    );
  };
  return filesWith(index, path, `*${last}`)[0] ?? filesWith(index, path, last).find(handsOver) ?? null;
}

/** A file that hands over a whole module: by its name in a string or in configuration, as a value, or with `*`. */
export const fileHandingOver = defineQuery("python-handed-over", (index, path: string) =>
  index.remember(handOver, path),
);

/** Whether a file is under a manifest that builds a package, which code in other repositories may import. */
export const isDistributed = defineQuery("python-distributed", (index, path: string) =>
  [".", ...foldersAbove(path)].some((folder) =>
    MANIFESTS.some((name) => {
      const text = withText(index, posix.join(folder, name));
      return BUILDS_PACKAGE.test(text) && !BUILDS_NOTHING.test(text);
    }),
  ),
);

const unresolvedTypes: FactKind<string[]> = {
  name: "python-unresolved-types",
  extract: (source) => unresolvedFieldTypes(source as PythonSource),
};

/** A file that runs with this one, and has a field whose type it names but does not import when it runs. */
export const fileAwaitingType = defineQuery("python-awaited-type", (index, path: string, name: string) => {
  const quoted = new RegExp(`[:\\[,|] *["'][\\w\\[\\], |.]*\\b${literalPattern(name)}\\b`);
  const mayDefer = (text: string): boolean =>
    /TYPE_CHECKING|import annotations/.test(text) || quoted.test(text);
  const suspects = filesWith(index, path, name, "class").filter((other) => mayDefer(withText(index, other)));
  return (
    runningWith(index, path, suspects).find((other) => index.facts(unresolvedTypes, other)?.includes(name)) ??
    null
  );
});

/** A file with SQL that reads a table of this name, where the project uses a library that takes a variable for one. */
export const fileQuerying = defineQuery("python-queried", (index, path: string, name: string) => {
  if (["duckdb", "polars", "pandasql"].every((library) => filesWith(index, "", library).length === 0))
    return null;
  return (
    filesWith(index, path, name).find((other) => tablesIn(withText(index, other)).includes(name)) ?? null
  );
});
