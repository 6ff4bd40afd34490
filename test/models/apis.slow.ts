import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, it } from "node:test";
import { openBackend } from "../../scripts/lib/models/backends.ts";
import { assertFails } from "../support/project.ts";
import { cleanIsolated, plainProject, RENAME, runIsolated, sample, storedText } from "./isolated.ts";
import { eventsFor, fails, mockApi, says, sends, streams } from "./mock-api.ts";

const KEY = "key-in-the-environment";
const KEYS = { ANTHROPIC_API_KEY: KEY, OPENAI_API_KEY: KEY };
const AT_ONCE = { "retry-after-ms": "1" };
/** Most of these tests wait for a process or a timer. */
const TOGETHER = { concurrency: 3 };

async function cleanWith(t, reviewer, behaviours, { flags = [], env = KEYS, address = (url) => url } = {}) {
  const { url, requests } = await mockApi(t, ...behaviours);
  const project = plainProject();
  const all = [
    "--all",
    "--max-iterations",
    "1",
    "--reviewer",
    reviewer,
    "--base-url",
    address(url),
    ...flags,
  ];
  return { ...(await cleanIsolated(project, all, env)), project, requests };
}

function assertEdited({ verdict, stderr, project }) {
  assert.equal(verdict.status, "applied-edits", stderr);
  assert.equal(project.read("a.js"), sample("name"));
}

function assertFailed(result, message, requestCount = 1) {
  assertFails(result, 2, message);
  assert.equal(result.verdict.reason, "dispatch error");
  assert.equal(result.requests.length, requestCount);
  assert.equal(result.project.read("a.js"), sample());
}

/** All of a good answer's text, without the events that say that it is over. */
const unfinished = (finish?) => (response, request) =>
  streams(eventsFor(request, RENAME).slice(0, -3), finish)(response);

const DIALECTS = {
  anthropic: {
    whole: {
      content: [
        { type: "thinking", thinking: "Hm." },
        { type: "text", text: RENAME },
      ],
      stop_reason: "end_turn",
    },
    overloadedMidway: { type: "error", error: { type: "overloaded_error", message: "Overloaded" } },
    spendCap: sends(429, {
      type: "error",
      error: {
        type: "rate_limit_error",
        message: "Limit reached",
        details: { error_code: "enforced_spend_limit_reached" },
      },
    }),
    truncation: says(RENAME, "max_tokens"),
    refusal: says(RENAME, "refusal"),
  },
  openai: {
    whole: { choices: [{ message: { content: RENAME, refusal: null } }] },
    overloadedMidway: { error: { type: "server_error", message: "Overloaded" } },
    spendCap: fails(429, "insufficient_quota", "Limit reached", AT_ONCE),
    truncation: says(RENAME, "length"),
    refusal: streams([{ choices: [{ delta: { refusal: "No." }, finish_reason: "stop" }] }]),
  },
};

