import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { cleanIsolated, runIsolated } from "../models/isolated.ts";
import { fromJsonl, newFolder, repository, succeeded } from "../support/project.ts";
import { TOOLS } from "./sandbox.ts";

// The network namespace is new, so the port is free.
const PORT = 8080;
const SERVER = `http://127.0.0.1:${PORT}`;
const FLAGS = ["--reviewer", "openai", "--base-url", `${SERVER}/v1`, "--timeout", "1800"];
/** Small, because a model that never stops is cut off only when it is full. */
const CONTEXT_TOKENS = 2560;

const CART = `export function total(prices, discount) {
  let t = 0;
  for (const p of prices) {
    // Add the price
    t += p;
  }
  if (discount) return t * 0.9;
  return t;
}

export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {}
}
`;

const PROBE = `import * as cart from "./cart.mjs";
  const totals = [[], [1], [2.5, 4, -1]].flatMap((prices) => [cart.total(prices), cart.total(prices, true)]);
  console.log(Object.keys(cart), totals, ["1", "{", "[null]"].map((text) => cart.parse(text)));`;

const behaviourOf = (project) =>
  succeeded(project.exec(process.execPath, ["--input-type=module", "--eval", PROBE])).stdout;

const changed = (code = CART) =>
  repository({ "old.mjs": "export const old = 1;\n" }).write({ "cart.mjs": code });

/** A weak model may run on, or leave a field empty. Any other failure is Tidyline's. */
const MODELS_FAULT = /cut off at the model's limit|the answer has the wrong shape|outside the scope/;

const isReady = () =>
  fetch(`${SERVER}/health`).then(
    ({ ok }) => ok,
    () => false,
  );

describe("a small model in llama.cpp", () => {
  const server = execa(
    TOOLS.llamaServer,
    [
      ...["--model", TOOLS.model, "--host", "127.0.0.1", "--port", PORT, "--ctx-size", CONTEXT_TOKENS],
      ...["--parallel", 1, "--threads", 1, "--seed", 1],
      // The conda build has no instructions for 16-bit floats, and is several times slower with them.
      ...["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"],
    ].map(String),
    { env: { HOME: newFolder() }, extendEnv: false, reject: false },
  );
  before(async () => {
    while (!(await isReady())) {
      const ended = await Promise.race([server, sleep(200)]);
      assert.ok(!ended, ended?.message);
    }
  });
  after(async () => {
    server.kill();
    await server;
  });

  it("leaves behaviour alone in clean, whose verdict is true", async (t) => {
    const project = changed();
    const [behaviour, { "cart.mjs": _, ...others }] = [behaviourOf(project), project.snapshot()];

    const { verdict, code, stderr } = await cleanIsolated(project, FLAGS);

    t.diagnostic(`${JSON.stringify(verdict)}\n${stderr}`);
    assert.match(stderr, /Asked openai: \d+ requests?, [\d,]+ tokens in and [1-9][\d,]* out/);
    assert.equal(behaviourOf(project), behaviour);
    assert.deepEqual(project.snapshot(), { ...others, "cart.mjs": project.read("cart.mjs") });
    assert.equal(verdict.applied_edits_count > 0, project.read("cart.mjs") !== CART);
    assert.equal(code, verdict.status === "error" ? 2 : 0);
    if (verdict.status === "error") assert.match(stderr, MODELS_FAULT);
    else assert.equal(verdict.status === "applied-edits", verdict.applied_edits_count > 0);
  });

  it("writes no source in audit, which says what went unreviewed and quotes only real code", async (t) => {
    const project = changed();
    const before = project.snapshot();

    const { stdout, code, stderr } = await runIsolated(project, ["audit", "cart.mjs", "--json", ...FLAGS]);

    t.diagnostic(`${stdout}\n${stderr}`);
    const summary = JSON.parse(stdout);
    assert.ok(summary.model.output_tokens > 0);
    const { [summary.plan]: _, ...after } = project.snapshot();
    assert.deepEqual(after, before);
    for (const { reason } of summary.files_unreviewed) assert.match(reason, MODELS_FAULT);
    assert.equal(code, summary.challenge === "FAIL" ? 1 : 0);
    assert.equal(summary.plan === null, summary.challenge === "FAIL");
    const findings = fromJsonl(
      project.read(`.agents/local/state/tidy-code-${summary.run}/findings-verified.jsonl`),
    );
    assert.ok(findings.length >= summary.findings.total, "the challenge only removes findings");
    for (const { line, grep } of findings.filter(({ falsifiable }) => falsifiable))
      assert.ok(CART.split("\n")[line - 1].includes(grep), grep);
  });

  it("says what to do about a prompt that is too long for the context", async () => {
    const lines = Array.from(
      { length: CONTEXT_TOKENS / 8 },
      (_, index) => `export const v${index} = ${index};\n`,
    );
    const { verdict, stderr } = await cleanIsolated(changed(lines.join("")), FLAGS);
    assert.equal(verdict.reason, "dispatch error");
    assert.match(stderr, /answered 400 .*lower --batch-tokens/);
  });
});
