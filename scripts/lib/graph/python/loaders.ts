import { posix } from "node:path";
import { tablesIn } from "../../languages/python/evaluated-text.ts";
import { unresolvedTypesIn } from "../../languages/python/forward-references.ts";
import { moduleNameOf } from "../../languages/python/named-in-text.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { literalPattern } from "../../system/words.ts";
import { type CrossFileIndex, defineQuery, type FactKind } from "../../workspace/index/cross-file.ts";
import { kindOf } from "../../workspace/paths.ts";
import { resolve } from "../resolution.ts";
import { fileDocumenting, passesAround } from "./reach.ts";
import { scan } from "./scan.ts";
import { scannersOf } from "./scanners.ts";
import { FROM_IMPORT, filesWith, possibleImportersOf, runningWith, WORD, withText } from "./words.ts";

// How a module comes to be loaded, which decides who can read its names.

const PROSE =
  /\.(md|rst|txt|adoc)$|(^|\/)(\.\w+ignore|CODEOWNERS|LICEN[CS]E|COPYING|NOTICE|AUTHORS|README|CHANGELOG)$/;

const EXPORT_LIST = /^__all__\b[^=\n]*=\s*[[(][^\])]*/gm;

const isPython = (path: string): boolean => path.endsWith(".py");

/** A guess does not count: a module that the program imports is trusted to have no host. */
const imports = (index: CrossFileIndex, importer: string, path: string): boolean =>
  isPython(importer) &&
  scan(importer, withText(index, importer)).some(
    ({ name, specifier = "", takes }) =>
      takes !== "nothing" &&
      name === moduleNameOf(path) &&
      resolve(index, importer, specifier).candidates.includes(path),
  );

const isImported = (index: CrossFileIndex, path: string): boolean =>
  possibleImportersOf(index, path).some((other) => kindOf(other) !== "test" && imports(index, other, path));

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
  return (
    filesWith(index, path, `*${last}`)[0] ??
    filesWith(index, path, last).find(handsOver) ??
    scannersOf(index, path)[0] ??
    fileDocumenting(index, "imported") ??
    null
  );
}

/** A file that hands over a whole module: by its name in a string or in configuration, as a value, or with `*`. */
export const fileHandingOver = defineQuery("python-handed-over", (index, path: string) =>
  index.remember(handOver, path),
);

/** A file that names a module's package in a string, as Django's `ENGINE` and `INSTALLED_APPS` do. */
export const fileNamingPackage = defineQuery("python-package-named", (index, path: string) => {
  const folder = posix.dirname(path);
  const name = posix.basename(folder);
  if (folder === ".") return null;
  const quoted = /["']([\w.]+)["']/g;
  const namesIt = (other: string): boolean =>
    [...withText(index, other).replace(EXPORT_LIST, "").matchAll(quoted)].some(([, dotted = ""]) =>
      `/${folder}`.endsWith(`/${dotted.replaceAll(".", "/")}`),
    );
  return (
    filesWith(index, path, name).find(
      (other) => isPython(other) && kindOf(other) !== "test" && namesIt(other),
    ) ?? null
  );
});

/** Whether a third file does more with a name than import it. Tests count only for another test. */
export const isUsedElsewhere = defineQuery(
  "python-used-elsewhere",
  (index, path: string, home: string, name: string) =>
    filesWith(index, path, name)
      .filter(
        (other) => other !== home && isPython(other) && (kindOf(other) !== "test" || kindOf(path) === "test"),
      )
      .some((other) => withText(index, other).replace(FROM_IMPORT, "").match(WORD)?.includes(name)),
);

const unresolvedTypes: FactKind<string[]> = {
  name: "python-unresolved-types",
  extract: (source) => unresolvedTypesIn(source as PythonSource),
};

/** A file that runs with this one, and names a type in a field or an alias without importing it. */
export const fileAwaitingType = defineQuery("python-awaited-type", (index, path: string, name: string) => {
  const quoted = new RegExp(`[:\\[,|] *["'][\\w\\[\\], |.]*\\b${literalPattern(name)}\\b`);
  const mayDefer = (text: string): boolean =>
    /TYPE_CHECKING|import annotations|TypeAlias/.test(text) || quoted.test(text);
  const suspects = filesWith(index, path, name).filter((other) => mayDefer(withText(index, other)));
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
