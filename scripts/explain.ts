#!/usr/bin/env node
import { evidenceLevels } from "../schemas/primitives.ts";
import { command, main } from "./lib/cli/command.ts";
import { explanationOf } from "./lib/reports/explanation.ts";
import { explanationOfTerm, MEANING_OF_HOLD } from "./lib/reports/gate-terms.ts";
import { rulesByName } from "./lib/rules/catalogue.ts";
import { FINDING_ID } from "./lib/rules/identity.ts";
import { requireKnownName } from "./lib/rules/names.ts";
import { categories } from "./lib/rules/rubric.ts";
import { namesOfCategory } from "./lib/rules/selection.ts";
import { Problem } from "./lib/system/errors.ts";
import { print } from "./lib/system/terminal.ts";

function listRules(): void {
  for (const variants of rulesByName.values()) {
    const [{ name, cat, summary }] = variants;
    const hasFix = variants.some(({ fixes }) => fixes);
    print(`${cat}  ${name.padEnd(22)} ${hasFix ? "fix" : "   "}  ${summary}`);
  }
  print("\n--only and --skip take these rules, and a category by its id or a name:");
  for (const cat of Object.keys(categories())) print(`  ${cat}: ${namesOfCategory(cat).slice(1).join(", ")}`);
  print("\nexplain also takes:");
  print(`  a grade: ${evidenceLevels.join(", ")}`);
  print(`  a reason why an edit is held: ${Object.keys(MEANING_OF_HOLD).join(", ")}`);
}

main(
  command("explain", "tidyline explain narration-comment")
    .argument(
      "[name]",
      "a rule, a category such as tc-18, a grade such as proven, or a hold code such as stale; leave it out to list them",
    )
    .action((wanted: string | undefined) => {
      if (wanted === undefined) return listRules();
      if (FINDING_ID.test(wanted))
        throw new Problem(
          `${wanted} is a finding's id. Give the name of its rule, which reports show just before the id.`,
        );
      const term = explanationOfTerm(wanted);
      if (term) return print(term);
      requireKnownName(wanted);
      const found = [...rulesByName.values()].filter(([{ name, cat }]) =>
        rulesByName.has(wanted) ? name === wanted : namesOfCategory(cat).includes(wanted),
      );
      if (found.length === 0)
        throw new Problem(`${wanted} has no built-in rule. Its findings come from a model or another tool.`);
      print(found.map((variants) => explanationOf(variants)).join("\n\n"));
    }),
);
