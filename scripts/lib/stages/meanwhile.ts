import { join } from "node:path";
import { Footprint } from "../../../state/dependence.ts";
import { currentBytes } from "../../../state/swap.ts";
import type { FileChange } from "../../../state/transaction.ts";
import { languageOf } from "../languages/registry.ts";
import { errorCode } from "../system/errors.ts";
import { statIfPresent } from "../system/files.ts";
import { Document, MAX_SOURCE_BYTES } from "../workspace/document.ts";
import { listFiles } from "../workspace/listing.ts";
import type { Project } from "../workspace/project.ts";

function bytesIfSavedSinceStart(root: string, path: string): Buffer | null | undefined {
  try {
    const stats = statIfPresent(join(root, path));
    const isNews = stats && stats.ctimeMs >= performance.timeOrigin && stats.size <= MAX_SOURCE_BYTES;
    return isNews ? currentBytes(root, path) : undefined;
  } catch (error) {
    if (errorCode(error) !== "EACCES") throw error;
    return undefined;
  }
}

/** The groups of changes that another source file has come to lean on while the run worked, each with that file. */
export function groupsUsedMeanwhile(
  { root, tree }: Project,
  changes: readonly FileChange[],
): Map<number, string> {
  if (changes.length === 0) return new Map();
  const [edited, read] = [new Set(changes.map(({ path }) => path)), new Set(tree.pathsRead())];
  const saves = listFiles(root).paths.flatMap((path) => {
    const after = languageOf(path) && !edited.has(path) && bytesIfSavedSinceStart(root, path);
    if (!after) return [];
    const seen = read.has(path) ? tree.original(path) : undefined;
    const before = seen instanceof Document ? seen.bytes() : null;
    return before?.equals(after) ? [] : { path, footprint: new Footprint({ path, before, after }) };
  });
  if (saves.length === 0) return new Map();
  return new Map(
    changes.flatMap((change): [number, string][] => {
      const own = new Footprint(change);
      const user = saves.find(({ footprint }) => footprint.leansOn(own));
      return user ? [[change.group, user.path]] : [];
    }),
  );
}
