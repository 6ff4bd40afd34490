// `git merge-tree` would do this, but takes a merge base only from git 2.40 on.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, spawnGit } from "../../../system/git.ts";
import { TemporaryFolder } from "../../../system/temporary.ts";
import { changesBetween, type Entry, type GitChange, isRegular } from "../../../workspace/git/changes.ts";
import type { History } from "./history.ts";
import { withRenames } from "./renames.ts";
import { stage, withScratchIndex } from "./scratch-index.ts";

type Versions = Record<"upstream" | "ancestor" | "branch", Entry | undefined>;

interface Merged {
  entry: Entry | undefined;
  hasConflict: boolean;
}

/** In a conflict, the upstream version is kept. */
function merge(history: History, folder: string, versions: Versions): Merged {
  const { upstream, ancestor, branch } = versions;
  if (upstream?.id === ancestor?.id || upstream?.id === branch?.id)
    return { entry: branch, hasConflict: false };
  const unmerged = { entry: upstream, hasConflict: true };
  if (!isRegular(upstream) || !isRegular(branch)) return unmerged;
  const mode = branch.mode === ancestor?.mode ? upstream.mode : branch.mode;
  if (branch.id === ancestor?.id) return { entry: { mode, id: upstream.id }, hasConflict: false };
  if (Object.values(versions).some((entry) => history.textOf(entry) === undefined)) return unmerged;
  const files = Object.entries({ upstream, ancestor, branch }).map(([name, entry]) => {
    writeFileSync(join(folder, name), (isRegular(entry) && history.bytesOf(entry.id)) || "");
    return join(folder, name);
  });
  const { root } = history;
  const { ok, stdout } = spawnGit(root, ["merge-file", "--stdout", ...files]);
  const input = ok ? stdout : git(root, ["merge-file", "--stdout", "--ours", ...files]);
  const id = git(root, ["hash-object", "-w", "--stdin"], { input }).toString().trim();
  return { entry: { mode, id }, hasConflict: !ok };
}

/** The tree that rebasing `base..tip` onto another commit gives, and the paths in which that meets a conflict. */
export async function replay(
  history: History,
  { base, tip }: { base: string; tip: string },
  onto: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const { root } = history;
  const own = await withRenames(history, changesBetween(root, base, tip));
  const paths = new Set(own.map(({ origin }) => origin.path));
  const others = await withRenames(history, changesBetween(root, base, onto), (path) => paths.has(path));
  const upstreamByPath = new Map(others.map((change) => [change.origin.path, change]));
  const changes: GitChange[] = [];
  const conflicts: string[] = [];
  const folder = new TemporaryFolder(0);
  try {
    for (const change of own) {
      const upstream = upstreamByPath.get(change.origin.path) ?? { ...change.origin, after: change.before };
      const isRenamed = change.path !== change.origin.path;
      const { path, rawPath } = isRenamed ? change : upstream;
      const versions = { upstream: upstream.after, ancestor: change.before, branch: change.after };
      const { entry, hasConflict } = merge(history, folder.path, versions);
      if (isRenamed && upstream.after)
        changes.push({ ...upstream, before: upstream.after, after: undefined });
      changes.push({ path, rawPath, before: change.before ?? change.after, after: entry });
      if (hasConflict) conflicts.push(path);
    }
  } finally {
    await folder.remove();
  }
  return withScratchIndex(root, onto, (run) => {
    stage(run, changes);
    return { tree: run(["write-tree"]), conflicts };
  });
}
