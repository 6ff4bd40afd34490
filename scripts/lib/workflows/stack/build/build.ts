import { resolve } from "node:path";
import type { BuiltSlice, Slice, StackRecord } from "../../../../../schemas/stack.ts";
import { FORMAT } from "../../../../../schemas/stored.ts";
import type { StackStore } from "../../../../../state/stack.ts";
import type { TestCommand } from "../../../gate/tested/suite.ts";
import { Problem, Refusal } from "../../../system/errors.ts";
import { refuseTrackedLink } from "../../../system/output.ts";
import { showProgress, warn } from "../../../system/terminal.ts";
import { count, listSome } from "../../../system/words.ts";
import {
  changesBetween,
  commitsIn,
  commitsTouching,
  type GitChange,
  isRegular,
} from "../../../workspace/git/changes.ts";
import { metaBeside, readMetaIfPresent, readSlices, writeEdited } from "../files.ts";
import type { History } from "../git/history.ts";
import { type Range, treeOf } from "../git/refs.ts";
import { stage, withScratchIndex, writeCommit } from "../git/scratch-index.ts";
import { type Assignment, assign, inBuildOrder, undeclaredIn } from "./assign.ts";
import { checkBranchName, moveBranches, planBranches } from "./branches.ts";
import { Checkout, noTests, takesFiles } from "./checkout.ts";
import { metaOf } from "./meta.ts";
import { testFileTest } from "./test-files.ts";

export interface BuildOptions {
  range: Range;
  slicesFile: string;
  test: TestCommand | undefined;
  /** Lets a slice keep its pass while its tree and its tests are the same. */
  keepsPasses?: boolean;
}

export interface Built {
  record: StackRecord;
  deleted: string[];
}

interface CommittedSlice extends BuiltSlice {
  changes: GitChange[];
}

const named = (changes: readonly GitChange[]): string =>
  listSome(
    changes.map(({ path }) => path),
    20,
  );

function refuseFaultyCut(slices: Slice[], { taken, unclaimed }: Assignment): void {
  const [kept, deleted] = [unclaimed.filter(({ after }) => after), unclaimed.filter(({ after }) => !after)];
  const faults = [
    kept.length > 0 && `unclaimed: no slice takes ${named(kept)}. Add each path to a slice's "globs".`,
    deleted.length > 0 &&
      `unclaimed: no slice removes ${named(deleted)}. Add each path to a slice's "removals".`,
    ...slices.map((slice, index) => {
      const changes = taken[index] ?? [];
      if (changes.length === 0)
        return `empty slice: ${slice.slug} takes no path that the earlier ones left. Delete it.`;
      const undeclared = undeclaredIn(slice, changes);
      return (
        undeclared.length > 0 &&
        `undeclared change: ${slice.slug} rewrites ${named(undeclared)}. Add each path to its "changes".`
      );
    }),
  ].filter((fault) => fault !== false);
  const last = faults.pop();
  for (const fault of faults) warn(fault);
  if (last) throw new Refusal(last);
}

function commitSlices(
  root: string,
  prefix: string,
  range: Range,
  slices: Slice[],
  taken: GitChange[][],
): Promise<CommittedSlice[]> {
  const commits = commitsIn(root, `${range.base}..${range.tip}`);
  return withScratchIndex(root, range.base, (run) => {
    let parent = range.base;
    return slices.map(({ slug, title, body, deferred }, index) => {
      const [branch, changes] = [`${prefix}/${index + 1}-${slug}`, taken[index] ?? []];
      checkBranchName(root, branch);
      stage(run, changes);
      const tree = run(["write-tree"]);
      // Not the tip's author and time, or a fix in one slice would give new ids to all those below it.
      const { identity = "" } = commitsTouching(commits, changes).at(-1) ?? commits.at(-1) ?? {};
      parent = writeCommit(root, tree, parent, identity, `${title.trim()}\n\n${body}`);
      return {
        slug,
        branch,
        commit: parent,
        tree,
        changes,
        deferred,
        test: noTests("the build was cut short"),
      };
    });
  });
}

