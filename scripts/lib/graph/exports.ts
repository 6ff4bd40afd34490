import { Skipped, type Source } from "../languages/source.ts";
import type { CrossFileIndex } from "../workspace/index/cross-file.ts";
import { kindOf } from "../workspace/paths.ts";
import { linksFrom, linksTo } from "./imports.ts";
import { fileOfImport, moduleSystemOf } from "./resolution.ts";
import { isEntryPoint } from "./visibility.ts";

/** How a surface starts the name of an `export * from`. */
export const STAR = "* from ";

/** The names that a file can be asked for, with their signatures, followed to where they are defined. */
export function resolvedExportsOf(
  index: CrossFileIndex,
  path: string,
  seen: string[] = [],
): Map<string, string> {
  const source = index.tree.source(path);
  if (source instanceof Skipped || seen.includes(path)) return new Map();
  const exportsAt = (to: string | undefined) =>
    to ? resolvedExportsOf(index, to, [...seen, path]) : new Map<string, string>();
  const links = linksFrom.answer(index, path);
  const isNamed = (key: string, name: string): boolean => key === name || key.startsWith(`${name}.`);
  const imported = (name: string): [string, string][] =>
    [...exportsAt(links.find(({ names }) => names.includes(name))?.to)].filter(([key]) => isNamed(key, name));

  const own = [...source.surface.exports()].flatMap(([name, signature]): [string, string][] => {
    const to = name.startsWith(STAR) && fileOfImport.answer(index, path, name.slice(STAR.length));
    if (to) return [...exportsAt(to)].filter(([key]) => key !== "default");
    const isOwn = source
      .symbols()
      .variables.some((one) => one.isTopLevel && one.name === name && !one.origin);
    return [[name, (isOwn ? undefined : imported(name)[0]?.[1]) ?? signature]];
  });
  const passedOn = moduleSystemOf(path).exposesAllNames
    ? links.flatMap(({ names }) => names.flatMap(imported))
    : [];
  return new Map([...passedOn, ...own]);
}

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
