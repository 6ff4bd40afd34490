#!/usr/bin/env node
import { main } from "./lib/cli/command.ts";
import { asStage, emit, type StageFlags, stageCommand } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { importReports } from "./lib/stages/import.ts";
import { readInputs } from "./lib/system/input.ts";
import { warn } from "./lib/system/terminal.ts";
import { loadConfig } from "./lib/workspace/config/load-config.ts";
import { findRoot } from "./lib/workspace/root.ts";
import { openTree } from "./lib/workspace/tree.ts";

interface Flags extends StageFlags {
  byFile?: boolean;
}

main(
  stageCommand(
    "import",
    "ruff check --output-format sarif | tidyline import | tidyline apply",
    "eslint --format json . | tidyline import | tidyline apply",
    "tidyline import patch.diff | tidyline verify | tidyline render --format pretty",
  )
    .argument("[file...]", "SARIF, ESLint's JSON or unified diffs; stdin by default")
    .option("--by-file", "check all the edits to a file as one, for a change that spans several hunks")
    .action((paths: string[], flags: Flags) =>
      asStage("import", flags, async (pipe) => {
        const inputs = await readInputs(paths);
        const root = findRoot();
        const project = { root, tree: openTree(), config: await loadConfig(root) };
        const { findings, warnings } = await importReports(inputs, project, flags);
        for (const warning of warnings) warn(warning);
        const { redactedButForEdits } = await import("./lib/reports/redaction.ts");
        await emit(redactedButForEdits(findings, project.tree), pipe, ARTIFACTS.collected);
      }),
    ),
);
