#!/usr/bin/env node
import { Option } from "commander";
import { Finding } from "../schemas/records.ts";
import { main } from "./lib/cli/command.ts";
import { asStage, filterCommand, type StageFlags } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { type Format, formats, render } from "./lib/stages/render.ts";
import { readRecords } from "./lib/stages/validate-records.ts";
import { painterFor, print } from "./lib/system/terminal.ts";
import { churnIn } from "./lib/workspace/git/churn.ts";
import { findRoot } from "./lib/workspace/root.ts";

interface Flags extends StageFlags {
  format: Format;
}

main(
  filterCommand("render", "tidyline render findings.jsonl --format pretty")
    .addOption(new Option("--format <format>", "the kind of report").choices(formats).default("markdown"))
    .action((inputs: string[], flags: Flags) =>
      asStage("render", flags, async (pipe) => {
        const findings = await readRecords(inputs, Finding);
        const context = {
          openTree: async () => (await import("./lib/workspace/tree.ts")).openTree(),
          paint: painterFor(process.stdout),
          coverage: pipe?.coverage,
          churn: () => churnIn(findRoot()),
        };
        pipe?.save(ARTIFACTS.report, await render(findings, "markdown", context));
        pipe?.run.finish();
        print(await render(findings, flags.format, context));
      }),
    ),
);
