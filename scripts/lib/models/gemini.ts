import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as z from "zod/mini";
import { agentBackend, type Invocation, unreadable } from "./agent.ts";
import {
  type Backend,
  type BackendOptions,
  DispatchError,
  type Reply,
  type Request,
  type Usage,
  wholeText,
} from "./backend.ts";
import type { ChildResult } from "./child.ts";
import { innerMessage, jsonAs, maybe, refused } from "./replies.ts";

const POLICY_FILE = "policy.toml";
const SYSTEM_FILE = "system.md";
const NO_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';
const SETTINGS = {
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  context: { includeDirectoryTree: false },
};
const ABOUT_ESCAPES =
  "A backslash was added before every @ in the message. It is not in the code, so it is no finding. Add one before every @ that you write, too.";

const tokens = z.object({ prompt: z.int(), candidates: z.int(), thoughts: maybe(z.int()) });
const output = z.object({
  response: maybe(z.string()),
  stats: maybe(z.object({ models: z.record(z.string(), z.object({ tokens })) })),
  error: maybe(z.object({ message: z.string() })),
});

/** Nothing else stops `@path` in reviewed code from sending that file. */
const escaped = (text: string): string => text.replaceAll("@", "\\@");

/** In the answer's JSON the added backslash is two, or one if the model forgot to escape it. */
const unescaped = (json: string): string =>
  json.replace(/\\+@?/g, (run) => (run.endsWith("@") ? run.slice(run.length % 2 === 0 ? 1 : 2) : run));

/** Gemini loads the nearest such file above its folder, where any user may have put one, and the user's own last. */
function ownEnvFile(): string | { linkTo: string } {
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const linkTo = [".gemini/.env", ".env"].map((name) => join(home, name)).find(existsSync);
  return linkTo ? { linkTo } : "";
}

const invocationOf = ({ model, system, prompt }: Request): Invocation => ({
  args: [
    ...["-o", "json", "--skip-trust", "--policy", POLICY_FILE],
    ...(model ? ["-m", model] : []),
    ...["--allowed-mcp-server-names", "none", "--extensions", "none"],
  ],
  // `--skip-trust` takes effect too late for the folder's settings to be read.
  env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_SYSTEM_MD: SYSTEM_FILE },
  files: {
    [POLICY_FILE]: NO_TOOLS,
    [SYSTEM_FILE]: `${system}\n\n${ABOUT_ESCAPES}\n`,
    ".gemini/settings.json": JSON.stringify(SETTINGS),
    ".gemini/.env": ownEnvFile(),
  },
  input: escaped(wholeText(prompt)),
});

function usageOf({ stats }: z.infer<typeof output>): Usage {
  if (!stats) return {};
  const used = Object.values(stats.models).map(({ tokens }) => tokens);
  return {
    inputTokens: used.reduce((sum, { prompt }) => sum + prompt, 0),
    outputTokens: used.reduce((sum, { candidates, thoughts = 0 }) => sum + candidates + thoughts, 0),
  };
}

/** The report of a failed request ends stderr, after any amount of logging. */
const outputOf = ({ stdout, stderr }: ChildResult) =>
  jsonAs(output, stdout) ?? jsonAs(output, stderr.slice(stderr.lastIndexOf("\n{") + 1));

function replyOf(child: ChildResult): Reply {
  const end = outputOf(child) ?? {};
  const usage = usageOf(end);
  if (end.error?.message.includes("response was blocked")) throw refused(usage, end.error.message);
  if (end.error) throw new DispatchError(innerMessage(end.error.message), { usage });
  if (end.response === undefined || child.exitCode !== 0) throw unreadable(child);
  return { text: unescaped(end.response), usage };
}

/** Google's Gemini CLI. */
export const geminiBackend = (options: BackendOptions): Backend =>
  agentBackend(
    {
      program: "gemini",
      maker: "google",
      send: async (request, run) => replyOf(await run(invocationOf(request))),
    },
    options,
  );
