import { spawnGit } from "../../../system/git.ts";

/** The text files of a commit that match. `pattern` is arguments of `git grep`. */
export function filesMatching(root: string, commit: string, ...pattern: string[]): string[] {
  const args = ["grep", "-l", "-z", "-I", "--no-color", "--no-recurse-submodules", ...pattern, commit, "--"];
  const names = spawnGit(root, args).stdout.toString().split("\0").slice(0, -1);
  return names.map((name) => name.slice(`${commit}:`.length));
}
