import { typesOnlyChanges } from "../../gate/types/between.ts";
import { mayBeChecked } from "../../gate/types/coverage.ts";
import type { Change } from "../../project/changes.ts";
import { type Project, viewOf } from "../../project/project.ts";
import { changesInWorkingTree } from "../../project/working-index.ts";
import { once } from "../../system/collections.ts";
import type { Diff } from "./diff.ts";
import type { Request } from "./request.ts";

/** The type checker reads the disk, so a view of a commit must name the files in which it differs from that. */
function overDisk(view: Project, changes: readonly Change[]): Project {
  const { snapshot } = view.tree;
  const versions = once(() => new Map(changes.map(({ path }) => [path, snapshot.read(path)])));
  return viewOf(view, {
    ...snapshot,
    get versions() {
      return versions();
    },
  });
}

/** Those of `paths` in which only types changed, and in which the type checker finds nothing new. */
export async function typesOnlyAmong(
  { old, current, changes }: Diff,
  { base, tip }: Request,
  paths: readonly string[],
): Promise<Set<string>> {
  const checked = paths.filter((path) => mayBeChecked(old, path));
  if (checked.length === 0) return new Set();
  if (!tip) return typesOnlyChanges(overDisk(old, changes), current, checked);
  const at = async (view: Project, tree: string): Promise<Project> =>
    overDisk(view, (await changesInWorkingTree(view.root, tree)).changes);
  return typesOnlyChanges(await at(old, base), await at(current, tip), checked);
}
