import OpenAI from "openai";
import { Stream } from "openai/core/streaming";
import * as z from "zod/mini";
import {
  type Backend,
  type BackendOptions,
  DispatchError,
  type Reply,
  type Request,
  type Usage,
  wholeText,
} from "./backend.ts";
import { AnswerText, MAX_OUTPUT_TOKENS, sdkOptions, withRetries } from "./http.ts";
import { asServerError, isOverflow } from "./http-errors.ts";
import { isOfAnotherMaker } from "./makers.ts";
import { brokeOff, maybe, refused, truncated } from "./replies.ts";
import { type Api, Server } from "./server.ts";
import { isStream } from "./transport.ts";

const API: Api = {
  url: "https://api.openai.com/v1",
  urlVariable: "OPENAI_BASE_URL",
  keyVariables: ["OPENAI_API_KEY"],
  isSpendCap: (kind) => kind.includes("insufficient_quota"),
};
const DEFAULT_MODEL = "gpt-5.6-terra";
/** These reject `max_tokens` on any server. Ollama knows nothing else. */
const REASONING_MODEL = /^(gpt-[5-9]|o\d)/;
const OUTPUT_LIMIT = /max[_ ]((new|completion|output)[_ ])?tokens/i;
/** Not every server takes these, and an answer is checked without them. Each has the words that servers use for it. */
const DISPENSABLE = Object.entries({
  max_tokens: OUTPUT_LIMIT,
  max_completion_tokens: OUTPUT_LIMIT,
  response_format: /response[_ ]format|json[_ ]schema|structured output/i,
  stream_options: /stream[_ ]options|include_usage/i,
});

type Body = Partial<OpenAI.ChatCompletionCreateParamsStreaming>;

const text = maybe(z.string());
const message = z.object({ content: text, refusal: text });
const usage = maybe(
  z.object({ prompt_tokens: maybe(z.int()), completion_tokens: maybe(z.int()), cost: maybe(z.number()) }),
);
const streamChunk = z.object({
  choices: maybe(z.array(z.object({ delta: maybe(message), finish_reason: text }))),
  usage,
});
const wholeCompletion = z.object({ choices: z.array(z.object({ message, finish_reason: text })), usage });

type Chunk = z.infer<typeof streamChunk>;

/** The SDK drops an error body that has no `error` field, and some servers send such bodies. */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: unknown,
    text: string | undefined,
    headers: Headers,
  ) {
    const hasField = typeof body === "object" && body !== null && "error" in body;
    return super.makeStatusError(status, hasField ? body : { error: body }, text, headers);
  }
}

function bodyOf({ model, system, prompt, schema }: Request, { isMakers }: Server): Body {
  const limit = isMakers || REASONING_MODEL.test(model ?? "") ? "max_completion_tokens" : "max_tokens";
  return {
    // A server that has one model needs no name.
    model: model ?? (isMakers ? DEFAULT_MODEL : undefined),
    messages: [
      { role: "system", content: system },
      { role: "user", content: wholeText(prompt) },
    ],
    response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
    [limit]: MAX_OUTPUT_TOKENS,
    stream: true,
    stream_options: { include_usage: true },
  };
}

/** The reply of a server that ignores `stream` is one chunk. */
async function* chunksOf(response: Response, client: OpenAI): AsyncGenerator<Chunk> {
  if (isStream(response)) {
    for await (const raw of Stream.fromSSEResponse(response, new AbortController(), client))
      yield streamChunk.parse(raw);
    return;
  }
  const { choices, usage } = wholeCompletion.parse(await response.json());
  yield {
    choices: choices.map(({ message, finish_reason = "stop" }) => ({ delta: message, finish_reason })),
    usage,
  };
}

async function replyOf(chunks: AsyncIterable<Chunk>): Promise<Reply> {
  const [answer, refusal] = [new AnswerText(), new AnswerText()];
  let finish: string | undefined;
  let usage: Usage = {};
  for await (const { choices: [choice] = [], usage: spent } of chunks) {
    answer.add(choice?.delta?.content);
    refusal.add(choice?.delta?.refusal);
    finish ||= choice?.finish_reason;
    if (spent)
      usage = {
        inputTokens: spent.prompt_tokens,
        outputTokens: spent.completion_tokens,
        dollars: spent.cost,
      };
  }
  if (refusal.text || finish === "content_filter") throw refused(usage, refusal.text || finish);
  if (finish === "length") throw truncated(usage);
  if (finish === "error")
    throw new DispatchError("the server failed while it answered; run it again", { usage });
  if (!finish) throw brokeOff(usage);
  return { text: answer.text, usage };
}

function parameterRejectedBy(thrown: unknown, body: Body): string | undefined {
  const error = asServerError(thrown);
  if (error?.status !== 400 && error?.status !== 422) return undefined;
  const namedIn = (said = ""): string | undefined =>
    DISPENSABLE.find(([name, words]) => name in body && words.test(said))?.[0];
  // Some servers count the output limit against the context. Given none, they answer in the room that is left.
  return namedIn(error.parameter) ?? namedIn(isOverflow(error) ? "max_tokens" : error.message);
}

/** OpenAI's Chat Completions API, or a server that speaks it. */
export function openaiBackend({ baseUrl }: BackendOptions): Backend {
  const server = new Server(API, baseUrl);
  const client = new Client({ ...sdkOptions(), ...server.clientOptions });
  const rejected = new Set<string>();

  async function post(whole: Body, signal: AbortSignal): Promise<Response> {
    const body = Object.fromEntries(Object.entries(whole).filter(([name]) => !rejected.has(name)));
    try {
      return await client.post("/chat/completions", { body, stream: true, signal }).asResponse();
    } catch (thrown) {
      const parameter = parameterRejectedBy(thrown, body);
      if (!parameter) throw thrown;
      rejected.add(parameter);
      return post(whole, signal);
    }
  }

  return {
    identity: `openai:${server.identity}:${DEFAULT_MODEL}`,
    whyMissing: async () => server.whyMissing,
    modelNamed: (name) => (server.isMakers && isOfAnotherMaker(name, "openai") ? undefined : name),
    send: (request) =>
      withRetries(server, request.seconds, async (signal) =>
        replyOf(chunksOf(await post(bodyOf(request, server), signal), client)),
      ),
  };
}
