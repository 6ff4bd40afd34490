import { posix } from "node:path";
import { withoutModuleNames } from "../../../graph/imports.ts";
import { groupBy } from "../../../system/collections.ts";
import type { Branch, File } from "./branch.ts";

export interface Moves {
  /** The new path of each file that moved, by its old one. */
  destinations: Map<string, string>;
  /** Both ends of each move, and the files in which only the paths of imports follow one. */
  files: File[];
}

function pairUp({ files, base, tip }: Branch): Map<File, File> {
  const contentOf = ({ path, before, after }: File): string =>
    `${(after ?? before)?.mode} ${withoutModuleNames((after ? tip : base).index, path) ?? (after ?? before)?.id}`;
  const deleted = files.filter(({ after }) => !after);
  const arrivals = groupBy(deleted.length > 0 ? files.filter(({ before }) => !before) : [], contentOf);
  const pairs = new Map<File, File>();
  for (const file of deleted) {
    const alike = arrivals.get(contentOf(file)) ?? [];
    const namesake = alike.findIndex(({ path }) => posix.basename(path) === posix.basename(file.path));
    const isEmpty = file.before?.id.startsWith("e69de29") === true;
    const [arrival] = namesake >= 0 || !isEmpty ? alike.splice(Math.max(0, namesake), 1) : [];
    if (arrival) pairs.set(file, arrival);
  }
  return pairs;
}

/** The moves that can land by themselves: no file that the branch rewrites has to come with them. */
export function pureMoves(branch: Branch): Moves {
  const { files, base, tip, byPath } = branch;
  const pairs = pairUp(branch);
  const followers = files.filter((file) => {
    const text =
      file.before && file.before.mode === file.after?.mode && withoutModuleNames(base.index, file.path);
    return pairs.size > 0 && text && text === withoutModuleNames(tip.index, file.path);
  });
  const versions = new Map([...pairs, ...followers.map((file) => [file, file] as const)]);
  const importers = groupBy(
    files.flatMap((file) => file.imported.map((path) => ({ file, path }))),
    ({ path }) => path,
  );
  const follow = (path: string): string => {
    const file = byPath.get(path);
    return (file && versions.get(file)?.path) ?? path;
  };
  const standsAlone = (old: File, current: File): boolean =>
    `${old.imported.map(follow).sort()}` === `${current.imports.toSorted()}` &&
    (old === current
      ? old.imported.some((path) => follow(path) !== path)
      : (importers.get(old.path) ?? []).every(({ file }) => versions.has(file)));
  for (let size = -1; size !== versions.size; ) {
    size = versions.size;
    for (const [old, current] of versions) if (!standsAlone(old, current)) versions.delete(old);
  }
  return {
    destinations: new Map([...pairs].map(([old, current]) => [old.path, current.path])),
    files: [...new Set([...versions].flat())],
  };
}
