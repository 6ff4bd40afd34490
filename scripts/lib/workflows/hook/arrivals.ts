import type { Baseline } from "../../../../schemas/hook.ts";
import { gitAnswer } from "../../system/git.ts";
import { Document } from "../../workspace/document.ts";
import { headOrEmpty } from "../../workspace/git/bases.ts";
import { trimmedLines } from "../../workspace/git/changed-lines.ts";
import { earlierVersions, type Versions } from "../../workspace/git/history.ts";
import type { Project } from "../../workspace/project.ts";
import type { Contents } from "../../workspace/snapshot.ts";

const gitRows = (root: string, ...args: string[]): string[][] =>
  (gitAnswer(root, [...args, "--"]) ?? "").split("\n").flatMap((line) => (line ? [line.split(" ")] : []));

export const reflogLength = (root: string): number =>
  Number(gitAnswer(root, ["rev-list", "--walk-reflogs", "--count", "HEAD", "--"]) ?? 0);

export const stashesIn = (root: string): string[] =>
  gitRows(root, "rev-list", "--walk-reflogs", "refs/stash").flat();

/** Git keeps a popped stash's commit until it next prunes. */
function poppedSince(root: string, { stashes }: Baseline): string[] {
  const left = stashes.length > 0 ? stashesIn(root) : [];
  return stashes.filter((id) => !left.includes(id) && gitAnswer(root, ["cat-file", "-e", id]) !== undefined);
}

/** A commit carries any date that its maker likes, but the reflog shows that it was made here. */
function madeHereSince(root: string, { reflogLength: before }: Baseline): string[] {
  const most = `--max-count=${Math.max(reflogLength(root) - before, 0)}`;
  const entries = gitRows(
    root,
    "log",
    "--walk-reflogs",
    "--no-show-signature",
    "--format=%H %gs",
    most,
    "HEAD",
  );
  return entries.flatMap(([id = "", action = ""]) => (action.startsWith("commit") ? id : []));
}

/** The commits from before the baseline that HEAD, or a merge under way, builds on, other than the baseline's own. */
function olderCommits(root: string, baseline: Baseline): string[] {
  const merging = gitRows(root, "rev-list", "--no-walk", "MERGE_HEAD").flat();
  const tips = [headOrEmpty(root), ...merging].filter((id) => id !== baseline.commit);
  if (tips.length === 0) return [];
  const own = new Set(madeHereSince(root, baseline));
  const newer = gitRows(root, "rev-list", "--timestamp", "--parents", ...tips, `^${baseline.commit}`).filter(
    ([time, id = ""]) => Number(time) >= baseline.time || own.has(id),
  );
  const known = new Set([baseline.commit, ...newer.map(([, id]) => id)]);
  return [...new Set([...tips, ...newer.flatMap(([, , ...parents]) => parents)])].filter(
    (id) => !known.has(id),
  );
}

const linesOf = (contents: Contents): Set<string> =>
  new Set(contents instanceof Document ? trimmedLines(contents.text) : []);

function distance(one: Contents, other: Contents): number {
  const [a, b] = [linesOf(one), linesOf(other)];
  return 2 * new Set([...a, ...b]).size - a.size - b.size;
}

/**
 * A checkout, pull, merge or popped stash brings in work that was there before the agent started. Each file is
 * compared with whichever of its earlier versions is nearest to what it is now.
 */
export function withArrivals({ root, tree }: Project, baseline: Baseline, versions: Versions): Versions {
  if (versions.size === 0) return versions;
  const nearest = new Map(versions);
  for (const commit of [...olderCommits(root, baseline), ...poppedSince(root, baseline)]) {
    const there = earlierVersions(root, [commit]);
    for (const [path, before] of nearest) {
      // Git's diff is silent about an untracked file, which no commit has.
      if (!there.has(path) && tree.snapshot.listing().untracked.has(path)) continue;
      const now = tree.read(path);
      const arrived = there.has(path) ? there.get(path) : now;
      if (distance(arrived, now) < distance(before, now)) nearest.set(path, arrived);
    }
  }
  return nearest;
}
