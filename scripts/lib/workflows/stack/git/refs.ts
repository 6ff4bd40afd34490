import { Problem, Refusal } from "../../../system/errors.ts";
import { git, gitAnswer, gitFields } from "../../../system/git.ts";
import { isRepository } from "../../../workspace/root.ts";

const HEADS = "refs/heads/";

export function requireRepository(root: string): void {
  if (!isRepository(root)) throw new Problem(`stack needs git, and ${root} is not in a repository.`);
}

export const short = (id: string): string => id.slice(0, 8);

export const findCommit = (root: string, name: string): string | undefined =>
  gitAnswer(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);

const isShallow = (root: string): boolean =>
  gitAnswer(root, ["rev-parse", "--is-shallow-repository"]) === "true";

const DEEPEN = "This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

export function commitNamed(root: string, name: string): string {
  const commit = findCommit(root, name);
  if (commit) return commit;
  throw new Problem(
    `there is no commit or branch ${name}. ${isShallow(root) ? DEEPEN : "`git branch` lists the branches."}`,
  );
}

/** The full name of the ref that a name means, if it means one. */
export function refNamed(root: string, name: string): string | undefined {
  const ref = gitAnswer(root, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--symbolic-full-name",
    "--end-of-options",
    name,
  ]);
  return ref?.startsWith("refs/") ? ref : undefined;
}

export function branchNamed(root: string, name: string): string | undefined {
  const ref = refNamed(root, name);
  return ref?.startsWith(HEADS) ? ref.slice(HEADS.length) : undefined;
}

export const branchTip = (root: string, branch: string): string | undefined =>
  findCommit(root, HEADS + branch);

export const isAncestor = (root: string, older: string, newer: string): boolean =>
  gitAnswer(root, ["merge-base", "--is-ancestor", older, newer]) !== undefined;

export const treeOf = (root: string, commit: string): string =>
  git(root, ["rev-parse", `${commit}^{tree}`])
    .toString()
    .trim();

/** The commit of each local branch. */
export function localBranches(root: string): Map<string, string> {
  const lines = git(root, ["for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", HEADS]).toString();
  return new Map(lines.split("\n").flatMap((line) => (line ? [line.split(" ") as [string, string]] : [])));
}

export interface Worktree {
  path: string;
  branch: string | undefined;
}

/** `-z` needs git 2.36, so a path, which may hold a line break, is taken to end at the next field. */
const WORKTREE = /^worktree (.+?)\n(?:bare$|HEAD ([0-9a-f]+)$(?:\nbranch refs\/heads\/([^\n]+))?)/gms;

export function worktrees(root: string): Worktree[] {
  const listing = git(root, ["worktree", "list", "--porcelain"]).toString();
  return [...listing.matchAll(WORKTREE)].flatMap(([, path, head, branch]) =>
    path && head ? { path, branch } : [],
  );
}

export const uncommittedPaths = (root: string, untracked: "no" | "all"): string[] =>
  gitFields(root, "status", ["--porcelain", "--no-renames", `--untracked-files=${untracked}`]).map((entry) =>
    entry.slice("XY ".length),
  );

/** What a branch adds to its base. */
export interface Range {
  baseName: string;
  /** Absent for a name such as `HEAD~3`, which would mean another commit later. */
  baseRef: string | undefined;
  /** Where the branch left its base, which may have moved on since. */
  base: string;
  tip: string;
  source: string | undefined;
}

export function rangeOf(root: string, baseName: string, tipName: string): Range {
  const tip = commitNamed(root, tipName);
  const base = gitAnswer(root, ["merge-base", commitNamed(root, baseName), tip]);
  if (!base)
    throw new Problem(
      `${baseName} and ${tipName} share no history. ${isShallow(root) ? DEEPEN : "Name another base."}`,
    );
  if (treeOf(root, base) === treeOf(root, tip))
    throw new Refusal(
      `${tipName} changes nothing since ${baseName}, so there is nothing to cut. Only committed work counts.`,
    );
  return { baseName, baseRef: refNamed(root, baseName), base, tip, source: branchNamed(root, tipName) };
}
