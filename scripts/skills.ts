#!/usr/bin/env node
import { Option } from "commander";
import { command, main } from "./lib/cli/command.ts";
import { print, printable } from "./lib/system/terminal.ts";
import { type AgentName, agentNames } from "./lib/workflows/hook/agents.ts";
import { installSkills, uninstallSkills } from "./lib/workflows/skills/install.ts";
import { findRoot } from "./lib/workspace/root.ts";

const program = command("skills", "tidyline skills install --agent codex");

function subcommand(name: string, description: string, act: typeof installSkills): void {
  program
    .command(name)
    .description(description)
    .addOption(new Option("--agent <name>", "the coding agent").choices(agentNames).default("claude"))
    .option("--user", "in your home folder, for every project")
    .addHelpText("after", `\nExample:\n  tidyline skills ${name} --agent gemini --user`)
    .action(({ agent, user }: { agent: AgentName; user?: boolean }) => {
      const { lines, isComplete } = act(agent, user ? undefined : findRoot());
      print(lines.map(printable).join("\n"));
      if (!isComplete) process.exitCode = 1;
    });
}

subcommand(
  "install",
  "Copy the skills to where an agent finds them, or bring them up to date",
  installSkills,
);
subcommand("uninstall", "Remove the skills that `install` copied", uninstallSkills);

main(program);
