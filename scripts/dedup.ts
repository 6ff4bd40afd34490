#!/usr/bin/env node
import { Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { dedup } from "./lib/engine/dedup.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { tell } from "./lib/system/terminal.ts";

main(
  filterCommand("dedup", "tidyline dedup shard-1.jsonl shard-2.jsonl").action(
    (inputs: string[], flags: StageFlags) =>
      asStage("dedup", flags, async (pipe) => {
        const { findings, drops } = dedup(await readRecords(inputs, Finding));
        for (const drop of drops) tell(drop);
        await emit(findings, pipe, ARTIFACTS.deduped);
      }),
  ),
);
