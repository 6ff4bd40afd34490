import type { Project } from "../project/project.ts";
import { Gate, type GateOptions } from "./gate.ts";
import type { Ledger } from "./tested/ledger.ts";
import type { TestCommand } from "./tested/suite.ts";
import type { Trial } from "./tested/trial.ts";

export interface GateSettings extends Pick<GateOptions, "minEvidence"> {
  test?: TestCommand | undefined;
  formatter?: string | undefined;
}

/**
 * Lets `propose` put edits to a gate, then formats and tests what was accepted, which stays laid over
 * the project's tree. `propose` starts again from no edits when the tests object, and when `hasMore`
 * says, on seeing the result, that it would now go further.
 */
export async function passThroughGate<Result>(
  project: Project,
  settings: GateSettings & GateOptions,
  propose: (gate: Gate, format: () => Promise<void>) => Promise<Result>,
  hasMore?: (trial: Trial | undefined) => Promise<boolean>,
): Promise<Result> {
  const { test, formatter: command } = settings;
  const formatter = command ? new (await import("./formatter.ts")).Formatter(project, command) : undefined;
  const trial = test && new (await import("./tested/trial.ts")).Trial(project, test);
  const fold = async (ledger?: Ledger): Promise<Result> => {
    project.tree.reset();
    const gate = new Gate(project, settings, ledger);
    const format = async (): Promise<void> => formatter?.formatChanges(gate);
    const result = await propose(gate, format);
    await format();
    return result;
  };
  try {
    let result: Result;
    do result = await (trial ? trial.foldUntilUpheld(fold) : fold());
    while (await hasMore?.(trial));
    formatter?.warnOfUnformatted();
    return result;
  } finally {
    await trial?.close();
  }
}
