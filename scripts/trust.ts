#!/usr/bin/env node
import { Trust } from "../state/trust.ts";
import { command, main } from "./lib/cli/command.ts";
import { distrustClonedServers, trustClonedServers } from "./lib/diagnostics/cloned-servers.ts";
import { print, printable } from "./lib/system/terminal.ts";
import { CONFIG_FILE } from "./lib/workspace/config/config.ts";
import { readSettingsNeedingTrust } from "./lib/workspace/config/config-file.ts";
import { findRoot } from "./lib/workspace/root.ts";

main(
  command("trust", "tidyline trust", "tidyline trust --revoke")
    .option("--revoke", "withdraw the trust, so that those settings are ignored again")
    .action(({ revoke }: { revoke?: boolean }) => {
      const root = findRoot();
      const trust = new Trust(root);
      if (revoke) {
        const wasTrusted = [trust.revoke(), distrustClonedServers(root)].includes(true);
        return print(wasTrusted ? "This project is no longer trusted." : "It was not trusted.");
      }
      const settings = readSettingsNeedingTrust(root);
      const lines = Object.entries(settings).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`);
      if (lines.length > 0) trust.grant(settings);
      lines.push(...trustClonedServers(root).map((server) => `  ${server}`));
      if (lines.length === 0) return print(`No setting in ${CONFIG_FILE} needs trust.`);
      print([`Trusted in ${root}, until one of them changes:`, ...lines].map(printable).join("\n"));
    }),
);
