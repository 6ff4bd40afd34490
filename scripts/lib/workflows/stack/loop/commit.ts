import type { TestResult } from "../../../../../schemas/stack.ts";
import type { TestCommand } from "../../../gate/tested/suite.ts";
import { describeError, Refusal } from "../../../system/errors.ts";
import { git, spawnGit } from "../../../system/git.ts";
import { excerptOf } from "../../../system/secrets.ts";
import { tell } from "../../../system/terminal.ts";
import { listSome } from "../../../system/words.ts";
import type { Said } from "../../../web/review-shared/threads.ts";
import { changesBetween, type GitChange } from "../../../workspace/git/changes.ts";
import { isUnder } from "../../../workspace/root.ts";
import { build, failingSlices } from "../build/build.ts";
import { Checkout } from "../build/checkout.ts";
import { readBranch } from "../cut/branch.ts";
import { refit } from "../cut/refit.ts";
import { metaBeside, readMetaIfPresent, readSlices, writeEdited } from "../files.ts";
import type { History } from "../git/history.ts";
import { branchNamed, commitNamed, findCommit, rangeOf, short, treeOf } from "../git/refs.ts";
import { writeCommit } from "../git/scratch-index.ts";
import { type Published, publishAgain } from "../page/publish.ts";
import type { Stack } from "../select.ts";
import { type Sweep, sweep } from "../sweep.ts";
import { say } from "./comments.ts";
import { fromRoot, treeWith } from "./fix-tree.ts";
import { describeUnread, unreadAmong } from "./unread.ts";

export interface Fix {
  threads: string[];
  test: TestCommand;
  message: string;
  /** As typed. */
  paths: string[];
}

interface Republished extends Published {
  swept: Sweep;
  notes: string[];
  /** The slices that fail now and did not before. */
  broken: string[];
}

export interface Landed extends Republished {
  commit: string;
  suite: TestResult;
  reply: string;
  /** Why the threads stay open. */
  doubt: string | undefined;
}

function checkedOutSource(root: string, { record }: Stack): string {
  const { source, prefix } = record;
  if (!source)
    throw new Refusal(
      `${prefix} was built from a commit and not a branch, so there is no branch to commit to. Build it from a branch.`,
    );
  if (branchNamed(root, "HEAD") !== source)
    throw new Refusal(`the fix belongs on ${source}. Run \`git switch ${source}\` first.`);
  if (["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"].some((name) => findCommit(root, name)))
    throw new Refusal("git is in the middle of a merge, cherry-pick or revert. Finish it first.");
  return source;
}

/** On exactly what would be committed, so that a file left off the list cannot make it pass. */
async function runSuite(root: string, head: string, tree: string, test: TestCommand): Promise<TestResult> {
  const checkout = new Checkout(root, "ignored files");
  try {
    const suite = await checkout.test(
      writeCommit(root, tree, head, "Tidyline <> 0 +0000", "Trial"),
      test,
      [],
    );
    if (suite.status !== "failed") return suite;
    for (const line of suite.lastLines) tell(`  ${line}`);
    throw new Refusal(
      `the suite failed (${suite.summary}), so nothing was committed. It ran on HEAD plus the files that you named, without your other edits.`,
    );
  } finally {
    await checkout.remove();
  }
}

/** With git's own command, so that the user's hooks and signature apply and the rest of the index stays. */
function commitOnly(root: string, changes: readonly GitChange[], message: string): string {
  const listed = (some: readonly string[]) => ({ input: Buffer.from(some.join("\0"), "latin1") });
  const fromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"];
  const tracked = new Set(git(root, ["ls-files", "-z"]).toString("latin1").split("\0"));
  const untracked = changes.flatMap(({ rawPath, before }) => (before || tracked.has(rawPath) ? [] : rawPath));
  if (untracked.length > 0) git(root, ["add", "--intent-to-add", ...fromInput], listed(untracked));
  // Hooks inherit the way that pathspecs are read, and expect the usual one.
  const args = ["--no-literal-pathspecs", "commit", "--quiet", "--only", "--message", message, ...fromInput];
  const { ok, stdout, stderr } = spawnGit(
    root,
    args,
    listed(changes.map(({ rawPath }) => `:(literal)${rawPath}`)),
  );
  if (ok) return commitNamed(root, "HEAD");
  if (untracked.length > 0)
    git(root, ["rm", "--cached", "--quiet", "--force", ...fromInput], listed(untracked));
  throw new Refusal(`git refused the commit: ${excerptOf(stderr || stdout.toString(), 300)}`);
}

