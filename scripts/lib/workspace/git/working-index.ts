import { copyFileSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { statIfPresent } from "../../system/files.ts";
import { type GitCall, git, gitAnswer } from "../../system/git.ts";
import { TemporaryFolder } from "../../system/temporary.ts";
import { changesInIndex, type GitChange, readablePath } from "./changes.ts";

/** With these, changing a copy of the index starts no hook and writes no other file. */
const QUIET_INDEX = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.safecrlf=false",
];

/** Folders whose files this repository cannot see: nested repositories, and submodules with uncommitted work. */
type Unseen = { unseen: string[] };

function copyIndex(root: string, copy: string): void {
  const index = resolve(root, git(root, ["rev-parse", "--git-path", "index"]).toString().trim());
  const stats = statIfPresent(index);
  if (!stats) return;
  copyFileSync(index, copy);
  // Git reads again any file that is as new as the index, so the copy must not look newer.
  const seconds = Math.floor(stats.mtimeMs / 1000);
  utimesSync(copy, seconds, seconds);
}

/** Settings that switch off every filter, such as Git LFS's. */
function withoutFilters(root: string): string[] {
  const keys = gitAnswer(root, ["config", "--name-only", "--get-regexp", "^filter\\."])?.split("\n") ?? [];
  return keys.map((key) => `${key}=`);
}

/** As Latin-1, a name that is not UTF-8 keeps its bytes. */
const listed = (root: string, call: GitCall, ...args: string[]): string[] =>
  git(root, [...args, "-z"], call)
    .toString("latin1")
    .split("\0")
    .slice(0, -1);

function update(root: string, call: GitCall, flags: readonly string[], paths: readonly string[]): void {
  const input = Buffer.from(paths.map((path) => `${path}\0`).join(""), "latin1");
  if (paths.length > 0) git(root, ["update-index", ...flags, "-z", "--stdin"], { ...call, input });
}

/** Gives the submodules that still differ, which are those with uncommitted work. */
function stageTracked(root: string, call: GitCall, flags: readonly string[]): string[] {
  const modified = (...filter: string[]): string[] =>
    listed(root, call, "diff-files", "--name-only", "--ignore-submodules=none", ...filter);
  update(root, call, ["--force-remove"], modified("--diff-filter=D"));
  update(root, call, flags, modified());
  return modified()
    .map(readablePath)
    .filter((path) => statIfPresent(join(root, path))?.isDirectory());
}

/** Gives the nested repositories, which it leaves out. */
function stageUntracked(root: string, call: GitCall, flags: readonly string[]): string[] {
  const paths = listed(root, call, "ls-files", "--others", "--exclude-standard");
  update(
    root,
    call,
    flags,
    paths.filter((path) => !path.endsWith("/")),
  );
  return paths.filter((path) => path.endsWith("/")).map((path) => readablePath(path.slice(0, -1)));
}

/** Reads a copy of the index in which everything is staged. `flags` are for `git update-index`. */
async function withWorkingIndex<Result>(
  root: string,
  flags: readonly string[],
  read: (call: GitCall) => Result,
): Promise<Result & Unseen> {
  const folder = new TemporaryFolder(0);
  try {
    const index = join(folder.path, "index");
    copyIndex(root, index);
    const env = { ...process.env, GIT_INDEX_FILE: index };
    const adding = [...flags, "--add", "--remove", "--replace"];
    const submodules = stageTracked(root, { env, settings: QUIET_INDEX }, adding);
    // `git diff` runs no filter on a file that is not tracked.
    const unfiltered = { env, settings: [...QUIET_INDEX, ...withoutFilters(root)] };
    const nested = stageUntracked(root, unfiltered, adding);
    return { ...read(unfiltered), unseen: [...submodules, ...nested] };
  } finally {
    await folder.remove();
  }
}

/** From a commit or a tree to the working tree, with its untracked files. Nothing is stored. */
export const changesInWorkingTree = (
  root: string,
  from: string,
): Promise<{ changes: GitChange[] } & Unseen> =>
  withWorkingIndex(root, ["--info-only"], (call) => ({ changes: changesInIndex(root, from, call) }));

/** Stores the working tree as a tree that no ref names. `git gc` keeps one for two weeks. */
export const storeWorkingTree = (root: string): Promise<{ id: string } & Unseen> =>
  withWorkingIndex(root, [], (call) => ({ id: git(root, ["write-tree"], call).toString().trim() }));
