import { posix } from "node:path";
import { compareText, memoize } from "../system/collections.ts";
import type { CrossFileIndex, TableKind } from "../workspace/index/cross-file.ts";
import { isUnder } from "../workspace/root.ts";
import type { ModuleSystem, ScannedImport } from "./module-system.ts";
import { moduleSystemOf, possibleFilesOf } from "./resolution.ts";

// Importers are found in the text. Parsing every file would double the cost of an audit, and a file that
// does not parse, or has no grammar here, imports all the same.

/** An import, and the file that has it. */
export type ScannedRow = ScannedImport & { path: string };

/** The rows depend on one file's text alone, so they stay right when other files come and go. */
const importsByName = memoize(
  (system: ModuleSystem): TableKind<string, ScannedRow> => ({
    rowsOf({ tree }, path) {
      const text = moduleSystemOf(path) === system && tree.document(path)?.text;
      return text ? system.scan(path, text).map((found) => [found.name, { path, ...found }]) : [];
    },
  }),
);

/** The imports in the wanted files that have this file's name. Some mean another file of that name. */
export function importsNaming(
  index: CrossFileIndex,
  target: string,
  isWanted: (path: string) => boolean = () => true,
): ScannedRow[] {
  const system = moduleSystemOf(target);
  const folder = posix.dirname(target);
  const rowsNaming = (name: string): readonly ScannedRow[] => {
    const hasName = index.havingWords([name]);
    // From inside a folder, `.` and `..` name it.
    const isInside = (path: string): boolean => name === posix.basename(folder) && isUnder(path, folder);
    return index.lookUp(
      importsByName(system),
      name,
      (path) => moduleSystemOf(path) === system && isWanted(path) && (isInside(path) || hasName(path)),
    );
  };
  return [...new Set(system.namesOf(index, target))]
    .flatMap(rowsNaming)
    .filter((row) => row.path !== target && isWanted(row.path));
}

export const mayMean = (index: CrossFileIndex, { path, specifier }: ScannedRow, target: string): boolean =>
  specifier === undefined || possibleFilesOf(index, path, specifier).includes(target);

/** What may be an import of this file in the wanted others, in the order of their paths. */
export const scannedImportsOf = (
  index: CrossFileIndex,
  target: string,
  isWanted: (path: string) => boolean = () => true,
): ScannedRow[] =>
  importsNaming(index, target, isWanted)
    .filter((row) => mayMean(index, row, target))
    .sort((a, b) => compareText(a.path, b.path));

/** The wanted files that may import one of the changed ones, directly or through re-exports. The nearest come first. */
export function importersOf(
  index: CrossFileIndex,
  changed: readonly string[],
  isWanted: (path: string) => boolean,
): string[] {
  const importers = new Set<string>();
  const affected = new Set(changed);
  for (const target of affected)
    for (const { path } of scannedImportsOf(index, target, isWanted)) {
      if (importers.has(path)) continue;
      importers.add(path);
      if (moduleSystemOf(path).mayReexport(path, index.tree.document(path)?.text ?? "")) affected.add(path);
    }
  for (const path of changed) importers.delete(path);
  return [...importers];
}

/** A file, and all that may import it through any number of others. */
export function dependentsOf(index: CrossFileIndex, path: string): Set<string> {
  const dependents = new Set([path]);
  for (const target of dependents)
    for (const row of index.remember(scannedImportsOf, target)) dependents.add(row.path);
  return dependents;
}

/** The first of some files that may be in one program with this one, so that a value can pass between them. */
export const firstInSameProgram = (
  index: CrossFileIndex,
  path: string,
  others: readonly string[],
): string | undefined =>
  others.find((other) =>
    [...index.remember(dependentsOf, other)].some((user) => index.remember(dependentsOf, path).has(user)),
  );
