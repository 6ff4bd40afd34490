#!/usr/bin/env node
import { Option } from "commander";
import { command, main, subcommand } from "./lib/cli/command.ts";
import { print, printable } from "./lib/system/terminal.ts";
import { type AgentName, agentNames } from "./lib/workflows/hook/agents.ts";
import { installSkills, uninstallSkills } from "./lib/workflows/skills/install.ts";
import { findRoot } from "./lib/workspace/root.ts";

const program = command("skills", "tidyline skills install --agent codex");

function addCommand(name: string, summary: string, act: typeof installSkills): void {
  subcommand(program, name, summary, `tidyline skills ${name} --agent gemini --user`)
    .addOption(new Option("--agent <name>", "the coding agent").choices(agentNames).default("claude"))
    .option("--user", "use your home folder, for every project")
    .action(({ agent, user }: { agent: AgentName; user?: boolean }) => {
      const { lines, isComplete } = act(agent, user ? undefined : findRoot());
      print(lines.map(printable).join("\n"));
      if (!isComplete) process.exitCode = 1;
    });
}

addCommand("install", "Install or update the skills, which are instructions for an agent", installSkills);
addCommand("uninstall", "Remove the skills that `install` copied", uninstallSkills);

main(program);
