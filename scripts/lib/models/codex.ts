import * as z from "zod/mini";
import { agentBackend, type Invocation, type Run, unreadable } from "./agent.ts";
import {
  type Backend,
  type BackendOptions,
  DispatchError,
  type Reply,
  type Request,
  wholeText,
} from "./backend.ts";
import type { ChildResult } from "./child.ts";
import { fileSetting, type Restrictions, restrictionsFor } from "./codex-tools.ts";
import { innerMessage, jsonAs, maybe, refused, truncated } from "./replies.ts";

const SCHEMA_FILE = "schema.json";
const SYSTEM_FILE = "system.md";

const event = z.object({
  type: z.string(),
  item: maybe(z.object({ type: z.literal("agent_message"), text: z.string() })),
  error: maybe(z.object({ message: z.string() })),
  usage: maybe(z.object({ input_tokens: z.int(), output_tokens: z.int() })),
});

const invocationOf = (
  { model, system, prompt, schema }: Request,
  { args, files }: Restrictions,
): Invocation => ({
  args: [
    ...["exec", "--sandbox", "read-only", "--ephemeral", "--skip-git-repo-check", "--json"],
    ...(model ? ["-m", model] : []),
    ...["--output-schema", SCHEMA_FILE, "-c", fileSetting("model_instructions_file", SYSTEM_FILE)],
    ...args,
    "-",
  ],
  files: { ...files, [SCHEMA_FILE]: JSON.stringify(schema), [SYSTEM_FILE]: system },
  input: wholeText(prompt),
});

function failureOf(message: string): DispatchError {
  if (message.endsWith("reason: max_output_tokens")) return truncated();
  if (message.endsWith("reason: content_filter")) return refused();
  return new DispatchError(innerMessage(message));
}

function replyOf(child: ChildResult): Reply {
  const events = child.stdout.split("\n").flatMap((line) => jsonAs(event, line) ?? []);
  const end = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
  if (end?.error) throw failureOf(end.error.message);
  if (end?.type !== "turn.completed" || child.exitCode !== 0) throw unreadable(child);
  return {
    text: events.findLast(({ item }) => item)?.item?.text ?? "",
    usage: { inputTokens: end.usage?.input_tokens, outputTokens: end.usage?.output_tokens },
  };
}

/** OpenAI's Codex CLI. */
export function codexBackend(options: BackendOptions): Backend {
  let restrictions: Promise<Restrictions> | undefined;
  async function send(request: Request, run: Run): Promise<Reply> {
    restrictions ??= restrictionsFor(run);
    return replyOf(await run(invocationOf(request, await restrictions)));
  }
  return agentBackend({ program: "codex", maker: "openai", send }, options);
}
