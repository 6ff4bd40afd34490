import type { Entry, GitChange } from "../../../workspace/git/changes.ts";
import { findRenames } from "../../../workspace/git/renames.ts";
import type { History } from "./history.ts";

/** A change whose `before` is the entry at `origin`, which for a renamed file is the deletion of its old name. */
export interface TrackedChange extends GitChange {
  origin: GitChange;
}

/** Joins each deleted file with the new ones that it became. Only the old files that `isWanted` are read. */
export async function withRenames(
  history: History,
  changes: readonly GitChange[],
  isWanted = (_path: string): boolean => true,
): Promise<TrackedChange[]> {
  const wanted = changes.filter(({ path, before }) => !before || isWanted(path));
  const deleted = wanted.filter(({ after }) => !after);
  const added = deleted.length > 0 ? wanted.filter(({ before }) => !before) : [];
  await history.prepare([...deleted, ...added]);
  const textsOf = (some: readonly GitChange[], entryOf: (change: GitChange) => Entry | undefined) =>
    new Map(
      some.flatMap((change) => {
        const text = history.textOf(entryOf(change));
        return text ? [[change.path, text] as const] : [];
      }),
    );
  const oldNames = findRenames(
    textsOf(deleted, ({ before }) => before),
    textsOf(added, ({ after }) => after),
  );
  const renamed = new Set(oldNames.values());
  const deletions = new Map(deleted.map((change) => [change.path, change]));
  return wanted
    .filter(({ path }) => !renamed.has(path))
    .map((change) => {
      const origin = deletions.get(oldNames.get(change.path) ?? "") ?? change;
      return { ...change, before: origin.before, origin };
    });
}
