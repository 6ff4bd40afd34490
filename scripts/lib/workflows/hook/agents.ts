import { homedir } from "node:os";
import { join } from "node:path";
import type { AgentEvent } from "../../../../schemas/hook.ts";

export type Moment = "session-start" | "prompt" | "stop" | "subagent-start" | "subagent-stop";

export const agentNames = ["claude", "codex", "gemini", "cursor"] as const;
export type AgentName = (typeof agentNames)[number];

/** One coding agent's hook protocol, and where it looks for skills. */
export interface Agent {
  title: string;
  /** From the repository's root, or from the home folder. */
  settingsFile: string;
  /** Where the user's own settings are instead, if the environment moves them. */
  movedUserFile?(): string | undefined;
  events: Record<string, Moment>;
  /** What a new settings file starts with. */
  preamble?: Record<string, unknown>;
  entry(command: string, seconds: number): object;
  block(reason: string): object;
  /** Lets it go on, with a notice for the user where there is one. */
  allow(moment: Moment | undefined, notice: string | undefined): object | undefined;
  afterInstall?: string;
  /** From the repository's root, or from the home folder. */
  skillsFolder: string;
  /** Where the user's own skills are instead, if the environment moves them. */
  movedUserSkills?(): string | undefined;
  /** How the user adds an MCP server that this command starts. */
  howToAddServer(command: string): string;
}

const under = (folder: string | undefined, file: string): string | undefined =>
  folder ? join(folder, file) : undefined;

const LIKE_CLAUDE: Pick<Agent, "events" | "entry" | "block" | "allow"> = {
  events: {
    SessionStart: "session-start",
    UserPromptSubmit: "prompt",
    Stop: "stop",
    SubagentStart: "subagent-start",
    SubagentStop: "subagent-stop",
  },
  entry: (command, seconds) => ({ hooks: [{ type: "command", command, timeout: seconds }] }),
  // Codex drops a block that has any other key.
  block: (reason) => ({ decision: "block", reason }),
  allow: (_, notice) => (notice ? { systemMessage: notice } : undefined),
};

export const AGENTS: Record<AgentName, Agent> = {
  claude: {
    ...LIKE_CLAUDE,
    title: "Claude Code",
    settingsFile: ".claude/settings.json",
    movedUserFile: () => under(process.env.CLAUDE_CONFIG_DIR, "settings.json"),
    skillsFolder: ".claude/skills",
    movedUserSkills: () => under(process.env.CLAUDE_CONFIG_DIR, "skills"),
    howToAddServer: (command) => `claude mcp add tidyline -- ${command}`,
  },
  codex: {
    ...LIKE_CLAUDE,
    title: "Codex",
    settingsFile: ".codex/hooks.json",
    movedUserFile: () => under(process.env.CODEX_HOME, "hooks.json"),
    afterInstall: "Codex skips a hook until you approve it: start Codex and enter /hooks.",
    skillsFolder: ".agents/skills",
    howToAddServer: (command) => `codex mcp add tidyline -- ${command}`,
  },
  gemini: {
    ...LIKE_CLAUDE,
    title: "Gemini CLI",
    settingsFile: ".gemini/settings.json",
    movedUserFile: () => under(process.env.GEMINI_CLI_HOME, ".gemini/settings.json"),
    events: { SessionStart: "session-start", BeforeAgent: "prompt", AfterAgent: "stop" },
    entry: (command, seconds) => LIKE_CLAUDE.entry(command, seconds * 1000),
    afterInstall: "Gemini CLI runs a project's hooks only in a folder that you have trusted.",
    skillsFolder: ".gemini/skills",
    movedUserSkills: () => under(process.env.GEMINI_CLI_HOME, ".gemini/skills"),
    howToAddServer: (command) => `gemini mcp add tidyline ${command}`,
  },
  cursor: {
    title: "Cursor",
    settingsFile: ".cursor/hooks.json",
    events: { sessionStart: "session-start", beforeSubmitPrompt: "prompt", stop: "stop" },
    preamble: { version: 1 },
    entry: (command, seconds) => ({ command, timeout: seconds }),
    block: (reason) => ({ followup_message: reason }),
    allow: (moment) => (moment === "prompt" ? { continue: true } : {}),
    skillsFolder: ".cursor/skills",
    howToAddServer: (command) => `in .cursor/mcp.json, name a server tidyline that runs: ${command}`,
  },
};

export const userFileOf = (agent: Agent): string =>
  agent.movedUserFile?.() ?? join(homedir(), agent.settingsFile);

/** Undefined for an event that is none of the hook's business. Cursor also sends its own to Claude's hooks. */
export function momentOf({ hook_event_name: name, source, status }: AgentEvent): Moment | undefined {
  // A compaction restarts the session in the middle of the work, and nobody wants more from a turn that they aborted.
  if (source === "compact" || (status && status !== "completed")) return undefined;
  if (!name) return "stop";
  return Object.values(AGENTS).find(({ events }) => Object.hasOwn(events, name))?.events[name];
}
