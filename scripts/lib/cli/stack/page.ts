import type { Command } from "commander";
import type { StateDirectory } from "../../../../state/directory.ts";
import { metaBeside, PAGE_FILE, readMeta } from "../../workflows/stack/files.ts";
import { refuseUncommittedEdits } from "../../workflows/stack/page/chain.ts";
import { checkPagePath } from "../../workflows/stack/page/destination.ts";
import { checkLines, report, shownPath } from "../../workflows/stack/present.ts";
import { type Stack, selectStack, withLockedStack } from "../../workflows/stack/select.ts";
import { type CommonFlags, openHistory, prefixOption, someText, stackCommand } from "./shared.ts";

export interface PageFlags extends CommonFlags {
  slices?: string;
  title?: string;
  out?: string;
}

/** The stack that a `meta.json` is of, or the other way round. */
function stackAndMeta(state: StateDirectory, { slices, prefix }: PageFlags) {
  const named = slices === undefined ? undefined : readMeta(slices);
  const stack = selectStack(state, prefix ?? named?.prefix);
  return { stack, metaOf: ({ record }: Stack) => named ?? readMeta(metaBeside(record.slicesFile)) };
}

const withStackFlags = (command: Command): Command =>
  command
    .option("--slices <meta.json>", "the meta.json that `stack build` wrote; by default the stack's own")
    .addOption(prefixOption());

export function addCheck(program: Command): void {
  withStackFlags(
    stackCommand(program, "check", "Check the slices for common mistakes before review", "check"),
  ).action(async (flags: PageFlags) => {
    const history = await openHistory();
    const { stack, metaOf } = stackAndMeta(history.project.state, flags);
    const { selfReview } = await import("../../workflows/stack/check/check.ts");
    const review = await selfReview(history, metaOf(stack).slices, stack.record.slicesFile);
    report(flags.json, review, () => checkLines(review, true));
    if (review.remarks.length > 0) process.exitCode = 1;
  });
}

export function addPage(program: Command): void {
  withStackFlags(
    stackCommand(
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
