import { existsSync, readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { type StateDirectory, toStored } from "../../../../state/directory.ts";
import { StackStore } from "../../../../state/stack.ts";
import { Problem, Refusal } from "../../system/errors.ts";
import { checkOutputPath } from "../../system/output.ts";
import { printable } from "../../system/terminal.ts";
import { metaBeside, PAGE_FILE, readMeta, SLICES_FILE, writeEdited } from "../../workflows/stack/files.ts";
import { rangeOf, short } from "../../workflows/stack/git/refs.ts";
import { refuseUncommittedEdits } from "../../workflows/stack/page/chain.ts";
import { checkPagePath } from "../../workflows/stack/page/destination.ts";
import {
  buildLines,
  checkLines,
  cutLines,
  report,
  shownPath,
  sweepLines,
} from "../../workflows/stack/present.ts";
import {
  findStack,
  type Stack,
  selectStack,
  sliceNamed,
  withLockedStack,
} from "../../workflows/stack/select.ts";
import { defer, type Sweep, sweep } from "../../workflows/stack/sweep.ts";
import { type ReviewerFlags, withModel, withReviewerFlags } from "../reviewer-flags.ts";
import {
  type CommonFlags,
  openHistory,
  openState,
  prefixOption,
  someText,
  subcommand,
  type TestFlags,
  testFrom,
  withTestFlags,
} from "./shared.ts";

const DEFAULT_PREFIX = "review";

interface SweepFlags extends CommonFlags {
  skipPrefix?: string[];
  invoker?: boolean;
  defer?: string[];
  deferAll?: boolean;
  why?: string;
}

interface PageFlags extends CommonFlags {
  slices?: string;
  title?: string;
  out?: string;
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, someText(text)];

const withSweepFlags = (command: Command): Command =>
  command
    .option(
      "--skip-prefix <prefix>",
      "ignore branches whose names start with this; may be repeated",
      repeated,
    )
    .option("--invoker", "also list invoker-cli's unmerged workflows")
    .option(
      "--defer <branch>",
      "leave this branch, slice or worktree out on purpose; may be repeated",
      repeated,
    )
    .addOption(new Option("--defer-all", "leave all the unmerged work out on purpose").conflicts("defer"))
    .option("--why <text>", "the reason for deferring", someText);

const withSliceTestFlags = (command: Command): Command =>
  withTestFlags(
    command,
    "the command that tests each slice; {} stands for the test files that it adds or changes",
  ).option("--no-test", "do not run the configured test command");

async function deferIn(stack: Stack, names: readonly string[], why: string | undefined) {
  const history = await openHistory();
  const { deferSlices } = await import("../../workflows/stack/defer.ts");
  return withLockedStack(stack, (locked) => deferSlices(history, locked, names, why));
}

/** Defers those of the names that are slices of the current stack, and gives the others. */
async function deferSlicesAmong(state: StateDirectory, found: Sweep, flags: SweepFlags): Promise<string[]> {
  const { defer: names = [], prefix, why } = flags;
  const stack = findStack(state, prefix);
  const isWork = (name: string) => [...found.missing, ...found.deferred].some((work) => work.name === name);
  const slices = names.filter((name) => stack && !isWork(name) && sliceNamed(stack.record, name));
  if (stack && slices.length > 0) await deferIn(stack, slices, why);
  return names.filter((name) => !slices.includes(name));
}

async function sweepWith(state: StateDirectory, target: string, flags: SweepFlags, stackBase?: string) {
  if (Boolean(flags.deferAll || flags.defer) !== Boolean(flags.why))
    throw new Problem("--why goes with --defer or --defer-all. Give both.");
  const options = { target, skipPrefixes: flags.skipPrefix, invoker: flags.invoker, stackBase };
  const found = await sweep(state, options);
  if (!flags.why) return found;
  defer(state, found, flags.deferAll ? "all" : await deferSlicesAmong(state, found, flags), flags.why);
  return sweep(state, options);
}

/** The stack that a `meta.json` is of, or the other way round. */
function stackAndMeta(state: StateDirectory, { slices, prefix }: PageFlags) {
  const named = slices === undefined ? undefined : readMeta(slices);
  const stack = selectStack(state, prefix ?? named?.prefix);
  return { stack, metaOf: ({ record }: Stack) => named ?? readMeta(metaBeside(record.slicesFile)) };
}

const noteLines = (notes: readonly string[]): string[] => notes.map(printable);

function addRun(program: Command): void {
  type Flags = SweepFlags & TestFlags & ReviewerFlags & PageFlags & { recut?: boolean };
  const command = subcommand(
    program,
    "run <base> [tip]",
    "Split a branch into slices, test them and write the review page",
    "run main --test 'node --test {}'",
  )
    .addOption(prefixOption(`how the slices' branch names start; ${DEFAULT_PREFIX}/BRANCH by default`))
    .option("--recut", "split the branch again, discarding the last slices and your edits to them")
    .option("--title <title>", "the title of the page", someText)
    .option("--out <file>", "where to write the page; in the state directory by default");
  withReviewerFlags(withSweepFlags(withSliceTestFlags(command))).action(
    async (base: string, tip = "HEAD", flags: Flags) => {
      if (flags.out !== undefined) checkPagePath(flags.out);
      const history = await openHistory();
      const { project } = history;
      const range = rangeOf(project.root, base, tip);
      // Before the sweep, which would offer to defer what cannot be deferred.
      refuseUncommittedEdits(project.root);
      const swept = await sweepWith(project.state, range.source ?? tip, flags, base);
      if (swept.missing.length > 0) {
        report(flags.json, { sweep: swept }, () => sweepLines(swept));
        throw new Refusal(
          "the stack would leave that work out. Merge it, or add --defer-all --why TEXT to go on without it.",
        );
      }
      const { runStack } = await import("../../workflows/stack/run.ts");
      const { refuseFailingSlices } = await import("../../workflows/stack/build/build.ts");
      const store = new StackStore(
        project.state,
        flags.prefix ?? `${DEFAULT_PREFIX}/${range.source ?? short(range.tip)}`,
      );
      const options = {
        range,
        test: testFrom(flags, project.config),
        title: flags.title,
        out: flags.out,
        recut: flags.recut === true,
      };
      const { record, deleted, notes, review, file, version } = await withModel(flags, project, (model) =>
        store.whileLocked(() => runStack(history, store, options, model)),
      );
      const { prefix, slices, slicesFile } = record;
      const files = { slices_file: slicesFile, meta_file: metaBeside(slicesFile), page: file };
      report(
        flags.json,
        { prefix, sweep: swept, notes, slices, deleted, check: review, version, ...files },
        () => [
          ...sweepLines(swept),
          ...noteLines(notes),
          ...buildLines(record, deleted),
          ...checkLines(review),
          "",
          `Slices  ${shownPath(slicesFile)}`,
          `Prose   ${shownPath(files.meta_file)}`,
          `Page    ${shownPath(file)} (version ${version}); \`tidyline stack serve\` takes comments live`,
        ],
      );
      refuseFailingSlices(record);
    },
  );
}

function addSweep(program: Command): void {
  const command = subcommand(
    program,
    "sweep <target>",
    "List local branches and worktrees with work that <target> lacks",
    "sweep main --defer spike --why 'not ready'",
  );
  withSweepFlags(command).action(async (target: string, flags: SweepFlags) => {
    const swept = await sweepWith(openState(), target, flags);
    report(flags.json, swept, () => sweepLines(swept));
    if (swept.missing.length > 0) process.exitCode = 1;
  });
}

function addCut(program: Command): void {
  type Flags = CommonFlags & ReviewerFlags & { out: string; force?: boolean };
  const command = subcommand(
    program,
    "cut <base> [tip]",
    "Propose how to split a branch, in slices.json",
    "cut main",
  )
    .option("--out <file>", "where to write the slices", SLICES_FILE)
    .option("--force", "overwrite that file if it exists");
  withReviewerFlags(command).action(async (base: string, tip = "HEAD", flags: Flags) => {
    const { out } = flags;
    checkOutputPath("--out", out);
    const history = await openHistory();
    const range = rangeOf(history.root, base, tip);
    const { propose } = await import("../../workflows/stack/run.ts");
    const { slices, notes } = await withModel(flags, history.project, (model) =>
      propose(history, range, model),
    );
    if (!flags.force && existsSync(out) && readFileSync(out, "utf8") !== toStored(slices))
      throw new Refusal(`${out} is already there, and may hold your edits. Pass --force, or another --out.`);
    writeEdited(out, slices);
    report(flags.json, { file: out, slices, notes }, () => [
      ...cutLines(slices),
      ...noteLines(notes),
      printable(`Edit ${out}, then: tidyline stack build ${base} ${tip} ${out}`),
    ]);
  });
}

function addBuild(program: Command): void {
  const example = "build main HEAD slices.json --test 'node --test {}'";
  const command = subcommand(
    program,
    "build <base> <tip> <slices>",
    "Create a branch for each slice, and run its tests",
    example,
  ).addOption(prefixOption("how the slices' branch names start").default(DEFAULT_PREFIX));
  withSliceTestFlags(command).action(
    async (base: string, tip: string, slicesFile: string, flags: Required<CommonFlags> & TestFlags) => {
      const history = await openHistory();
      const { state, config, root } = history.project;
      const { build, refuseFailingSlices } = await import("../../workflows/stack/build/build.ts");
      const options = { range: rangeOf(root, base, tip), slicesFile, test: testFrom(flags, config) };
      const store = new StackStore(state, flags.prefix);
      const { record, deleted } = await store.whileLocked(() => build(history, store, options));
      const metaFile = metaBeside(record.slicesFile);
      report(
        flags.json,
        { prefix: record.prefix, slices: record.slices, deleted, meta_file: metaFile },
        () => [
          ...buildLines(record, deleted),
          `Together, the slices equal the branch. Describe each one in ${shownPath(metaFile)}.`,
        ],
      );
      refuseFailingSlices(record);
    },
  );
}

function addDefer(program: Command): void {
  type Flags = CommonFlags & { why?: string; undo?: boolean };
  subcommand(
    program,
    "defer <slice...>",
    "Move slices to the end, so the rest can be merged without them",
    "defer vouchers --why 'after the release'",
  )
    .addOption(prefixOption())
    .option("--why <text>", "the reason, shown on the page and by `stack status`", someText)
    .addOption(new Option("--undo", "move the slices back to where they were").conflicts("why"))
    .action(async (names: string[], { why, undo, prefix, json }: Flags) => {
      if (!why && !undo) throw new Problem("give the reason with --why TEXT, or pass --undo.");
      const { record, deleted } = await deferIn(selectStack(openState(), prefix), names, why);
      report(json, { prefix: record.prefix, slices: record.slices, deleted }, () =>
        buildLines(record, deleted),
      );
      (await import("../../workflows/stack/build/build.ts")).refuseFailingSlices(record);
    });
}

const withStackFlags = (command: Command): Command =>
  command
    .option("--slices <meta.json>", "the meta.json that `stack build` wrote; by default the stack's own")
    .addOption(prefixOption());

function addCheck(program: Command): void {
  withStackFlags(
    subcommand(program, "check", "Check the slices for common mistakes before review", "check"),
  ).action(async (flags: PageFlags) => {
    const history = await openHistory();
    const { stack, metaOf } = stackAndMeta(history.project.state, flags);
    const { selfReview } = await import("../../workflows/stack/check/check.ts");
    const review = await selfReview(history, metaOf(stack).slices, stack.record.slicesFile);
    report(flags.json, review, () => checkLines(review, true));
    if (review.remarks.length > 0) process.exitCode = 1;
  });
}

function addPage(program: Command): void {
  withStackFlags(
    subcommand(
      program,
      "page",
      "Write the review page, as a new version if anything changed",
      "page --title 'Coupons at checkout'",
    ),
  )
    .option(
      "--title <title>",
      "the title of the page; by default the last one used, or the branch's name",
      someText,
    )
    .option("--out <file>", "where to write the page", PAGE_FILE)
    .action(async (flags: PageFlags & { out: string }) => {
      checkPagePath(flags.out);
      const history = await openHistory();
      const { stack, metaOf } = stackAndMeta(history.project.state, flags);
      const { publish } = await import("../../workflows/stack/page/publish.ts");
      refuseUncommittedEdits(history.root);
      const { file, version } = await withLockedStack(stack, (locked) =>
        publish(history, locked, { ...flags, meta: metaOf(locked) }),
      );
      report(flags.json, { page: file, version }, () => [`Wrote ${shownPath(file)}, version ${version}.`]);
    });
}

/** The commands that make a stack and its page. */
export function addSlicingCommands(program: Command): void {
  program.commandsGroup("Making a stack:");
  for (const add of [addRun, addSweep, addCut, addBuild, addCheck, addPage, addDefer]) add(program);
}
