import type { Project } from "../workspace/project.ts";
import type { Formatter } from "./formatters/formatter.ts";
import { Gate } from "./gate.ts";
import { TypeRail } from "./rails/types/rail.ts";
import type { Ledger } from "./tested/ledger.ts";
import type { TestCommand } from "./tested/suite.ts";
import type { Trial } from "./tested/trial.ts";
import type { GateOptions } from "./weigher.ts";

export interface GateSettings extends Pick<GateOptions, "minEvidence"> {
  test?: TestCommand | undefined;
  /** A command, or false for no formatting. By default, the shipped formatter that the project uses. */
  formatter?: string | false | undefined;
  /** For a caller that writes nothing, and cannot wait for the checker to load a project. */
  skipsTypes?: boolean;
  /** For a rehearsal, whose warnings the real pass would repeat. */
  isQuiet?: boolean;
}

/** Puts edits to a gate. It starts again from no edits when the type checker or the tests object. */
type Propose<Result> = (gate: Gate, format: () => Promise<void>) => Promise<Result>;

/** Formats, type-checks and tests what the gate accepts, which stays laid over the project's tree until the next pass. */
export type Pass = <Result>(propose: Propose<Result>) => Promise<Result>;

/** For work of several passes, which share one scratch copy and what the tests have shown so far. */
export async function withGate<Result>(
  project: Project,
  settings: GateSettings & GateOptions,
  work: (pass: Pass, trial: Trial | undefined) => Promise<Result>,
): Promise<Result> {
  const { test, formatter: command } = settings;
  let formatter: Formatter | undefined;
  const trial = test && new (await import("./tested/trial.ts")).Trial(project, test);
  const types = settings.skipsTypes ? undefined : new TypeRail(project, settings.consent);
  const pass: Pass = (propose) => {
    const fold = async (ledger?: Ledger) => {
      project.tree.reset();
      if (ledger) ledger.steps = [];
      const gate = new Gate(project, settings, { ledger, types });
      const format = async (): Promise<void> => {
        if (command === false || (!formatter && project.tree.changes().length === 0)) return;
        formatter ??= new (await import("./formatters/formatter.ts")).Formatter(project, command);
        await formatter.formatChanges(gate);
      };
      const result = await propose(gate, format);
      await format();
      return result;
    };
    // The tests are slower, so they see only what the type checker has passed.
    const checkedFold = (ledger?: Ledger) => types?.foldUntilSound(() => fold(ledger)) ?? fold(ledger);
    return trial ? trial.foldUntilUpheld(checkedFold) : checkedFold();
  };
  try {
    const result = await work(pass, trial);
    if (!settings.isQuiet) formatter?.warnOfUnformatted();
    return result;
  } finally {
    await Promise.all([types?.close(), trial?.close()]);
  }
}

/** One pass, and another whenever `hasMore` says, on seeing the result, that `propose` would now go further. */
export const passThroughGate = <Result>(
  project: Project,
  settings: GateSettings & GateOptions,
  propose: Propose<Result>,
  hasMore?: () => Promise<boolean>,
): Promise<Result> =>
  withGate(project, settings, async (pass) => {
    let result: Result;
    do result = await pass(propose);
    while (await hasMore?.());
    return result;
  });
