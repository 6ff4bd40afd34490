import { type Command, Option } from "commander";
import { toJsonl } from "../system/jsonl.ts";
import { print } from "../system/terminal.ts";
import { command } from "./command.ts";
import type { CommandName } from "./commands.ts";
import type { PipeRun } from "./pipe-run.ts";

export interface StageFlags {
  run?: string;
}

export const stageCommand = (name: CommandName, ...examples: string[]): Command =>
  command(name, ...examples).addOption(
    new Option("--run <id>", "also save the output in this run, which `tidyline runs new` creates").env(
      "TIDYLINE_RUN",
    ),
  );

/** A stage that reads records. */
export const filterCommand = (name: CommandName, ...examples: string[]): Command =>
  stageCommand(name, ...examples).argument("[file...]", "JSON Lines files to read; stdin by default");

/** A stage that can ask a model. All its output is JSON, so `--json` is on whether or not it is given. */
export const withJsonOutput = (program: Command): Command =>
  program.addOption(new Option("--json").default(true).hideHelp());

/** Runs a stage's work, inside the run that `--run` names if there is one. */
export async function asStage(
  name: CommandName,
  { run }: StageFlags,
  work: (pipe?: PipeRun) => Promise<void>,
): Promise<void> {
  if (!run) return work();
  const { PipeRun } = await import("./pipe-run.ts");
  return new PipeRun(run, name).during(work);
}

/** Saves before it prints, so that the next stage finds the run complete up to itself. */
export async function emit(
  records: readonly object[],
  pipe: PipeRun | undefined,
  artifact?: string,
): Promise<void> {
  const text = await toJsonl(records);
  if (artifact) pipe?.save(artifact, text);
  print(text);
}
