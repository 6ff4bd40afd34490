#!/usr/bin/env node
import { command, main } from "./lib/cli/command.ts";
import { explanationOf } from "./lib/reports/explanation.ts";
import { rulesByName } from "./lib/rules/catalogue.ts";
import { FINDING_ID } from "./lib/rules/identity.ts";
import { Problem } from "./lib/system/errors.ts";
import { print } from "./lib/system/terminal.ts";

function listRules(): void {
  for (const [{ name, cat, fixes, summary }] of rulesByName.values()) {
    print(`${cat}  ${name.padEnd(22)} ${fixes ? "fix" : "   "}  ${summary}`);
  }
}

main(
  command("explain", "tidyline explain narration-comment")
    .argument("[rule]", "a rule, or a category such as tc-18; with none, it lists the rules")
    .action((wanted: string | undefined) => {
      if (wanted === undefined) return listRules();
      const found = [...rulesByName.values()].filter(([{ name, cat }]) => wanted === name || wanted === cat);
      if (FINDING_ID.test(wanted))
        throw new Problem(
          `${wanted} is a finding's id. Give the name of its rule, which stands before the id.`,
        );
      if (found.length === 0)
        throw new Problem(`no built-in rule is called ${wanted}. \`tidyline explain\` lists them.`);
      print(found.map((variants) => explanationOf(variants)).join("\n\n"));
    }),
);
