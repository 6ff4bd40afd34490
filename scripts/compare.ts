#!/usr/bin/env node
import { command, main } from "./lib/cli/command.ts";
import { painterFor, print } from "./lib/system/terminal.ts";
import { requestFrom } from "./lib/workflows/compare/request.ts";
import { describeComparison } from "./lib/workflows/compare/summary.ts";
import { runCompare } from "./lib/workflows/compare/workflow.ts";
import { repositoryRoot } from "./lib/workspace/git/history.ts";
import { openProject } from "./lib/workspace/project.ts";

/** Commander drops the `--`, which here tells revisions from paths. */
function splitAtDashes(operands: string[]): [revisions: string[], paths: string[]] {
  const dashes = process.argv.indexOf("--");
  const paths = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  return [operands.slice(0, operands.length - paths.length), paths];
}

main(
  command("compare", "tidyline compare", "tidyline compare main...HEAD --json -- src")
    .usage("[options] [base [tip]] [-- path...]")
    .argument(
      "[base]",
      "the old version: a commit, a range, or an id from `tidyline snapshot`; HEAD by default",
    )
    .argument("[tip]", "the new version: a commit or a snapshot; the working tree by default")
    .argument("[path...]", "after `--`: compare only these files and folders")
    .option("--json", "print the result as JSON")
    .action(async (_base, _tip, _paths, flags: { json?: boolean }, { args }) => {
      const request = requestFrom(repositoryRoot("compare"), ...splitAtDashes(args));
      // The cache lies in the working tree, where this command writes nothing.
      const result = await runCompare(await openProject({ cache: false }), request);
      print(flags.json ? JSON.stringify(result) : describeComparison(result, painterFor(process.stdout)));
      if (result.status !== "same") process.exitCode = 1;
    }),
);
