#!/usr/bin/env node
import { StateDirectory } from "../state/directory.ts";
import { createRun, findRun, listRuns, type Run, UNDONE_STEP } from "../state/runs.ts";
import { command, main } from "./lib/cli/command.ts";
import { Refusal } from "./lib/system/errors.ts";
import { print, printable, tell } from "./lib/system/terminal.ts";
import { findRoot } from "./lib/workspace/root.ts";

const state = (): StateDirectory => new StateDirectory(findRoot());

function statusOf(run: Run): string {
  const progress = run.readableRecord?.progress;
  if (!progress) return "unreadable";
  if (run.canBeUndone) return "undoable";
  if (progress.steps.includes(UNDONE_STEP)) return "undone";
  return progress.finished ? "finished" : "unfinished";
}

const program = command(
  "runs",
  "export TIDYLINE_RUN=$(tidyline runs new)",
  'jq .smell "$(tidyline runs path)/findings.jsonl"',
);

program
  .command("list", { isDefault: true })
  .description("List the runs, newest first")
  .option("--json", "print a JSON line for each")
  .addHelpText("after", "\nExample:\n  tidyline runs --json")
  .action(({ json }: { json?: boolean }) => {
    const runs = listRuns(state());
    if (runs.length === 0) tell("There are no runs yet.");
    for (const run of runs) {
      const { id, workflow, path } = run;
      const [started = "", status] = [run.readableRecord?.started, statusOf(run)];
      const line = printable(`${id}  ${workflow.padEnd(9)}  ${started}  ${status}`);
      print(json ? JSON.stringify({ id, workflow, started, status, path }) : line);
    }
  });

program
  .command("new")
  .description("Make a run for a pipe, and print its id")
  .addHelpText("after", "\nExample:\n  export TIDYLINE_RUN=$(tidyline runs new)")
  .action(() => print(createRun(state(), "tidy-code", {}).id));

program
  .command("path [run]")
  .description("Print the folder of a run, by default the newest")
  .addHelpText("after", '\nExample:\n  ls "$(tidyline runs path)"')
  .action((wanted: string | undefined) => {
    const run = wanted === undefined ? listRuns(state())[0] : findRun(state(), wanted);
    if (!run) throw new Refusal("there are no runs yet. `tidyline audit` or `tidyline runs new` makes one.");
    print(run.path);
  });

main(program);
