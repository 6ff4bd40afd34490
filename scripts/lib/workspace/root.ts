import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { Problem } from "../system/errors.ts";
import { statIfPresent } from "../system/files.ts";

export const isRepository = (folder: string): boolean => statIfPresent(join(folder, ".git")) !== undefined;

/** The root of the git repository around a folder, or the folder itself outside one. */
export function findRoot(start: string = process.cwd()): string {
  for (let folder = start; ; folder = dirname(folder)) {
    if (isRepository(folder)) return folder;
    if (folder === dirname(folder)) return start;
  }
}

/** A path as typed, made relative to the root. The root itself is the empty string. */
export function fromRoot(root: string, typed: string): string {
  const absolute = resolve(typed);
  const stats = statIfPresent(absolute);
  if (!stats) throw new Problem(`${typed}: no such file or folder. Check the path.`);
  const real = stats.isFile()
    ? join(realpathSync(dirname(absolute)), basename(absolute))
    : realpathSync(absolute);
  const path = relative(root, real).split(sep).join("/");
  if (path === ".." || path.startsWith("../")) {
    throw new Problem(`${typed} is outside ${root}. Run Tidyline from inside the project that holds it.`);
  }
  return path;
}

export const isUnder = (path: string, folder: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);
