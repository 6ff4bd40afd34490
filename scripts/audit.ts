#!/usr/bin/env node
import { Option } from "commander";
import { type Severity, severities } from "../schemas/primitives.ts";
import { command, main } from "./lib/cli/command.ts";
import { openForReview } from "./lib/cli/open.ts";
import { noCacheOption } from "./lib/cli/options.ts";
import {
  noBuiltinOption,
  type ReviewerFlags,
  withModel,
  withReviewerFlags,
} from "./lib/cli/reviewer-flags.ts";
import { selectionFrom, withSelectionFlags } from "./lib/cli/selection-flags.ts";
import type { RuleSelection } from "./lib/rules/selection.ts";
import { type Format, formats } from "./lib/stages/render.ts";
import { Refusal } from "./lib/system/errors.ts";
import { checkOutputPath } from "./lib/system/output.ts";
import { painterFor, print } from "./lib/system/terminal.ts";
import { count } from "./lib/system/words.ts";
import { type StartMode, startModes } from "./lib/workflows/audit/resume.ts";
import { countAtLeast, describeAudit } from "./lib/workflows/audit/summary.ts";
import { runAudit } from "./lib/workflows/audit/workflow.ts";
import { fromRoot } from "./lib/workspace/root.ts";

interface Flags extends Partial<Record<StartMode, boolean>>, ReviewerFlags, RuleSelection {
  builtin: boolean;
  newSince?: string;
  out?: string;
  format?: Format;
  failOn?: Severity;
  json?: boolean;
  cache: boolean;
}

const program = command(
  "audit",
  "tidyline audit",
  "tidyline audit src --new-since main --format pretty --fail-on high",
)
  .argument("[path...]", "report only on these files and folders")
  .addOption(
    new Option("--resume", "continue the last audit, if it is unfinished").conflicts(["fresh", "discard"]),
  )
  .addOption(new Option("--fresh", "start a new audit, even if one is unfinished").conflicts("discard"))
  .option("--discard", "delete the saved runs of earlier audits, and start a new one")
  .option("--new-since <ref>", "report only the findings that this commit did not have")
  .option("--out <file>", "write the plan or report to this file")
  .addOption(
    new Option("--format <format>", "print a report in this format instead of writing a plan").choices(
      formats,
    ),
  )
  .addOption(
    new Option("--fail-on <severity>", "exit 1 if a finding is this severe or worse").choices(severities),
  )
  .addOption(new Option("--json", "print the summary as JSON").conflicts("format"))
  .addOption(noCacheOption());

main(
  withReviewerFlags(withSelectionFlags(program))
    .addOption(noBuiltinOption())
    .action(async (typed: string[], flags: Flags) => {
      if (flags.out !== undefined) checkOutputPath("--out", flags.out);
      const selection = await selectionFrom(flags);
      const project = await openForReview(flags);
      const paths = typed.map((path) => fromRoot(project.root, path));
      const start = startModes.find((mode) => flags[mode]);
      const options = { ...flags, ...selection, paths, start, paint: painterFor(process.stdout) };
      const { summary, scope, report } = await withModel(flags, project, (model) =>
        runAudit(options, project, model),
      );
      print(report ?? (flags.json ? JSON.stringify(summary) : describeAudit(summary, scope, flags.format)));
      const failing = flags.failOn ? countAtLeast(summary, flags.failOn) : 0;
      if (failing > 0) throw new Refusal(`${count(failing, "finding")} at or above ${flags.failOn}.`);
    }),
);