function refuseOtherTree(root: string, last: string, tip: string): void {
  if (last === treeOf(root, tip)) return;
  const cause =
    named(changesBetween(root, last, tip)) || "an empty folder or an odd mode, which no index can hold";
  throw new Refusal(
    `the last slice's tree is not the tip's: they differ in ${cause}. Commit the tip again with git.`,
  );
}

async function testSlices(
  history: History,
  committed: CommittedSlice[],
  options: BuildOptions,
  earlier: BuiltSlice[],
): Promise<void> {
  const { test, range, keepsPasses } = options;
  if (!test) {
    for (const built of committed) built.test = noTests("no test command was given");
    return;
  }
  const isTestFile = testFileTest(history.at(range.tip).tree.paths());
  let checkout: Checkout | undefined;
  try {
    for (const [index, built] of committed.entries()) {
      showProgress("testing slices", index, committed.length);
      const own = built.changes.flatMap(({ path, after }) =>
        isRegular(after) && isTestFile(path) ? path : [],
      );
      const files = takesFiles(test.command) ? own : [];
      const known = earlier.find(({ tree }) => keepsPasses && tree === built.tree)?.test;
      if (takesFiles(test.command) && own.length === 0)
        built.test = noTests("it adds or changes no test file");
      else if (
        known?.status === "passed" &&
        known.command === test.command &&
        `${known.files}` === `${files}`
      )
        built.test = known;
      else {
        checkout ??= new Checkout(history.root, "packages");
        built.test = await checkout.test(built.commit, test, files);
      }
    }
  } finally {
    showProgress("", 1, 1);
    await checkout?.remove();
  }
}

/** Makes the branches, runs their tests and writes `meta.json`. A failing slice is in the result. */
export async function build(history: History, store: StackStore, options: BuildOptions): Promise<Built> {
  const { root } = history;
  const { range, test } = options;
  const { prefix } = store;
  const slicesFile = resolve(options.slicesFile);
  const metaFile = metaBeside(slicesFile);
  if (slicesFile === metaFile)
    throw new Problem(`the build would overwrite ${options.slicesFile}. Name the slices' own file.`);
  refuseTrackedLink(metaFile);
  const listed = readSlices(options.slicesFile);
  const earlierMeta = readMetaIfPresent(metaFile);
  const earlier = store.read();

  const assignment = assign(listed, changesBetween(root, range.base, range.tip));
  refuseFaultyCut(listed, assignment);
  const slices = inBuildOrder(listed);
  const taken = slices.map((slice) => assignment.taken[listed.indexOf(slice)] ?? []);
  const committed = await commitSlices(root, prefix, range, slices, taken);
  refuseOtherTree(root, committed.at(-1)?.tree ?? "", range.tip);

  const wanted = committed.map(({ branch, commit }) => ({ branch, commit }));
  const plan = planBranches(root, prefix, wanted, earlier?.made ?? []);
  const recordWith = (made: StackRecord["made"]): StackRecord => ({
    ...earlier,
    format: FORMAT,
    prefix,
    ...range,
    slicesFile,
    test,
    builtAt: new Date().toISOString(),
    slices: committed.map(({ changes, ...slice }) => slice),
    made,
    versions: earlier?.versions ?? [],
  });
  store.save(recordWith([...(earlier?.made ?? []), ...wanted]));
  moveBranches(root, plan);
  writeEdited(metaFile, metaOf(prefix, range.base, slices, committed, earlierMeta));
  for (const spared of plan.spared) warn(`${spared}, so it stays as it is.`);

  await testSlices(history, committed, options, earlier?.slices ?? []);
  const record = recordWith(plan.made);
  store.save(record);
  return { record, deleted: plan.deleted };
}

export const failingSlices = ({ slices }: StackRecord): BuiltSlice[] =>
  slices.filter(({ test }) => test.status === "failed");

export function refuseFailingSlices(record: StackRecord): void {
  const failing = failingSlices(record).map(({ branch }) => branch);
  if (failing.length === 0) return;
  throw new Refusal(
    `${count(failing.length, "failing slice")}: ${listSome(failing, 10)}. Move the files that its tests need into that slice or an earlier one.`,
  );
}
