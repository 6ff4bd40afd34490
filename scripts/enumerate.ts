#!/usr/bin/env node
import { main } from "./lib/cli/command.ts";
import { type ScopeFlags, scopeFrom, scopeOptions, shard } from "./lib/cli/options.ts";
import { asStage, emit, type StageFlags, stageCommand } from "./lib/cli/stage.ts";
import { ARTIFACTS } from "./lib/stages/artifacts.ts";
import { enumerate, type Shard } from "./lib/stages/enumerate.ts";
import { openProject } from "./lib/workspace/project.ts";
import { fromRoot } from "./lib/workspace/root.ts";

interface Flags extends StageFlags, ScopeFlags {
  shard?: Shard;
}

const program = stageCommand("enumerate", "tidyline enumerate src --changed | tidyline review-wave")
  .argument("[path...]", "look only in these files and folders; by default it lists what `audit` reads")
  .option("--shard <i/n>", "split the files into n parts, and list only part i, such as 2/4", shard)
  .action((typed: string[], flags: Flags) =>
    asStage("enumerate", flags, async (pipe) => {
      const project = await openProject();
      const paths = typed.map((path) => fromRoot(project.root, path));
      const files = await enumerate(
        { scope: scopeFrom(flags, { kind: "audit" }), paths, shard: flags.shard },
        project,
      );
      pipe?.run.update(({ options }) => Object.assign(options, { paths }));
      await emit(files, pipe, ARTIFACTS.files);
    }),
  );
for (const option of scopeOptions()) program.addOption(option);

main(program);
