import * as z from "zod/mini";
import { agentBackend, type Invocation, unreadable } from "./agent.ts";
import {
  type Backend,
  type BackendOptions,
  DispatchError,
  type Reply,
  type Request,
  wholeText,
} from "./backend.ts";
import { type ChildResult, describeExit } from "./child.ts";
import { anthropicTokens, anthropicUsage, jsonAs, maybe, refused, truncated } from "./replies.ts";

const DEFAULT_MODEL = "sonnet";

const text = maybe(z.string());
const envelope = z.object({
  type: z.literal("result"),
  subtype: text,
  is_error: maybe(z.boolean()),
  result: text,
  errors: maybe(z.array(z.string())),
  structured_output: maybe(z.unknown()),
  stop_reason: text,
  api_error: text,
  total_cost_usd: maybe(z.number()),
  usage: maybe(anthropicTokens),
});

const invocationOf = ({ model = DEFAULT_MODEL, system, prompt, schema }: Request): Invocation => ({
  args: [
    ...["-p", "--output-format", "json", "--safe-mode", "--tools", "", "--strict-mcp-config"],
    ...["--disable-slash-commands", "--no-session-persistence", "--model", model],
    ...["--system-prompt", system, "--json-schema", JSON.stringify(schema)],
  ],
  env: {
    // Otherwise `@path` in reviewed code sends that file to the model, even with no tools.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
    CLAUDE_CODE_MAX_RETRIES: "3",
  },
  input: wholeText(prompt),
});

/** With the user's `verbose` setting, the output is a list of events. */
const envelopeIn = (stdout: string) =>
  jsonAs(envelope, stdout) ?? jsonAs(z.array(maybe(envelope)), stdout)?.findLast(Boolean);

function replyOf(child: ChildResult): Reply {
  const end = envelopeIn(child.stdout);
  if (!end) throw unreadable(child);
  const usage = { ...anthropicUsage(end.usage), dollars: end.total_cost_usd };
  if (end.stop_reason === "refusal") throw refused(usage);
  if (end.api_error === "max_output_tokens") throw truncated(usage);
  if (end.subtype === "error_max_structured_output_retries")
    throw new DispatchError("the answer has the wrong shape", { failure: "verdict schema violation", usage });
  if (end.is_error || child.exitCode !== 0)
    throw new DispatchError(end.result || end.errors?.join("; ") || describeExit(child), { usage });
  return { text: end.structured_output ? JSON.stringify(end.structured_output) : (end.result ?? ""), usage };
}

/** Claude Code. */
export const claudeBackend = (options: BackendOptions): Backend =>
  agentBackend(
    {
      program: "claude",
      maker: "anthropic",
      send: async (request, run) => replyOf(await run(invocationOf(request))),
    },
    options,
  );
