import { posix } from "node:path";
import { areOfOneFamily } from "../languages/registry.ts";
import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { isDeclarationFile } from "../workspace/paths.ts";
import { isUnder } from "../workspace/root.ts";
import { type Link, linksFrom } from "./imports.ts";
import { moduleSystemOf, possibleFilesOf } from "./resolution.ts";

/** The files that an import runs on the way to a module. The importer's own packages have started already. */
export const parentsLoadedBy = defineQuery("parents-loaded", (index, from: string, to: string): string[] =>
  (moduleSystemOf(from).parentsOf?.(index, to) ?? []).filter(
    (parent) => !isUnder(from, posix.dirname(parent)),
  ),
);

function mayLoad(index: CrossFileIndex, { from, to, specifier, isType }: Link): string[] {
  if (isType) return [];
  const files = to
    ? [to]
    : possibleFilesOf(index, from, specifier).filter((path) => path !== from && !isDeclarationFile(path));
  // A bundler can import code in another language, but only as text.
  return files
    .filter((file) => areOfOneFamily(file, from))
    .flatMap((file) => [file, ...parentsLoadedBy.answer(index, from, file)]);
}

/** Whether loading one file may, through any chain of imports, load another, or itself again. */
export const leadsTo = defineQuery("leads-to", (index, start: string, goal: string): boolean => {
  const loadedBy = (path: string): string[] =>
    linksFrom.answer(index, path).flatMap((link) => mayLoad(index, link));
  const reached = new Set(loadedBy(start));
  for (const path of reached) for (const next of loadedBy(path)) reached.add(next);
  return reached.has(goal);
});
