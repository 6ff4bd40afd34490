import { spawnGit } from "../../system/git.ts";
import { isRepository } from "../root.ts";

/** Enough to show where the work is now, and quick to read in a repository of any age. */
const RECENT_COMMITS = 200;

/** How often each file has changed lately. */
export interface Churn {
  /** The number of commits that were read. */
  commits: number;
  /** By path, how many of them changed it. */
  changes: ReadonlyMap<string, number>;
}

export const NO_CHURN: Churn = { commits: 0, changes: new Map() };

export function churnIn(root: string): Churn {
  if (!isRepository(root)) return NO_CHURN;
  // A partial clone must not fetch for the sake of a ranking.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
  // A first commit, and the oldest of a shallow clone, seem to change every file. They have no parent.
  const listed = spawnGit(root, [
    "rev-list",
    "--min-parents=1",
    "--max-parents=1",
    `-${RECENT_COMMITS}`,
    "HEAD",
    "--",
  ]);
  const commits = listed.ok ? listed.stdout.toString().split("\n").length - 1 : 0;
  if (commits === 0) return NO_CHURN;
  const diff = ["diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-commit-id", "--no-renames"];
  const { ok, stdout } = spawnGit(root, diff, { input: listed.stdout, env });
  const changes = new Map<string, number>();
  for (const path of stdout.toString().split("\0")) changes.set(path, (changes.get(path) ?? 0) + 1);
  return ok ? { commits, changes } : NO_CHURN;
}
