#!/usr/bin/env node
import { FileRecord } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { noCacheOption } from "./lib/cli/options.ts";
import {
  noBuiltinOption,
  type ReviewerFlags,
  withModel,
  withReviewerFlags,
} from "./lib/cli/reviewer-flags.ts";
import { asStage, emit, filterCommand, type StageFlags, withJsonOutput } from "./lib/cli/stage.ts";
import { readRecords } from "./lib/stages/validate-records.ts";

interface Flags extends StageFlags, ReviewerFlags {
  builtin: boolean;
  cache: boolean;
}

main(
  withReviewerFlags(
    withJsonOutput(
      filterCommand("review-wave", "tidyline enumerate | tidyline review-wave > findings.jsonl"),
    ).addOption(noCacheOption()),
  )
    .addOption(noBuiltinOption())
    .action((inputs: string[], flags: Flags) =>
      asStage("review-wave", flags, async (pipe) => {
        const files = await readRecords(inputs, FileRecord);
        pipe?.requireEarlierStages();
        const { openForReview } = await import("./lib/cli/open.ts");
        const { reviewWave } = await import("./lib/stages/review-wave.ts");
        const project = await openForReview(flags);
        const context = { project, concurrency: flags.concurrency, builtin: flags.builtin, run: pipe?.run };
        const review = await withModel(
          flags,
          project,
          (model) => reviewWave(files, { ...context, model }),
          pipe?.run,
        );
        const { redactedRecords } = await import("./lib/reports/redaction.ts");
        await emit(redactedRecords(review.findings, project.tree), pipe);
      }),
    ),
);
