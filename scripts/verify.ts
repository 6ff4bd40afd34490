#!/usr/bin/env node
import type { Evidence } from "../schemas/primitives.ts";
import { Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { minEvidenceOption, noCacheOption } from "./lib/cli/options.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { readRecords } from "./lib/stages/validate-records.ts";

interface Flags extends StageFlags {
  minEvidence: Evidence;
  cache: boolean;
}

main(
  filterCommand("verify", "tidyline verify findings.jsonl | tidyline render --format pretty")
    .addOption(minEvidenceOption())
    .addOption(noCacheOption())
    .action((inputs: string[], flags: Flags) =>
      asStage("verify", flags, async (pipe) => {
        const findings = await readRecords(inputs, Finding);
        const { openProject } = await import("./lib/project/project.ts");
        const { verify } = await import("./lib/stages/verify.ts");
        await emit(await verify(findings, await openProject(flags), flags), pipe, ARTIFACTS.verified);
      }),
    ),
);
