// The commands that split a branch into slices and build them.
import { existsSync, readFileSync } from "node:fs";
import type { Command } from "commander";
import { toStored } from "../../../../state/directory.ts";
import { StackStore } from "../../../../state/stack.ts";
import { Refusal } from "../../system/errors.ts";
import { checkOutputPath } from "../../system/output.ts";
import { printable } from "../../system/terminal.ts";
import { metaBeside, SLICES_FILE, writeEdited } from "../../workflows/stack/files.ts";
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
import { type ReviewerFlags, withModel, withReviewerFlags } from "../reviewer-flags.ts";
import { addCheck, addPage, type PageFlags } from "./page.ts";
import {
  type CommonFlags,
  DEFAULT_PREFIX,
  openHistory,
  prefixOption,
  someText,
  stackCommand,
  type TestFlags,
  testFrom,
  withSliceTestFlags,
} from "./shared.ts";
import { addDefer, addSweep, type SweepFlags, sweepWith, withSweepFlags } from "./unmerged.ts";

const noteLines = (notes: readonly string[]): string[] => notes.map(printable);

function addRun(program: Command): void {
  type Flags = SweepFlags & TestFlags & ReviewerFlags & PageFlags & { recut?: boolean };
  const command = stackCommand(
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

function addCut(program: Command): void {
  type Flags = CommonFlags & ReviewerFlags & { out: string; force?: boolean };
  const command = stackCommand(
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
  const command = stackCommand(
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

/** The commands that make a stack and its page. */
export function addSlicingCommands(program: Command): void {
  program.commandsGroup("Making a stack:");
  for (const add of [addRun, addSweep, addCut, addBuild, addCheck, addPage, addDefer]) add(program);
}
