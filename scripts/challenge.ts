#!/usr/bin/env node
import { Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { openTree } from "./lib/project/tree.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { challenge } from "./lib/stages/challenge.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { toJsonl } from "./lib/system/jsonl.ts";
import { tell } from "./lib/system/terminal.ts";

main(
  filterCommand("challenge", "tidyline challenge findings.jsonl | tidyline render").action(
    (inputs: string[], flags: StageFlags) =>
      asStage("challenge", flags, async (pipe) => {
        const findings = await readRecords(inputs, Finding);
        const { verdicts, surviving, result } = challenge(findings, openTree());
        pipe?.save(ARTIFACTS.challenged, await toJsonl(verdicts));
        for (const { cat, file, line, verdict, verdict_reason } of verdicts) {
          if (verdict !== "KEEP") tell(`${cat} @ ${file}:${line} ${verdict}: ${verdict_reason}`);
        }
        tell(`challenge: ${result}`);
        await emit(surviving, pipe);
      }),
  ),
);
