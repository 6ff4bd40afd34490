#!/usr/bin/env node
import { Option } from "commander";
import { command, main } from "./lib/cli/command.ts";
import { type GateFlags, gateSettings, withFormatterFlags, withGateFlags } from "./lib/cli/gate-flags.ts";
import { openForReview } from "./lib/cli/open.ts";
import { positiveInteger, type ScopeFlags, scopeFrom, scopeOptions } from "./lib/cli/options.ts";
import {
  noBuiltinOption,
  type ReviewerFlags,
  withModel,
  withReviewerFlags,
} from "./lib/cli/reviewer-flags.ts";
import { isOnlyForAudit, selectionFrom, withSelectionFlags } from "./lib/cli/selection-flags.ts";
import type { RuleSelection } from "./lib/rules/selection.ts";
import { formats } from "./lib/stages/render.ts";
import { Problem } from "./lib/system/errors.ts";
import { checkOutputPath } from "./lib/system/output.ts";
import { warn } from "./lib/system/terminal.ts";
import { type CleanOptions, clean } from "./lib/workflows/clean/clean.ts";
import { checkNotesPath } from "./lib/workflows/clean/notes-file.ts";
import { type Presentation, present } from "./lib/workflows/clean/present.ts";
import { fromRoot, isRepository } from "./lib/workspace/root.ts";

interface Flags extends ScopeFlags, GateFlags, ReviewerFlags, RuleSelection, Presentation {
  instructions?: string;
  builtin: boolean;
  maxIterations: number;
  dryRun?: boolean;
  check?: boolean;
}

const program = command(
  "clean",
  "tidyline clean",
  "tidyline clean src --all --dry-run",
  "tidyline clean --only comments",
).argument("[path...]", "look only in these files and folders; add --all to take their unchanged lines too");
for (const option of scopeOptions()) program.addOption(option);

withFormatterFlags(withGateFlags(withSelectionFlags(program)))
  .option("--dry-run", "print the diff, and change no files")
  .option("--check", "like --dry-run, but exit 1 if there is an edit to make")
  .option("--max-iterations <n>", "how many times to look for further fixes", positiveInteger, 3)
  .addOption(new Option("--format <format>", "print a report in this format").choices(formats))
  .option("--out <file>", "write the report, or else the diff, to this file")
  .option("--notes <file>", "save the problems that were not fixed, as JSON Lines for an agent")
  .addOption(new Option("--json", "print only a summary, as JSON").conflicts("format"));

main(
  withReviewerFlags(program)
    .addOption(noBuiltinOption())
    .option("--instructions <text>", "what else the model should look for, or leave alone")
    .action(async (typed: string[], flags: Flags) => {
      if (flags.notes !== undefined) checkNotesPath(flags.notes);
      if (flags.out !== undefined) checkOutputPath("--out", flags.out);
      const selection = await selectionFrom(flags);
      if (await isOnlyForAudit(selection))
        warn(
          "the rules that --only names have no fix, and `clean` does not list them. Use `tidyline audit` for those.",
        );
      const project = await openForReview(flags);
      const options: CleanOptions = {
        // Outside git nothing can be said to have changed, so a named path is taken whole.
        scope: scopeFrom(flags, {
          kind: typed.length > 0 && !isRepository(project.root) ? "all" : "changed",
        }),
        paths: typed.map((path) => fromRoot(project.root, path)),
        ...selection,
        maxIterations: flags.maxIterations,
        builtin: flags.builtin,
        instructions: flags.instructions,
        ...gateSettings(flags, project.config),
        mode: (flags.check && "check") || (flags.dryRun && "dry-run") || "write",
      };
      const result = await withModel(flags, project, (model) => {
        if (!model && flags.instructions)
          warn("--instructions has no effect without a model; name one with --reviewer.");
        return clean(options, project, model);
      });
      await present(result, options, flags, project);
      if (result.error) throw new Problem(`${result.error.reason}: ${result.error.message}.`);
      if (flags.check && result.edits.length > 0) process.exitCode = 1;
    }),
);
