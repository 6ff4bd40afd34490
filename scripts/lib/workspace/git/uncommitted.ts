import { currentHash } from "../../../../state/swap.ts";
import { languageOf } from "../../languages/registry.ts";
import { gitAnswer, gitFields } from "../../system/git.ts";
import { listFiles } from "../listing.ts";
import { isRepository } from "../root.ts";

export const NO_VCS = "no-vcs";
export const NO_COMMIT = "no-commit";

export const currentCommit = (root: string): string =>
  isRepository(root) ? (gitAnswer(root, ["rev-parse", "--verify", "--quiet", "HEAD"]) ?? NO_COMMIT) : NO_VCS;

/** The files that hold work which no commit has. Outside git, that is all of them. */
export function uncommittedFiles(root: string): { path: string; isTracked: boolean }[] {
  if (!isRepository(root)) return listFiles(root).paths.map((path) => ({ path, isTracked: false }));
  return gitFields(root, "status", [
    "--porcelain",
    "--untracked-files=all",
    "--no-renames",
    "--ignore-submodules",
  ]).map((entry) => ({ path: entry.slice("XY ".length), isTracked: !entry.startsWith("??") }));
}

/** Gives a function that names the tracked or source files which have changed on the disk since this call. */
export function watchFiles(root: string): () => string[] {
  const look = () =>
    new Map(
      uncommittedFiles(root)
        .filter(({ path, isTracked }) => isTracked || languageOf(path))
        .map(({ path }) => [path, currentHash(root, path)]),
    );
  const before = look();
  return () => {
    const now = look();
    return [...new Set([...before.keys(), ...now.keys()])].filter(
      (path) => !before.has(path) || before.get(path) !== now.get(path),
    );
  };
}
