import { Problem } from "../system/errors.ts";
import { listSome } from "../system/words.ts";
import type { Backend, BackendOptions } from "./backend.ts";

const COMMAND_PREFIX = "cmd:";

const BACKENDS: Record<string, () => Promise<(options: BackendOptions) => Backend>> = {
  host: async () => (await import("./host.ts")).hostBackend,
  claude: async () => (await import("./claude.ts")).claudeBackend,
  codex: async () => (await import("./codex.ts")).codexBackend,
  gemini: async () => (await import("./gemini.ts")).geminiBackend,
  anthropic: async () => (await import("./anthropic.ts")).anthropicBackend,
  openai: async () => (await import("./openai.ts")).openaiBackend,
};

/** A command may hold a key, so only this much of a reviewer is ever shown or stored. */
export const reviewerName = (reviewer: string): string =>
  reviewer.startsWith(COMMAND_PREFIX) ? "cmd" : reviewer;

export async function openBackend(reviewer: string, options: BackendOptions): Promise<Backend> {
  const command = reviewer.startsWith(COMMAND_PREFIX) ? reviewer.slice(COMMAND_PREFIX.length).trim() : "";
  if (command) return (await import("./command.ts")).commandBackend(command, options);
  const load = Object.hasOwn(BACKENDS, reviewer) ? BACKENDS[reviewer] : undefined;
  if (load) return (await load())(options);
  const names = ["builtin", ...Object.keys(BACKENDS), `${COMMAND_PREFIX}COMMAND`];
  throw new Problem(
    `there is no reviewer ${JSON.stringify(reviewer)}. There are ${listSome(names, names.length)}.`,
  );
}
