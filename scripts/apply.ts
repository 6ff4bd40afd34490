#!/usr/bin/env node
import type { Evidence } from "../schemas/primitives.ts";
import { Finding, hasEdits } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { minEvidenceOption, noCacheOption } from "./lib/cli/options.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { tell } from "./lib/system/terminal.ts";

interface Flags extends StageFlags {
  minEvidence: Evidence;
  dryRun?: boolean;
  cache: boolean;
}

main(
  filterCommand("apply", "tidyline enumerate | tidyline review-wave | tidyline apply > outcomes.jsonl")
    .option("--dry-run", "write nothing; the outcomes say what would happen")
    .addOption(minEvidenceOption())
    .addOption(noCacheOption())
    .action((inputs: string[], flags: Flags) =>
      asStage("apply", flags, async (pipe) => {
        const proposed = await readRecords(inputs, Finding);
        pipe?.requireEarlierStages();
        const { openProject } = await import("./lib/project/project.ts");
        const { apply, describeApplied } = await import("./lib/stages/apply.ts");
        const { findings, run } = await apply(proposed, await openProject(flags), {
          ...flags,
          pipeRun: pipe?.run.id,
        });
        await emit(findings, pipe, ARTIFACTS.applied);
        pipe?.run.finish();
        if (findings.some(hasEdits)) tell(describeApplied(findings, run));
      }),
    ),
);