async function republish(
  history: History,
  { store, record }: Stack,
  source: string,
  paths: string[],
): Promise<Republished> {
  const { root } = history;
  const { slicesFile, test } = record;
  const stackBase = record.baseRef && findCommit(root, record.baseRef) ? record.baseRef : record.base;
  const swept = await sweep(store.state, { target: source, stackBase });
  const range = { ...rangeOf(root, stackBase, `refs/heads/${source}`), baseName: record.baseName };
  const { slices, notes } = await refit(readSlices(slicesFile), await readBranch(history, range), paths);
  if (JSON.stringify(slices) !== JSON.stringify(readSlices(slicesFile))) writeEdited(slicesFile, slices);
  const built = await build(history, store, { range, slicesFile, test, keepsPasses: true });
  const published = await publishAgain(history, { store, record: built.record });
  const failedBefore = new Set(failingSlices(record).map(({ slug }) => slug));
  const broken = failingSlices(built.record).flatMap(({ slug }) => (failedBefore.has(slug) ? [] : slug));
  return { ...published, swept, notes, broken };
}

/** Lands the answer to some threads, and tells the reviewer only what really happened. */
export async function landFix(history: History, stack: Stack, fix: Fix): Promise<Landed> {
  const { root } = history;
  const source = checkedOutSource(root, stack);
  // A mistake in either file should show before there is a commit.
  readSlices(stack.record.slicesFile);
  readMetaIfPresent(metaBeside(stack.record.slicesFile));

  const head = commitNamed(root, "HEAD");
  const named = fix.paths.map((typed) => fromRoot(root, typed));
  const tree = await treeWith(root, head, named);
  const changes = changesBetween(root, head, tree);
  const unchanged = named.filter((folder) => !changes.some(({ path }) => isUnder(path, folder)));
  if (unchanged.length > 0)
    throw new Refusal(
      `there is no change to commit in ${listSome(unchanged)}. Name only the files of the fix.`,
    );

  const suite = await runSuite(root, head, tree, fix.test);
  if (
    commitNamed(root, "HEAD") !== head ||
    checkedOutSource(root, stack) !== source ||
    (await treeWith(root, head, named)) !== tree
  )
    throw new Refusal(
      "the files changed while the suite ran, so nothing was committed. Run the command again.",
    );
  const paths = changes.map(({ path }) => path);
  const commit = commitOnly(root, changes, fix.message);

  const republished = await republish(history, stack, source, paths).catch((error) => {
    throw new Refusal(
      `committed ${short(commit)}, but the page was not republished: ${describeError(error)} Then publish it, and use \`tidyline stack resolve\`.`,
    );
  });
  const { broken, version } = republished;
  const unread = unreadAmong(stack.store, fix.threads);
  const doubt =
    (treeOf(root, commit) !== tree && "a git hook changed the commit after the suite ran") ||
    (broken.length > 0 && `the tests of ${listSome(broken)} now fail`) ||
    (unread.length > 0 && describeUnread(unread)) ||
    undefined;
  const reply = [
    fix.message.trim(),
    "",
    `Commit ${short(commit)} · \`${fix.test.command}\`: ${suite.summary} · page version ${version}`,
    ...(doubt ? [`Left open: ${doubt}.`] : []),
  ].join("\n");
  const answersIn = (thread: string): Said[] => [
    { type: "reply", thread, text: reply },
    ...(doubt ? [] : [{ type: "resolve", thread, commit } as const]),
  ];
  say(stack, fix.threads.filter((thread) => !unread.includes(thread)).flatMap(answersIn));
  // These still await an answer.
  say(stack, unread.flatMap(answersIn), "automatic");
  return { ...republished, commit, suite, reply, doubt };
}
