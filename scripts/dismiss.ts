#!/usr/bin/env node
import { StateDirectory } from "../state/directory.ts";
import { hasSeenFinding } from "../state/runs.ts";
import { command, main } from "./lib/cli/command.ts";
import { FINDING_ID } from "./lib/rules/identity.ts";
import { Problem } from "./lib/system/errors.ts";
import { print, warn } from "./lib/system/terminal.ts";
import { CONFIG_FILE } from "./lib/workspace/config/config.ts";
import { addDismissal, readConfigFile } from "./lib/workspace/config/config-file.ts";
import { findRoot } from "./lib/workspace/root.ts";

main(
  command("dismiss", 'tidyline dismiss 3f9c2a71be04 --why "the two copies are meant to drift apart"')
    .argument("<id>", "the finding's id, as shown in a report")
    .requiredOption("--why <text>", "the reason, which is saved with the id in tidyline.json")
    .action((id: string, { why }: { why: string }) => {
      if (!FINDING_ID.test(id))
        throw new Problem(`${id} is not a finding's id, which has 12 hexadecimal digits.`);
      if (why.trim() === "") throw new Problem("--why is empty. Give the reason, for whoever reads it next.");
      const root = findRoot();
      if (readConfigFile(root).dismissed.includes(id)) return print(`${id} is dismissed already.`);
      if (!hasSeenFinding(new StateDirectory(root), id))
        warn(
          `no saved run has a finding with the id ${id}. If it is mistyped, take it out of ${CONFIG_FILE}.`,
        );
      addDismissal(root, id, why);
      print(`Dismissed ${id} in ${CONFIG_FILE}.`);
    }),
);
