import { once } from "node:events";
import { createServer } from "node:http";
import { text as readAll } from "node:stream/consumers";

export const TOKENS = { input: 1200, cached: 1000, output: 34 };

const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

/** Claude Code takes a verdict only as a call of this tool, which it offers when it has a schema. */
const VERDICT_TOOL = "StructuredOutput";

/** Claude Code joins the messages that share an id. */
let lastId = 0;

const blockEvents = ({ text, tool }, index) => [
  {
    type: "content_block_start",
    index,
    content_block: tool
      ? { type: "tool_use", id: `toolu_${++lastId}`, name: tool, input: {} }
      : { type: "text", text: "" },
  },
  ...halves(text).map((part) => ({
    type: "content_block_delta",
    index,
    delta: tool ? { type: "input_json_delta", partial_json: part } : { type: "text_delta", text: part },
  })),
  { type: "content_block_stop", index },
];

function turnEvents(blocks, model, stop = blocks[0].tool ? "tool_use" : "end_turn") {
  const usage = {
    input_tokens: TOKENS.input - TOKENS.cached,
    cache_read_input_tokens: TOKENS.cached,
    output_tokens: 1,
  };
  return [
    {
      type: "message_start",
      message: { id: `msg_${++lastId}`, type: "message", role: "assistant", model, content: [], usage },
    },
    ...blocks.flatMap(blockEvents),
    {
      type: "message_delta",
      delta: { stop_reason: stop },
      usage: { input_tokens: null, output_tokens: TOKENS.output },
    },
    { type: "message_stop" },
  ];
}

function messagesEvents(text, { model, tools = [] }, stop) {
  const tool = stop ? undefined : tools.find(({ name }) => name === VERDICT_TOOL)?.name;
  return turnEvents([{ text, tool }], model, stop);
}

const chatEvents = (text, _body, stop = "stop") => [
  ...halves(text).map((content) => ({ choices: [{ delta: { content }, finish_reason: null }], usage: null })),
  { choices: [{ delta: {}, finish_reason: stop }] },
  { choices: [], usage: { prompt_tokens: TOKENS.input, completion_tokens: TOKENS.output } },
  "[DONE]",
];

const responsesEvents = (text) => [
  { type: "response.created", response: { id: "resp_1" } },
  {
    type: "response.output_item.done",
    item: { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text }] },
  },
  {
    type: "response.completed",
    response: {
      id: "resp_1",
      usage: {
        input_tokens: TOKENS.input,
        output_tokens: TOKENS.output,
        total_tokens: TOKENS.input + TOKENS.output,
      },
    },
  },
];

const geminiEvents = (text, _body, stop = "STOP") => [
  {
    candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: stop }],
    usageMetadata: {
      promptTokenCount: TOKENS.input,
      candidatesTokenCount: TOKENS.output,
      totalTokenCount: TOKENS.input + TOKENS.output,
    },
  },
];

const APIS = [
  [/\/v1\/messages$/, messagesEvents],
  [/\/chat\/completions$/, chatEvents],
  [/\/v1\/responses$/, responsesEvents],
  [/:streamGenerateContent$/, geminiEvents],
];

const eventsOfApi = (path) => APIS.find(([pattern]) => pattern.test(path))?.[1];

const frame = (event) =>
  `${event.type ? `event: ${event.type}\n` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;

// A behaviour is what the server does with one request: `(response, request) => void`.

/** Sends these events, and then ends as `finish` says. */
export const streams =
  (events, finish = (response) => response.end()) =>
  (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .write(events.map(frame).join(""), () => finish(response));

/** What the API of a request would stream for this answer. `stop` is in that API's own words. */
export const eventsFor = ({ path, body }, text, stop?) => eventsOfApi(path)(text, body, stop);

export const says = (text, stop?) => (response, request) => streams(eventsFor(request, text, stop))(response);

/** Has the model call a tool once for each input, all in one turn, in the Messages API. */
export const calls =
  (tool, ...inputs) =>
  (response, request) => {
    const blocks = inputs.map((input) => ({ tool, text: JSON.stringify(input) }));
    streams(turnEvents(blocks, request.body.model))(response);
  };

/** Sends a whole body at once: an object as JSON, a string as a web page. */
export const sends =
  (status, body, headers = {}) =>
  (response) =>
    response
      .writeHead(status, {
        "content-type": typeof body === "string" ? "text/html" : "application/json",
        ...headers,
      })
      .end(typeof body === "string" ? body : JSON.stringify(body));

/** An error in the shape that all the APIs share. */
export const fails = (status, type, message, headers?) =>
  sends(status, { type: "error", error: { type, message } }, headers);

/**
 * A loopback server that speaks Anthropic's Messages, OpenAI's Chat Completions and Responses, and
 * Gemini's API. Each request for an answer gets the next behaviour, and the last one repeats.
 */
export async function mockApi(test, ...behaviours) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { pathname: path, search } = new URL(incoming.url, "http://mock");
    const text = await readAll(incoming);
    if (!eventsOfApi(path)) return sends(404, `Cannot ${incoming.method} ${incoming.url}`)(response);
    const { headers } = incoming;
    const request = { path, search, headers, text, body: JSON.parse(text), time: performance.now() };
    const behaviour = behaviours[requests.push(request) - 1] ?? behaviours.at(-1);
    behaviour(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
