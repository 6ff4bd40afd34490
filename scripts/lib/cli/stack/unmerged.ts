import { type Command, Option } from "commander";
import type { StateDirectory } from "../../../../state/directory.ts";
import { Problem } from "../../system/errors.ts";
import { buildLines, report, sweepLines } from "../../workflows/stack/present.ts";
import {
  findStack,
  type Stack,
  selectStack,
  sliceNamed,
  withLockedStack,
} from "../../workflows/stack/select.ts";
import { defer, type Sweep, sweep } from "../../workflows/stack/sweep.ts";
import { type CommonFlags, openHistory, openState, prefixOption, someText, stackCommand } from "./shared.ts";

export interface SweepFlags extends CommonFlags {
  skipPrefix?: string[];
  invoker?: boolean;
  defer?: string[];
  deferAll?: boolean;
  why?: string;
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, someText(text)];

export const withSweepFlags = (command: Command): Command =>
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

export async function sweepWith(
  state: StateDirectory,
  target: string,
  flags: SweepFlags,
  stackBase?: string,
) {
  if (Boolean(flags.deferAll || flags.defer) !== Boolean(flags.why))
    throw new Problem("--why goes with --defer or --defer-all. Give both.");
  const options = { target, skipPrefixes: flags.skipPrefix, invoker: flags.invoker, stackBase };
  const found = await sweep(state, options);
  if (!flags.why) return found;
  defer(state, found, flags.deferAll ? "all" : await deferSlicesAmong(state, found, flags), flags.why);
  return sweep(state, options);
}

export function addSweep(program: Command): void {
  const command = stackCommand(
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

export function addDefer(program: Command): void {
  type Flags = CommonFlags & { why?: string; undo?: boolean };
  stackCommand(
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
