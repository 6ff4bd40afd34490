#!/usr/bin/env node
import { StateDirectory } from "../state/directory.ts";
import { createRun, findRun, listRuns, type Run, UNDONE_STEP } from "../state/runs.ts";
import { command, main, subcommand } from "./lib/cli/command.ts";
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

const program = command("runs", "tidyline runs", 'jq .smell "$(tidyline runs path)/findings.jsonl"');

subcommand(program, "list", "List the runs, newest first; this is the default", "tidyline runs --json", {
  isDefault: true,
})
  .option("--json", "print one line of JSON for each")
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

subcommand(
  program,
  "new",
  "Create a run for a pipeline to save its results in, and print its id",
  "export TIDYLINE_RUN=$(tidyline runs new)",
).action(() => print(createRun(state(), "tidy-code", {}).id));

subcommand(
  program,
  "path [run]",
  "Print the folder of a run, by default the newest",
  'ls "$(tidyline runs path)"',
).action((wanted: string | undefined) => {
  const run = wanted === undefined ? listRuns(state())[0] : findRun(state(), wanted);
  if (!run) throw new Refusal("there are no runs yet. `tidyline audit` or `tidyline runs new` makes one.");
  print(run.path);
});

main(program);
