#!/usr/bin/env node
import { command, main } from "./lib/cli/command.ts";
import { print, warn } from "./lib/system/terminal.ts";
import { repositoryRoot } from "./lib/workspace/git/history.ts";
import { storeWorkingTree } from "./lib/workspace/git/working-index.ts";

main(
  command("snapshot", "before=$(tidyline snapshot)", 'tidyline compare "$before"').action(async () => {
    const { id, unseen } = await storeWorkingTree(repositoryRoot("snapshot"));
    for (const path of unseen) warn(`left out the work in ${path}, which is a repository of its own.`);
    print(id);
  }),
);
