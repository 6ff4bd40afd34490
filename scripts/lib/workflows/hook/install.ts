import { quoted, tidylineCommand, tidylineCommandIn } from "../../diagnostics/command-line.ts";
import { listSome } from "../../system/words.ts";
import { openProject } from "../../workspace/project.ts";
import { findRoot, isRepository } from "../../workspace/root.ts";
import { AgentSettings } from "./agent-settings.ts";
import { AGENTS, type AgentName, agentNames } from "./agents.ts";
import { DEFAULT_SECONDS, type SourceOptions } from "./options.ts";
import { uncheckedLanguages } from "./unchecked.ts";
import { applicationSources } from "./warm-up.ts";

/** The agent's own deadline leaves room for the rules, and for saying what timed out. */
const SPARE_SECONDS = 40;

/** With no root, in the user's own settings. Gives the lines to print. */
export function install(
  name: AgentName,
  root: string | undefined,
  { mcp, timeout }: SourceOptions,
): string[] {
  const agent = AGENTS[name];
  const flags = [
    ...(name === "claude" ? [] : ["--agent", name]),
    ...(mcp === undefined ? [] : ["--mcp", mcp]),
    ...(timeout === DEFAULT_SECONDS ? [] : ["--timeout", String(timeout)]),
  ];
  const command = [root ? tidylineCommandIn(root) : tidylineCommand(), "hook run", ...flags.map(quoted)].join(
    " ",
  );
  const settings = new AgentSettings(agent, root);
  settings.install(command, Math.ceil(timeout) + SPARE_SECONDS);
  if (!settings.save()) return [`The hook is already in ${settings.path}.`];
  return [
    `Installed the hook for ${agent.title} in ${settings.path}:`,
    `  ${command}`,
    ...(root && /^'?\//.test(command)
      ? [
          "That path is this machine's. To share the file, install Tidyline in the project or globally, and run this again.",
        ]
      : []),
    ...(root && !isRepository(root) ? ["It checks nothing until this folder is a git repository."] : []),
    ...(agent.afterInstall ? [agent.afterInstall] : []),
  ];
}

/** A line for each language of the project around here that no server would check. */
export async function describeUncheckedLanguages(): Promise<string[]> {
  if (!isRepository(findRoot())) return [];
  const project = await openProject();
  return uncheckedLanguages(project, applicationSources(project)).map(
    ({ source, files, reason }) => `${listSome(files)} will not be checked by ${source}: ${reason}.`,
  );
}

/** With no agent named, from all of them. One unreadable file does not keep the hook in the others. */
export function uninstall(
  name: AgentName | undefined,
  root: string | undefined,
): { lines: string[]; errors: unknown[] } {
  const [lines, errors]: [string[], unknown[]] = [[], []];
  for (const each of name ? [name] : agentNames) {
    try {
      const settings = new AgentSettings(AGENTS[each], root);
      settings.uninstall();
      if (settings.save()) lines.push(`Removed the hook from ${settings.path}.`);
    } catch (error) {
      errors.push(error);
    }
  }
  if (lines.length + errors.length === 0)
    lines.push(
      root
        ? "The hook is not in this project's settings; --user looks in your own."
        : "The hook is not in your own settings.",
    );
  return { lines, errors };
}
