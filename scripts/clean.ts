#!/usr/bin/env node
import { Option } from "commander";
import type { Evidence } from "../schemas/primitives.ts";
import { command, main } from "./lib/cli/command.ts";
import { openForReview } from "./lib/cli/open.ts";
import {
  minEvidenceOption,
  noCacheOption,
  positiveInteger,
  type ScopeFlags,
  scopeFrom,
  scopeOptions,
} from "./lib/cli/options.ts";
import { fromRoot, isRepository } from "./lib/project/root.ts";
import { formats } from "./lib/stages/render.ts";
import { checkOutputPath } from "./lib/system/output.ts";
import { type CleanOptions, clean } from "./lib/workflows/clean/clean.ts";
import { type Presentation, present } from "./lib/workflows/clean/present.ts";

interface Flags extends ScopeFlags, Presentation {
  maxIterations: number;
  minEvidence: Evidence;
  dryRun?: boolean;
  check?: boolean;
  cache: boolean;
}

const program = command("clean", "tidyline clean", "tidyline clean src --all --dry-run").argument(
  "[path...]",
  "files and folders to keep to; with no scope flag, the scope is --changed",
);
for (const option of scopeOptions()) program.addOption(option);

main(
  program
    .option("--dry-run", "print the diff and write no source")
    .option("--check", "as --dry-run, and exit 1 if there is an edit to make")
    .addOption(minEvidenceOption())
    .option("--max-iterations <n>", "most rounds of review, gate and apply", positiveInteger, 3)
    .addOption(new Option("--format <format>", "print the edits and notes as this report").choices(formats))
    .option("--notes <file>", "save the notes as findings, for an agent to act on")
    .addOption(new Option("--json", "print only the verdict").conflicts("format"))
    .addOption(noCacheOption())
    .action(async (typed: string[], flags: Flags) => {
      if (flags.notes !== undefined) checkOutputPath("--notes", flags.notes);
      const project = await openForReview(flags);
      const options: CleanOptions = {
        // Outside git nothing can be said to have changed, so a named path is taken whole.
        scope: scopeFrom(flags, {
          kind: typed.length > 0 && !isRepository(project.root) ? "all" : "changed",
        }),
        paths: typed.map((path) => fromRoot(project.root, path)),
        maxIterations: flags.maxIterations,
        minEvidence: flags.minEvidence,
        mode: (flags.check && "check") || (flags.dryRun && "dry-run") || "write",
      };
      const result = await clean(options, project);
      await present(result, options, flags, project);
      if (flags.check && result.edits.length > 0) process.exitCode = 1;
    }),
);
