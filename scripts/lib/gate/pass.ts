import type { Project } from "../project/project.ts";
import { Gate, type GateOptions } from "./gate.ts";
import type { Ledger } from "./tested/ledger.ts";
import type { TestCommand } from "./tested/suite.ts";

export interface GateSettings extends Pick<GateOptions, "minEvidence"> {
  test?: TestCommand | undefined;
  formatter?: string | undefined;
}

/**
 * Lets `propose` put edits to a gate, then formats and tests what was accepted, which stays laid over
 * the project's tree. When the tests object, the tree is reset and `propose` is called again.
 */
export async function passThroughGate<Result>(
  project: Project,
  settings: GateSettings & GateOptions,
  propose: (gate: Gate) => Promise<Result>,
): Promise<Result> {
  const { test, formatter: command } = settings;
  const formatter = command ? new (await import("./formatter.ts")).Formatter(project, command) : undefined;
  const fold = async (ledger?: Ledger): Promise<Result> => {
    const gate = new Gate(project, settings, ledger);
    const result = await propose(gate);
    await formatter?.formatChanges(gate);
    return result;
  };
  const result = await (test
    ? (await import("./tested/trial.ts")).foldUnderTests(project, test, fold)
    : fold());
  formatter?.warnOfUnformatted();
  return result;
}
