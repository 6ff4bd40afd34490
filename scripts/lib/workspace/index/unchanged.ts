import { resultKey } from "../../../../state/store.ts";
import { Skipped } from "../../languages/source.ts";
import { memoize } from "../../system/collections.ts";
import { hashOf } from "../../system/hash.ts";
import { isOwnOutput } from "../eligibility/own-output.ts";
import type { Project } from "../project.ts";
import type { Tree } from "../tree.ts";
import { stampOfHidden } from "./hidden-files.ts";

interface Remembered<Result> {
  setting: string;
  /** Each file that the work tried an edit on, with why it cannot be written. */
  unwritable: [path: string, why: string | null][];
  /** Each path that was read, with what it held. */
  reads: [path: string, stamp: string][];
  /** Present if the work searched the hidden files. */
  hidden?: string;
  result: Result;
}

export function stampOf(tree: Tree, path: string): string {
  const contents = tree.original(path);
  return contents instanceof Skipped ? contents.reason : (contents?.hash() ?? "");
}

/** An audit leaves its plan in the repository, which is no change to the code. */
export function isReport(tree: Tree, path: string): boolean {
  return tree.snapshot.listing().untracked.has(path) && isOwnOutput(path, tree.document(path)?.text ?? "");
}

export const stampOfListing = memoize(({ tree, eligibility }: Project): string => {
  const { paths, untracked, isSparse } = tree.snapshot.listing();
  const entries = paths
    .filter((path) => !isReport(tree, path))
    .map((path) => [path, untracked.has(path), eligibility.whyExcluded(path)]);
  return hashOf([isSparse, entries]);
});

/**
 * Gives the last result of some work over the whole tree, if no file has come or gone and none that it
 * read has changed. That is far quicker than asking of each file whether its own result still holds.
 * The work must depend on nothing but the tree, the rules' settings and `inputs`, and its result must be JSON.
 */
export async function unlessUnchanged<Result>(
  project: Project,
  name: string,
  inputs: unknown[],
  work: () => Promise<Result>,
  editedIn: (result: Result) => string[],
): Promise<Result> {
  const { tree, cache, config, index } = project;
  // One key for each kind of work, so that each result takes the place of the last.
  const key = resultKey("whole", name);
  const setting = hashOf([inputs, config.rules, config.dismissed, stampOfListing(project)]);
  const last = cache.get(key) as Remembered<Result> | undefined;
  const isUnchanged =
    last?.setting === setting &&
    last.unwritable.every(([path, why]) => (tree.snapshot.whyUnwritable(path) ?? null) === why) &&
    last.reads.every(([path, stamp]) => stampOf(tree, path) === stamp) &&
    (last.hidden === undefined || last.hidden === stampOfHidden(index.hidden()));
  if (isUnchanged) return last.result;
  const result = await work();
  const read = tree.pathsRead().filter((path) => !isReport(tree, path));
  const unwritable = editedIn(result).map((path) => [path, tree.snapshot.whyUnwritable(path) ?? null]);
  const hidden = index.hasReadHidden ? stampOfHidden(index.hidden()) : undefined;
  cache.put(key, {
    setting,
    unwritable,
    hidden,
    reads: read.map((path) => [path, stampOf(tree, path)]),
    result,
  });
  return result;
}
