#!/usr/bin/env node
import { Finding, hasEdits } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { type GateFlags, gateSettings, withFormatterFlags, withGateFlags } from "./lib/cli/gate-flags.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { tell } from "./lib/system/terminal.ts";

interface Flags extends StageFlags, GateFlags {
  dryRun?: boolean;
}

const program = filterCommand(
  "apply",
  "tidyline enumerate | tidyline review-wave | tidyline apply > outcomes.jsonl",
  "tidyline import patch.diff | tidyline apply --test 'npm test'",
).option("--dry-run", "change no files, and print what would happen");

main(
  withFormatterFlags(withGateFlags(program)).action((inputs: string[], flags: Flags) =>
    asStage("apply", flags, async (pipe) => {
      const proposed = await readRecords(inputs, Finding);
      pipe?.requireEarlierStages();
      const { openProject, warnOfUntrustedSettings } = await import("./lib/workspace/project.ts");
      const { apply, describeApplied } = await import("./lib/stages/apply.ts");
      const { adviceOnTests } = await import("./lib/stages/verify.ts");
      const project = await openProject(flags);
      if (proposed.some(hasEdits)) warnOfUntrustedSettings(project.config);
      const options = { ...gateSettings(flags, project.config), dryRun: flags.dryRun, pipeRun: pipe?.run.id };
      const { findings, run } = await apply(proposed, project, options);
      try {
        const { redactedRecords } = await import("./lib/reports/redaction.ts");
        await emit(redactedRecords(findings, project.tree), pipe, ARTIFACTS.applied);
        pipe?.run.finish();
      } finally {
        // The edits are written even if the outcomes cannot be.
        if (findings.some(hasEdits)) tell(describeApplied(findings, run));
      }
      const advice = await adviceOnTests(findings, project, options);
      if (advice) tell(advice);
    }),
  ),
);
