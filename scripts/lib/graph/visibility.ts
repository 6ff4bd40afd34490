import { type CrossFileIndex, defineQuery } from "../workspace/index/cross-file.ts";
import { waysOfImporting } from "./importers.ts";
import { moduleSystemOf } from "./resolution.ts";

/** Whether a file belongs to a package that is made for others to import. */
export const isInLibrary = defineQuery("in-library", (index, path: string): boolean =>
  moduleSystemOf(path).isInLibrary(index, path),
);

/** Whether a manifest or a framework lets code outside the repository load a file. */
export const isEntryPoint = (index: CrossFileIndex, path: string): boolean =>
  moduleSystemOf(path).isEntryPoint(index, path);

/**
 * Whether a file is used only by importers that spell out each name that they take. One that nothing imports is
 * taken to be a script, a route or a plugin.
 */
export const isImportedOnlyByName = defineQuery("imported-only-by-name", (index, path: string): boolean => {
  if (isEntryPoint(index, path)) return false;
  const ways = waysOfImporting(index, path);
  return ways.has("names") && !ways.has("whole");
});