for (const [reviewer, dialect] of Object.entries(DIALECTS)) {
  describe(`${reviewer}, under faults`, TOGETHER, () => {
    const FAULTS = [
      ["a spend cap", dialect.spendCap, /answered 429 \(Limit reached\); check the account's credit/],
      ["a stream that stops", unfinished(), /ended before the answer did/],
      ["a dropped connection", unfinished((response) => response.destroy()), /ended before the answer did/],
      [
        "garbage in a stream",
        streams([], (response) => response.end('event: message_start\ndata: {"typ\n\n')),
        /not a reply of this API; check --base-url/,
      ],
      ["a 5 MB answer", says(RENAME + " ".repeat(5e6)), /longer than 4 MB/],
      [
        "a truncated answer",
        dialect.truncation,
        /^(?=.*cut off.*--batch-tokens).*1,200 tokens in and 34 out/s,
      ],
      ["a refusal", dialect.refusal, /refused to answer.*try another --model/],
    ];
    for (const [what, behaviour, message] of FAULTS)
      it(`asks once and explains ${what}`, async (t) =>
        assertFailed(await cleanWith(t, reviewer, [behaviour]), message));

    it("gives up on a hang in the middle of a stream", async (t) => {
      const result = await cleanWith(t, reviewer, [unfinished(() => {})], { flags: ["--timeout", "1"] });
      assertFails(result, 2, /no answer in 1 s; raise --timeout/);
    });

    it("retries a 429, a 529 and an overload inside a stream, and takes a reply that is not streamed", async (t) => {
      const result = await cleanWith(t, reviewer, [
        streams([dialect.overloadedMidway]),
        fails(429, "rate_limit_error", "Slow down", { "retry-after": "0" }),
        fails(529, "overloaded_error", "Overloaded", AT_ONCE),
        sends(200, dialect.whole),
      ]);
      assertEdited(result);
      assert.match(result.stderr, /1 request\./);
    });

    it("follows no redirect", async (t) => {
      const other = await mockApi(t, says(RENAME));
      const redirect = (response, { path }) => sends(307, "", { location: other.url + path })(response);
      assertFailed(await cleanWith(t, reviewer, [redirect]), /answered 307; redirects are not followed/);
      assert.deepEqual(other.requests, []);
    });

    it("needs no key for another server, and sends none", async (t) => {
      const result = await cleanWith(t, reviewer, [says(RENAME)], { env: {} });
      assertEdited(result);
      const [{ headers }] = result.requests;
      assert.deepEqual([headers.authorization, headers["x-api-key"]], [undefined, undefined]);
    });

    it("goes on without it when there is no key", async () => {
      const { verdict, stderr } = await cleanIsolated(plainProject(), ["--all", "--reviewer", reviewer]);
      assert.equal(verdict.status, "no-actionable-findings");
      assert.ok(
        stderr.includes(`without the ${reviewer} reviewer: ${reviewer.toUpperCase()}_API_KEY is not set`),
      );
    });

    it("shows and stores no key, wherever it was given and however it comes back", async (t) => {
      const secrets = ["p%40ss", "p@ss", "key-in-the-path", "key%2Fin-query", "key/in-query", KEY];
      const echo = fails(401, "authentication_error", secrets.join(" "));
      const { url, requests } = await mockApi(t, echo);
      const address = `${url.replace("//", "//me:p%40ss@")}/key-in-the-path?key=key%2Fin-query`;
      const project = plainProject();
      const env = { ...KEYS, ANTHROPIC_LOG: "debug", OPENAI_LOG: "debug" };

      const { stdout, stderr } = await runIsolated(
        project,
        ["audit", "--reviewer", reviewer, "--base-url", address],
        env,
      );

      assert.match(stderr, /answered 401 \((\[key\] ?){6}\); check \w+_API_KEY/);
      assert.equal(requests.length, 1);
      assert.match(requests[0].path + requests[0].search, /^\/key-in-the-path\/.*\?key=key%2Fin-query$/);
      assert.equal(requests[0].headers.authorization, `Basic ${btoa("me:p@ss")}`);
      const everything = stdout + stderr + storedText(project);
      assert.deepEqual(
        secrets.filter((secret) => everything.includes(secret)),
        [],
      );
    });
  });
}

describe("what both APIs share", TOGETHER, () => {
  const endless = (response) => {
    const more = () => response.write(" ".repeat(1 << 20), (error) => error || more());
    response.writeHead(200, { "content-type": "application/json" });
    more();
  };
  const FAULTS = [
    [
      "an overload that lasts",
      fails(529, "overloaded_error", "Overloaded", AT_ONCE),
      /529.*gave up after 4/,
      4,
    ],
    [
      "a wait that is past the deadline",
      fails(429, "requests", "Wait", { "retry-after": "900" }),
      /in 900 s would be past --timeout/,
    ],
    [
      "a wait given as a date",
      sends(503, "", { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }),
      /past --timeout/,
    ],
    [
      "an error in a shape of the server's own",
      sends(422, { detail: "No such field" }),
      /422 .*No such field/,
    ],
    ["a web page", sends(200, "<html></html>"), /not a reply of this API/],
    ["JSON of another kind", sends(200, { status: "ok" }), /not a reply of this API/],
    ["a body without end", endless, /longer than 4 MB/],
    [
      "a prompt that is too long",
      fails(400, "exceed_context_size_error", "Too big"),
      /lower --batch-tokens/,
      2,
    ],
  ];
  for (const [what, behaviour, message, requestCount] of FAULTS)
    it(`explains ${what}`, async (t) =>
      assertFailed(await cleanWith(t, "openai", [behaviour]), message, requestCount));

  it("gives up on a server that never answers", async (t) => {
    assertFails(
      await cleanWith(t, "openai", [() => {}], { flags: ["--timeout", "0.3"] }),
      2,
      /no answer in 0.3 s/,
    );
  });

  it("retries a lost connection, and waits as long as it is told to", async (t) => {
    const limit = fails(429, "requests", "Wait", { "retry-after": "1.5" });
    const result = await cleanWith(t, "openai", [(response) => response.destroy(), limit, says(RENAME)]);
    assertEdited(result);
    const [, refused, answered] = result.requests;
    assert.ok(answered.time - refused.time > 1400);
  });

  it("goes through HTTPS_PROXY to an https server, and past any proxy to a plain one", async (t) => {
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    t.after(() => proxy.close());
    const proxyUrl = `http://127.0.0.1:${proxy.address().port}`;
    const env = { HTTPS_PROXY: proxyUrl, HTTP_PROXY: proxyUrl };

    assertEdited(await cleanWith(t, "openai", [says(RENAME)], { env }));
    assert.deepEqual(tunnels, []);

    const address = (url) => url.replace("http:", "https:");
    const result = await cleanWith(t, "openai", [says(RENAME)], { env, address });
    assertFailed(result, /no reply from 127.0.0.1:\d+ \(Proxy response \(403\)/, 0);
    assert.match(tunnels[0], /^127.0.0.1:\d+$/);
  });

  it("refuses a key with a line break without showing it", async (t) => {
    const result = await cleanWith(t, "openai", [says(RENAME)], { env: { OPENAI_API_KEY: "sec\nret" } });
    assertFails(result, 2, /^tidyline: OPENAI_API_KEY has a line break [\w ]+\. Set it again\.$/);
  });

  it("refuses a bad address without showing it", async () => {
    const result = await cleanIsolated(plainProject(), [
      "--all",
      "--reviewer",
      "openai",
      "--base-url",
      "me:secret@localhost/v1",
    ]);
    assertFails(result, 2, /--base-url is not an address that starts with http/);
    assert.doesNotMatch(result.stderr, /secret/);
  });
});

describe("the request", TOGETHER, () => {
  it("of anthropic marks the stable part for the cache, and resolves an alias", async (t) => {
    const result = await cleanWith(t, "anthropic", [says(RENAME)], { flags: ["--model", "haiku"] });
    assertEdited(result);
    assert.match(result.stderr, /1 request, 1,200 tokens in and 34 out/);
    const [{ path, headers, body }] = result.requests;
    const { system, messages, output_config, ...rest } = body;
    const [stable, variable] = messages[0].content;
    assert.deepEqual([path, headers["x-api-key"]], ["/v1/messages", KEY]);
    assert.deepEqual(rest, { model: "claude-haiku-5-5", max_tokens: 32_000, stream: true });
    assert.match(system, /You review source code/);
    assert.deepEqual([stable.cache_control, variable.cache_control], [{ type: "ephemeral" }, undefined]);
    assert.deepEqual([stable.text.includes(sample()), variable.text.includes(sample())], [false, true]);
    assert.deepEqual(output_config.format.schema.required, [
      "mechanical_edits",
      "operations",
      "structural_notes",
    ]);
  });

  it("of openai has a strict schema, and goes to OPENAI_BASE_URL", async (t) => {
    const { url, requests } = await mockApi(t, says(RENAME));
    const project = plainProject();
    const flags = ["--all", "--max-iterations", "1", "--reviewer", "openai", "--model", "qwen3:8b"];
    const result = await cleanIsolated(project, flags, { ...KEYS, OPENAI_BASE_URL: `${url}/v1/` });
    assertEdited({ ...result, project });
    assert.match(result.stderr, /1 request, 1,200 tokens in and 34 out/);
    const [{ path, headers, body }] = requests;
    const { messages, response_format, ...rest } = body;
    assert.deepEqual([path, headers.authorization], ["/v1/chat/completions", `Bearer ${KEY}`]);
    assert.deepEqual(rest, {
      model: "qwen3:8b",
      max_tokens: 32_000,
      stream: true,
      stream_options: { include_usage: true },
    });
    assert.deepEqual(
      messages.map(({ role }) => role),
      ["system", "user"],
    );
    assert.ok(messages[1].content.includes(sample()));
    assert.equal(response_format.json_schema.strict, true);
    assert.deepEqual(response_format.json_schema.schema.required, [
      "mechanical_edits",
      "operations",
      "structural_notes",
    ]);
  });

  it("of openai drops what a server rejects by name, once", async (t) => {
    const rejects = (name) => fails(400, "invalid_request_error", `Unsupported: ${name}`);
    const behaviours = ["max_completion_tokens", "response_format", "response_format"].map(rejects);
    const result = await cleanWith(t, "openai", behaviours, { flags: ["--model", "o3"] });
    assertFailed(result, /answered 400 \(Unsupported: response_format\)/, 3);
    assert.deepEqual(
      result.requests.map(({ body }) => Object.keys(body).filter((name) => /tokens|format/.test(name))),
      [["response_format", "max_completion_tokens"], ["response_format"], []],
    );
  });
});

describe("other servers", TOGETHER, () => {
  const REJECTIONS = [
    [
      "max_tokens",
      {
        object: "error",
        code: 400,
        param: null,
        message: "This model's maximum context length is 32768 tokens. However, you requested 36100 tokens.",
      },
    ],
    ["max_tokens", { error: { message: "`inputs` tokens + `max_new_tokens` must be <= 32768" } }],
    ["response_format", { error: { message: "This model does not support response format `json_schema`." } }],
    ["response_format", { error: { message: "Not available", param: "response_format.type" } }],
    ["stream_options", { error: { message: "Unknown; max_tokens is known", param: "stream_options" } }],
  ];
  for (const [name, body] of REJECTIONS) {
    it(`are asked again without ${name} after: ${(body.error ?? body).message}`, async (t) => {
      const result = await cleanWith(t, "openai", [sends(400, body), says(RENAME)]);
      assertEdited(result);
      const [first, second] = result.requests.map((request) => Object.keys(request.body));
      assert.deepEqual(
        first.filter((key) => !second.includes(key)),
        [name],
      );
    });
  }

  it("get ANTHROPIC_AUTH_TOKEN as a bearer token, the model behind `fable`, and a retry after a bare 429", async (t) => {
    const result = await cleanWith(
      t,
      "anthropic",
      [fails(429, "rate_limit_error", "Slow down"), says(RENAME)],
      {
        env: { ANTHROPIC_AUTH_TOKEN: KEY },
        flags: ["--model", "fable"],
      },
    );
    assertEdited(result);
    const { headers, body } = result.requests[1];
    assert.deepEqual(
      [headers.authorization, headers["x-api-key"], body.model],
      [`Bearer ${KEY}`, undefined, "claude-fable-5-2"],
    );
  });
});

// Not through the command, which would go on to ask the maker's server.
it("takes no other maker's model for the maker's own server", async () => {
  const NAMES = ["sonnet", "claude-opus-9", "gpt-5.4", "o3", "gemini-3-pro", "something-new"];
  const taken = async (reviewer, baseUrl) =>
    NAMES.map((await openBackend(reviewer, { baseUrl })).modelNamed).filter(Boolean);
  assert.deepEqual(await taken("anthropic", "https://api.anthropic.com"), [
    "claude-sonnet-5-6",
    "claude-opus-9",
    "something-new",
  ]);
  assert.deepEqual(await taken("openai", "https://api.openai.com/v1"), ["gpt-5.4", "o3", "something-new"]);
  assert.deepEqual(await taken("openai", "http://127.0.0.1/v1"), NAMES);
});
