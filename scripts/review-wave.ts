#!/usr/bin/env node
import { FileRecord } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { concurrencyOption, noCacheOption } from "./lib/cli/options.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { readRecords } from "./lib/stages/validate-records.ts";

interface Flags extends StageFlags {
  concurrency: number;
  cache: boolean;
}

main(
  filterCommand("review-wave", "tidyline enumerate | tidyline review-wave > findings.jsonl")
    .addOption(concurrencyOption())
    .addOption(noCacheOption())
    .action((inputs: string[], flags: Flags) =>
      asStage("review-wave", flags, async (pipe) => {
        const files = await readRecords(inputs, FileRecord);
        pipe?.requireEarlierStages();
        const { openForReview } = await import("./lib/cli/open.ts");
        const { reviewWave } = await import("./lib/stages/review-wave.ts");
        const context = {
          project: await openForReview(flags),
          concurrency: flags.concurrency,
          run: pipe?.run,
        };
        await emit((await reviewWave(files, context)).findings, pipe);
      }),
    ),
);
