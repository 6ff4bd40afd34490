#!/usr/bin/env node
import { Finding, hasEdits } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { type GateFlags, gateSettings, withGateFlags } from "./lib/cli/gate-flags.ts";
import { type ReviewerFlags, withModel, withReviewerFlags } from "./lib/cli/reviewer-flags.ts";
import { asStage, emit, filterCommand, type StageFlags, withJsonOutput } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { tell } from "./lib/system/terminal.ts";

const EXAMPLE = "tidyline verify findings.jsonl --test 'npm test' | tidyline render --format pretty";

main(
  withReviewerFlags(withGateFlags(withJsonOutput(filterCommand("verify", EXAMPLE)))).action(
    (inputs: string[], flags: GateFlags & ReviewerFlags & StageFlags) =>
      asStage("verify", flags, async (pipe) => {
        const findings = await readRecords(inputs, Finding);
        const { openProject, warnOfUntrustedSettings } = await import("./lib/workspace/project.ts");
        const { adviceOnTests, verify } = await import("./lib/stages/verify.ts");
        const project = await openProject(flags);
        if (findings.some(hasEdits)) warnOfUntrustedSettings(project.config);
        const settings = gateSettings({ ...flags, formatter: false }, project.config);
        const judged = await withModel(
          flags,
          project,
          (model) => verify(findings, project, settings, model),
          pipe?.run,
        );
        const { redactedButForEdits } = await import("./lib/reports/redaction.ts");
        await emit(redactedButForEdits(judged, project.tree), pipe, ARTIFACTS.verified);
        const advice = await adviceOnTests(judged, project, settings);
        if (advice) tell(advice);
      }),
  ),
);
