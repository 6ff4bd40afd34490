import { Skipped, type Source } from "../languages/source.ts";
import type { CrossFileIndex } from "../workspace/index/cross-file.ts";
import { kindOf } from "../workspace/paths.ts";
import { linksFrom, linksTo } from "./imports.ts";
import { fileOfImport, moduleSystemOf } from "./resolution.ts";
import { isEntryPoint } from "./visibility.ts";

/** How a surface starts the name of an `export * from`. */
export const STAR = "* from ";

type Exports = ReadonlyMap<string, string>;

const NO_EXPORTS: Exports = new Map();

const defines = (source: Source, name: string): boolean =>
  source.symbols().variables.some((one) => one.isTopLevel && one.name === name && !one.origin);

/** `known` has the files that were read already. One that is being read counts as empty, which ends a cycle. */
function exportsOf(index: CrossFileIndex, path: string, known: Map<string, Exports>): Exports {
  const source = index.tree.source(path);
  if (source instanceof Skipped) return NO_EXPORTS;
  known.set(path, NO_EXPORTS);
  const exportsAt = (to: string | undefined): Exports =>
    to ? (known.get(to) ?? exportsOf(index, to, known)) : NO_EXPORTS;
  // Where a name is defined, the search need not go on to all that the file imports.
  const exportsWith = (name: string, to: string | undefined): Exports => {
    const home = to && !known.has(to) && index.tree.source(to);
    const isHome =
      home && !(home instanceof Skipped) && home.surface.exports().has(name) && defines(home, name);
    return isHome ? home.surface.exports() : exportsAt(to);
  };
  const links = linksFrom.answer(index, path);
  const isNamed = (key: string, name: string): boolean => key === name || key.startsWith(`${name}.`);
  const imported = (name: string): [string, string][] =>
    [...exportsWith(name, links.find(({ names }) => names.includes(name))?.to)].filter(([key]) =>
      isNamed(key, name),
    );

  const own = [...source.surface.exports()].flatMap(([name, signature]): [string, string][] => {
    const to = name.startsWith(STAR) && fileOfImport.answer(index, path, name.slice(STAR.length));
    if (to) return [...exportsAt(to)].filter(([key]) => key !== "default");
    return [[name, (defines(source, name) ? undefined : imported(name)[0]?.[1]) ?? signature]];
  });
  const passedOn = moduleSystemOf(path).exposesAllNames
    ? links.flatMap(({ names }) => names.flatMap(imported))
    : [];
  const all = new Map([...passedOn, ...own]);
  known.set(path, all);
  return all;
}

const findExports = (index: CrossFileIndex, path: string): Exports => exportsOf(index, path, new Map());

/** The names that a file can be asked for, with their signatures, followed to where they are defined. */
export const resolvedExportsOf = (index: CrossFileIndex, path: string): Exports =>
  index.remember(findExports, path);

/** Whether importing a name from a file would find it. */
export function canBeImported(index: CrossFileIndex, path: string, name: string): boolean {
  const source = index.tree.source(path);
  if (source instanceof Skipped) return false;
  const isBound =
    moduleSystemOf(path).exposesAllNames &&
    source.symbols().variables.some((one) => one.isTopLevel && one.name === name);
  return isBound || resolvedExportsOf(index, path).has(name);
}

/** Whether a name that a file can be asked for is meant to be. */
export const isMeantAsExport = (source: Source, name: string): boolean =>
  source.surface.exports().has(name) || (moduleSystemOf(source.path).offersImports?.(source.path) ?? true);

/** A package's entry point, or a file that nothing imports and so may be a script, a route or a plugin. */
export function isPublicFile(index: CrossFileIndex, path: string): boolean {
  if (kindOf(path) === "test" || !index.tree.document(path)) return false;
  const isPrivate = moduleSystemOf(path).isPrivate?.(path);
  const hasImporter = (): boolean => linksTo.answer(index, path).some(({ from }) => kindOf(from) === "app");
  return !isPrivate && (isEntryPoint(index, path) || !hasImporter());
}

/** The public files that offer a name of this one: itself, or those that pass it on. */
export function publicFilesExporting(index: CrossFileIndex, path: string, name: string): string[] {
  const passing = new Set([path]);
  for (const file of passing)
    for (const { from } of linksTo.answer(index, file))
      if (resolvedExportsOf(index, from).has(name)) passing.add(from);
  return [...passing].filter((file) => isPublicFile(index, file));
}
