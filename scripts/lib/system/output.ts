import { statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Problem } from "./errors.ts";
import { statIfPresent, writeAtomically } from "./files.ts";

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|vue|svelte)$/;

/** For a file named with a flag, before any work: a slip such as `--notes src/a.ts` must not cost that file. */
export function checkOutputPath(flag: string, path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Problem(`${flag} ${path}: that is a folder. Name a file.`);
  if (stats && SOURCE_FILE.test(path))
    throw new Problem(`${flag} would overwrite the source file ${path}. Name another.`);
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new Problem(`${flag} ${path}: there is no folder ${dirname(path)}. Make it first.`);
  }
}

/** Writes a file that the user named, which may be a device or a link. */
export function writeOutput(path: string, text: string): void {
  const stats = statIfPresent(path);
  if (stats && !stats.isFile()) writeFileSync(path, text);
  else writeAtomically(path, text, { mode: stats && stats.mode & 0o7777 });
}
