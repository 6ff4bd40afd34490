import type { ComparedChange } from "../../../../schemas/compare.ts";
import { messageOf } from "../../diagnostics/diagnostic.ts";
import { typesOnlyChanges } from "../../gate/rails/types/between.ts";
import { mayBeChecked } from "../../gate/rails/types/coverage.ts";
import { once } from "../../system/collections.ts";
import type { GitChange } from "../../workspace/git/changes.ts";
import { changesInWorkingTree } from "../../workspace/git/working-index.ts";
import { type Project, viewOf } from "../../workspace/project.ts";
import type { Diff } from "./diff.ts";
import { unknown, WHOLE_FILE } from "./entries.ts";
import type { Request } from "./request.ts";

/** The type checker reads the disk, so a view of a commit must name the files in which it differs from that. */
function overDisk(view: Project, changes: readonly GitChange[]): Project {
  const { snapshot } = view.tree;
  const versions = once(() => new Map(changes.map(({ path }) => [path, snapshot.read(path)])));
  return viewOf(view, {
    ...snapshot,
    get versions() {
      return versions();
    },
  });
}

async function endsOverDisk(
  { old, current, changes }: Diff,
  { base, tip }: Request,
): Promise<[Project, Project]> {
  if (!tip) return [overDisk(old, changes), current];
  const at = async (view: Project, tree: string): Promise<Project> =>
    overDisk(view, (await changesInWorkingTree(view.root, tree)).changes);
  return [await at(old, base), await at(current, tip)];
}

/** Those of `paths` in which only types changed, and in which the type checker finds nothing new. */
export async function typesOnlyAmong(
  diff: Diff,
  request: Request,
  paths: readonly string[],
): Promise<Set<string>> {
  const checked = paths.filter((path) => mayBeChecked(diff.old, path));
  return checked.length > 0 ? typesOnlyChanges(...(await endsOverDisk(diff, request)), checked) : new Set();
}

/** Code that runs the same may still have a new type error, or give an export another type. */
export async function doubtsAboutTypes(
  diff: Diff,
  request: Request,
  changes: readonly ComparedChange[],
): Promise<ComparedChange[]> {
  const files = changes.filter(({ evidence }) => evidence !== "inert").map(({ file }) => file);
  const checked = [...new Set(files)].filter((path) => mayBeChecked(diff.old, path));
  if (checked.length === 0) return [];
  const [before, after] = await endsOverDisk(diff, request);
  const overlay = new Map(diff.changes.map(({ path }) => [path, after.tree.read(path)]));
  const finder = new (await import("../../gate/rails/types/faults.ts")).FaultFinder(before);
  try {
    const faults = await finder.faultsOf(overlay, checked);
    return faults.map(({ path, reason }) => ({ file: path, ...unknown(WHOLE_FILE, reason) }));
  } catch (error) {
    const doubt = unknown(WHOLE_FILE, `the type checker failed: ${messageOf(error)}`);
    return checked.map((file) => ({ file, ...doubt }));
  } finally {
    await finder.close();
  }
}
