#!/usr/bin/env node
import { Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { asStage, emit, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { classify } from "./lib/stages/classify.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { loadConfig } from "./lib/workspace/config/load-config.ts";
import { findRoot } from "./lib/workspace/root.ts";

main(
  filterCommand("classify", `tidyline classify findings.jsonl | jq 'select(.sev == "high")'`).action(
    (inputs: string[], flags: StageFlags) =>
      asStage("classify", flags, async (pipe) => {
        const findings = await readRecords(inputs, Finding);
        await emit(classify(findings, await loadConfig(findRoot())), pipe, ARTIFACTS.classified);
      }),
  ),
);
