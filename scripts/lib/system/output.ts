import { readlinkSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { Problem } from "./errors.ts";
import { statIfPresent, writeAtomically } from "./files.ts";
import { gitAnswer } from "./git.ts";

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|vue|svelte)$/;

const MOST_LINKS_FOLLOWED = 40;

const isInRepository = (folder: string): boolean =>
  statIfPresent(join(folder, ".git")) !== undefined ||
  (folder !== dirname(folder) && isInRepository(dirname(folder)));

/** A link that git tracks, among the steps of a path and of the links that it passes through. */
function trackedLinkOn(path: string, followed = 0): string | undefined {
  if (path === dirname(path) || followed > MOST_LINKS_FOLLOWED) return undefined;
  const outer = trackedLinkOn(dirname(path), followed);
  if (outer || !statIfPresent(path)?.isSymbolicLink()) return outer;
  const folder = realpathSync.native(dirname(path));
  // On a disk that ignores case, the name as typed need not be the one that git has.
  const asked = ["--no-literal-pathspecs", "ls-files", "--", `:(literal,icase)${basename(path)}`];
  if (isInRepository(folder) && gitAnswer(folder, asked)) return path;
  const target = readlinkSync(path);
  return trackedLinkOn(isAbsolute(target) ? target : `${folder}/${target}`, followed + 1);
}

/** Whoever committed a link chose where it leads, and that may be any file of the user's. */
export function refuseTrackedLink(path: string): void {
  const link = trackedLinkOn(path);
  if (link)
    throw new Problem(
      `${link} is a symbolic link that git tracks, so nothing is written through it. Remove it, or use another place.`,
    );
}

/** For a file named with a flag, before any work: a slip such as `--notes src/a.ts` must not cost that file. */
export function checkOutputPath(flag: string, path: string): void {
  refuseTrackedLink(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Problem(`${flag} ${path}: that is a folder. Name a file.`);
  if (stats && SOURCE_FILE.test(path))
    throw new Problem(`${flag} would overwrite the source file ${path}. Name another.`);
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw new Problem(`${flag} ${path}: there is no folder ${dirname(path)}. Make it first.`);
  }
}

/** Writes a file that the user named, which may be a device or a link of their own. */
export function writeOutput(path: string, text: string): void {
  refuseTrackedLink(path);
  const stats = statIfPresent(path);
  if (stats && !stats.isFile()) writeFileSync(path, text);
  else writeAtomically(path, text, { mode: stats && stats.mode & 0o7777 });
}
