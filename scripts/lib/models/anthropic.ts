import Anthropic from "@anthropic-ai/sdk";
import { Stream } from "@anthropic-ai/sdk/core/streaming";
import * as z from "zod/mini";
import { type Backend, type BackendOptions, DispatchError, type Reply, type Request } from "./backend.ts";
import { AnswerText, MAX_OUTPUT_TOKENS, sdkOptions, withRetries } from "./http.ts";
import { isOfAnotherMaker } from "./makers.ts";
import { anthropicTokens, anthropicUsage, brokeOff, maybe, refused, truncated } from "./replies.ts";
import { type Api, Server } from "./server.ts";
import { isStream } from "./transport.ts";

const KEY_VARIABLE = "ANTHROPIC_API_KEY";
const API: Api = {
  url: "https://api.anthropic.com",
  urlVariable: "ANTHROPIC_BASE_URL",
  keyVariables: [KEY_VARIABLE, "ANTHROPIC_AUTH_TOKEN"],
  isSpendCap: (kind) => kind.includes("spend_limit_reached"),
};
const DEFAULT_MODEL = "claude-sonnet-5-6";
const ALIASES = new Map([
  ["haiku", "claude-haiku-5-5"],
  ["sonnet", DEFAULT_MODEL],
  ["opus", "claude-opus-5-6"],
  ["fable", "claude-fable-5-2"],
]);

/** A block of thinking has no `text`. */
const block = z.object({ text: maybe(z.string()) });
const stopReason = maybe(z.string());
const usage = maybe(anthropicTokens);
const wholeMessage = z.object({ content: z.array(block), stop_reason: stopReason, usage });
const streamEvent = z.object({
  message: maybe(z.object({ usage })),
  content_block: maybe(block),
  delta: maybe(z.extend(block, { stop_reason: stopReason })),
  usage,
});

type Message = z.infer<typeof wholeMessage>;

const bodyOf = ({ model, system, prompt, schema }: Request): Anthropic.MessageCreateParamsStreaming => ({
  model: model ?? DEFAULT_MODEL,
  max_tokens: MAX_OUTPUT_TOKENS,
  stream: true,
  system,
  messages: [
    {
      role: "user",
      content: [
        { type: "text", text: prompt.stable, cache_control: { type: "ephemeral" } },
        { type: "text", text: prompt.variable },
      ],
    },
  ],
  output_config: { format: { type: "json_schema", schema } },
});

async function assemble(events: AsyncIterable<unknown>): Promise<Message> {
  const answer = new AnswerText();
  const ending: Omit<Message, "content"> = {};
  for await (const raw of events) {
    const { message, content_block, delta, usage = message?.usage } = streamEvent.parse(raw);
    answer.add((content_block ?? delta)?.text);
    ending.stop_reason ??= delta?.stop_reason;
    const counts = Object.entries(usage ?? {}).filter(([, tokens]) => tokens !== undefined);
    ending.usage = { ...ending.usage, ...Object.fromEntries(counts) };
  }
  return { ...ending, content: [answer] };
}

function replyOf({ content, stop_reason, usage: tokens }: Message): Reply {
  const usage = anthropicUsage(tokens);
  switch (stop_reason) {
    case "end_turn":
      return { text: content.map(({ text = "" }) => text).join(""), usage };
    case undefined:
      throw brokeOff(usage);
    case "max_tokens":
    case "model_context_window_exceeded":
      throw truncated(usage);
    case "refusal":
      throw refused(usage);
    default:
      throw new DispatchError(`the model stopped early (${stop_reason}); run it again`, { usage });
  }
}

/** Anthropic's Messages API, or a server that speaks it. */
export function anthropicBackend({ baseUrl }: BackendOptions): Backend {
  const server = new Server(API, baseUrl);
  const client = new Anthropic({
    ...sdkOptions(),
    ...server.clientOptions,
    streamIdleTimeout: null,
    openTelemetry: false,
  });
  // The SDK sends a key and a token alike as a bearer token, but other servers look for a key in the older header.
  const headers = server.isMakers || server.keyVariable !== KEY_VARIABLE ? {} : { "x-api-key": server.key };
  return {
    identity: `anthropic:${server.identity}:${DEFAULT_MODEL}`,
    whyMissing: async () => server.whyMissing,
    modelNamed: (name) =>
      server.isMakers && isOfAnotherMaker(name, "anthropic") ? undefined : (ALIASES.get(name) ?? name),
    send: (request) =>
      withRetries(server, request.seconds, async (signal) => {
        const response = await client.messages.create(bodyOf(request), { signal, headers }).asResponse();
        return replyOf(
          isStream(response)
            ? await assemble(Stream.fromSSEResponse(response, new AbortController(), client))
            : wholeMessage.parse(await response.json()),
        );
      }),
  };
}
