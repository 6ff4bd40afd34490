#!/usr/bin/env node
import { StateDirectory } from "../state/directory.ts";
import { undo } from "../state/undo.ts";
import { command, main } from "./lib/cli/command.ts";
import { Refusal } from "./lib/system/errors.ts";
import { print, printable, warn } from "./lib/system/terminal.ts";
import { count, listSome } from "./lib/system/words.ts";
import { findRoot } from "./lib/workspace/root.ts";

main(
  command("undo", "tidyline undo")
    .argument("[run]", "an id from `tidyline runs`; by default the newest that can be undone")
    .option("--json", "print the result as JSON")
    .action(async (wanted: string | undefined, flags: { json?: boolean }) => {
      const result = await undo(new StateDirectory(findRoot()), wanted);
      const { restored, refused, kept } = result;
      const which = restored.length > 0 ? `: ${printable(listSome(restored))}` : "";
      print(flags.json ? JSON.stringify(result) : `Restored ${count(restored.length, "file")}${which}.`);
      for (const path of refused) warn(`did not restore ${path}: it has changed since the run.`);
      for (const path of kept)
        warn(
          `did not restore ${path}: it was edited together with a file that has changed, and one may need the other.`,
        );
      if (refused.length > 0) {
        throw new Refusal(
          `revert your changes to those files and undo again, or copy the old versions from journal/ in \`tidyline runs path ${result.run}\`.`,
        );
      }
    }),
);
