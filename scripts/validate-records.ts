#!/usr/bin/env node
import { Option } from "commander";
import { FileRecord, Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { refuseBadLines } from "./lib/stages/validate-records.ts";
import { readJsonl } from "./lib/system/jsonl.ts";

const KINDS = {
  file: { schema: FileRecord, artifact: ARTIFACTS.files },
  finding: { schema: Finding, artifact: ARTIFACTS.collected },
};

interface Flags extends StageFlags {
  kind: keyof typeof KINDS;
}

main(
  filterCommand("validate-records", "tidyline enumerate | tidyline validate-records --kind file")
    .addOption(
      new Option("--kind <kind>", "the kind of record to expect")
        .choices(Object.keys(KINDS))
        .default("finding"),
    )
    .action((inputs: string[], flags: Flags) =>
      asStage("validate-records", flags, async (pipe) => {
        const { schema, artifact } = KINDS[flags.kind];
        const input = await readJsonl<object>(inputs, schema);
        await emit(input.records, pipe, input.problems.length === 0 ? artifact : undefined);
        refuseBadLines(input, "only the good ones were passed on");
      }),
    ),
);
