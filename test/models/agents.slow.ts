import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { describe, it } from "node:test";
import { assertFails, Project } from "../support/project.ts";
import { cleanIsolated, pathWith, plainProject, RENAME, sample } from "./isolated.ts";

const TOGETHER = { concurrency: 3 };

/** It keeps what it was given, answers Codex's two questions, and then does as it is told. */
const FAKE = `#!/bin/sh
case "$1" in
  mcp) exec cat "$FAKE/servers" ;;
  debug) exec cat "$FAKE/catalog" ;;
esac
printf '%s\\0' "$@" > "$FAKE/args"
cat > "$FAKE/input"
env > "$FAKE/env"
for file in * .gemini/settings.json; do [ -f "$file" ] && cat "$file" > "$FAKE/file-\${file##*/}"; done
cat "$FAKE/stdout"
cat "$FAKE/stderr" >&2
. "$FAKE/ending"
`;

async function cleanWith(name, script, flags = []) {
  const fake = new Project({
    program: FAKE,
    servers: '[{"name": "my.server"}]',
    catalog:
      '{"models": [{"slug": "gpt-9", "tool_mode": "code_mode_only", "apply_patch_tool_type": "freeform"}]}',
    stdout: "",
    stderr: "",
    ending: "",
    ...script,
  });
  chmodSync(fake.path("program"), 0o755);
  const project = plainProject();
  const env = { PATH: pathWith({ [name]: fake.path("program") }), FAKE: fake.root };
  const result = await cleanIsolated(
    project,
    ["--all", "--max-iterations", "1", "--reviewer", name, ...flags],
    env,
  );
  return { ...result, project, fake };
}

/** Checks that the edit landed from a folder that is gone, and gives what the program was started with. */
function assertEdited({ verdict, stderr, project, fake }) {
  assert.equal(verdict.status, "applied-edits", stderr);
  assert.equal(project.read("a.js"), sample("name"));
  const env = Object.fromEntries(
    fake
      .read("env")
      .split("\n")
      .map((line) => line.split("=")),
  );
  assert.equal(env.TIDYLINE_ROLE, "cleanup");
  assert.equal(existsSync(env.PWD), false);
  const files = readdirSync(fake.root).flatMap((name) => /^file-(.*)/.exec(name)?.[1] ?? []);
  return { env, files, line: fake.read("args").replaceAll("\0", " "), input: fake.read("input") };
}

const lines = (...events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");
const claudeSays = (fields) => lines({ type: "result", subtype: "success", is_error: false, ...fields });
const message = (text) => ({ type: "item.completed", item: { type: "agent_message", text } });
const failedTurn = (text) => lines(message(RENAME), { type: "turn.failed", error: { message: text } });
const SERVER_ERROR = JSON.stringify({ error: { type: "rate_limit_error", message: "Slow down" } });

describe("the request", TOGETHER, () => {
  it("to claude switches off tools, hooks and attachments", async () => {
    const usage = { input_tokens: 200, cache_creation_input_tokens: 1000, output_tokens: 34 };
    const stdout = claudeSays({
      result: "Done.",
      structured_output: JSON.parse(RENAME),
      usage,
      total_cost_usd: 0.25,
    });
    const result = await cleanWith("claude", { stdout });
    const { env, files, line, input } = assertEdited(result);
    assert.match(
      line,
      /^-p --output-format json --safe-mode --tools {2}--strict-mcp-config --disable-slash-commands --no-session-persistence --model sonnet --system-prompt You review.* --json-schema \{"type":"object"/s,
    );
    assert.equal(env.CLAUDE_CODE_DISABLE_ATTACHMENTS, "1");
    assert.deepEqual(files, []);
    assert.ok(input.includes(sample()));
    assert.match(result.stderr, /1,200 tokens in and 34 out, \$0\.25/);
  });

  it("to codex switches off tools, those of its catalog and MCP servers too", async () => {
    const warning = { type: "item.completed", item: { type: "error", message: "Only a warning" } };
    const end = { type: "turn.completed", usage: { input_tokens: 1200, output_tokens: 34 } };
    const stdout = lines(message("Let me look."), message(RENAME), warning, end);
    const result = await cleanWith("codex", { stdout }, ["--model", "gpt-9"]);
    const { files, line, input } = assertEdited(result);
    assert.match(line, /^exec --sandbox read-only --ephemeral --skip-git-repo-check --json -m gpt-9 .* - $/);
    for (const part of [
      "--disable hooks",
      "--disable shell_tool",
      '-c web_search="disabled"',
      '-c mcp_servers={"my.server"={enabled=false}}',
    ])
      assert.ok(line.includes(part), part);
    assert.deepEqual(files, ["models.json", "schema.json", "system.md"]);
    const [{ slug, tool_mode, apply_patch_tool_type }] = JSON.parse(
      result.fake.read("file-models.json"),
    ).models;
    assert.deepEqual([slug, tool_mode, apply_patch_tool_type], ["gpt-9", null, null]);
    assert.ok(input.includes(sample()));
    assert.match(result.stderr, /1,200 tokens in and 34 out/);
  });

  it("to gemini denies all tools and escapes every @", async () => {
    const stats = { models: { any: { tokens: { prompt: 1200, candidates: 30, thoughts: 4 } } } };
    const stdout = lines({ response: RENAME.replaceAll("@", "\\\\@"), stats });
    const result = await cleanWith("gemini", { stdout });
    const { line, input } = assertEdited(result);
    assert.equal(
      line,
      "-o json --skip-trust --policy policy.toml --allowed-mcp-server-names none --extensions none ",
    );
    assert.match(result.fake.read("file-policy.toml"), /toolName = "\*"\ndecision = "deny"/);
    assert.equal(JSON.parse(result.fake.read("file-settings.json")).hooksConfig.enabled, false);
    assert.ok(input.includes(sample().replaceAll("@", "\\@")));
    assert.doesNotMatch(input, /(?<!\\)@/);
    assert.match(result.stderr, /1,200 tokens in and 34 out/);
  });

  it("never has a model's name that is a flag, or another maker's", async () => {
    const stdout = claudeSays({ result: RENAME });
    const result = await cleanWith("claude", { stdout }, ["--model=--verbose", "--fast-model", "gpt-5.4"]);
    assert.match(assertEdited(result).line, /--model sonnet --system-prompt/);
    assert.match(result.stderr, /ignored the model --verbose.*ignored the model gpt-5\.4/s);
  });
});

describe("an answer that is taken", TOGETHER, () => {
  it("ends claude's list of events", async () => {
    assertEdited(
      await cleanWith("claude", { stdout: `[{"type": "system"}, ${claudeSays({ result: RENAME })}]` }),
    );
  });

  it("has gemini's backslashes as they came, not escaped for JSON", async () => {
    assertEdited(await cleanWith("gemini", { stdout: lines({ response: RENAME.replaceAll("@", "\\@") }) }));
  });
});

describe("a failure", TOGETHER, () => {
  const failing = (stdout, stderr = "") => ({ stdout, stderr, ending: "exit 1" });
  const claudeFails = (fields) => failing(claudeSays({ is_error: true, ...fields }));
  const geminiReport = JSON.stringify({ error: { message: SERVER_ERROR } }, null, 2);
  const ROWS = [
    [
      "claude",
      "an error that calls itself a success",
      claudeFails({ result: "API Error: 529" }),
      /failed: API Error: 529/,
    ],
    ["claude", "a truncated answer", claudeFails({ api_error: "max_output_tokens" }), /cut off/],
    ["claude", "a refusal", claudeFails({ stop_reason: "refusal" }), /refused to answer/],
    [
      "claude",
      "answers that miss the schema",
      claudeFails({ subtype: "error_max_structured_output_retries" }),
      /wrong shape/,
      "verdict schema violation",
    ],
    [
      "claude",
      "a flag that it does not know",
      failing("", "unknown option\n"),
      /exited with 1: unknown option/,
    ],
    ["claude", "garbage", { stdout: "Welcome!" }, /not in the expected format/],
    [
      "claude",
      "a 5 MB answer",
      { stdout: claudeSays({ result: RENAME + " ".repeat(5e6) }) },
      /longer than 4 MB/,
    ],
    ["codex", "a failed turn", failing(failedTurn(SERVER_ERROR)), /failed: Slow down/],
    ["codex", "a truncated answer", failing(failedTurn("Incomplete, reason: max_output_tokens")), /cut off/],
    ["codex", "a turn that never ends", { stdout: lines(message(RENAME)) }, /not in the expected format/],
    [
      "gemini",
      "an error at the end of its log",
      failing("", `Error: {\n}\n${geminiReport}\n`),
      /failed: Slow down/,
    ],
    [
      "gemini",
      "a refusal",
      { stdout: lines({ response: "", error: { message: "The model response was blocked." } }) },
      /refused to answer/,
    ],
  ];
  for (const [name, what, script, explanation, reason = "dispatch error"] of ROWS) {
    it(`of ${name} is explained: ${what}`, async () => {
      const result = await cleanWith(name, script);
      assertFails(result, 2, explanation);
      assert.equal(result.verdict.reason, reason);
      assert.equal(result.project.read("a.js"), sample());
    });
  }

  it("is a hang past the deadline", async () => {
    const hang = { ending: "exec node -e 'setInterval(() => {}, 1000)'" };
    assertFails(await cleanWith("gemini", hang, ["--timeout", "0.3"]), 2, /no answer in 0.3 s/);
  });

  it("comes before any code is sent when codex's MCP servers are unknown", async () => {
    const result = await cleanWith("codex", { servers: "A table" });
    assertFails(result, 2, /not in the expected format/);
    assert.equal(existsSync(result.fake.path("input")), false);
  });

  it("comes before any code is sent when --base-url would be ignored", async () => {
    const result = await cleanWith("claude", {}, ["--base-url", "http://127.0.0.1/v1"]);
    assertFails(result, 2, /--base-url is for the anthropic and openai reviewers/);
    assert.equal(existsSync(result.fake.path("input")), false);
  });

  it("is only a warning when the program is missing", async () => {
    const { verdict, stderr } = await cleanIsolated(plainProject(), ["--all", "--reviewer", "codex"]);
    assert.equal(verdict.status, "no-actionable-findings");
    assert.match(stderr, /without the codex reviewer: there is no command codex/);
  });
});
