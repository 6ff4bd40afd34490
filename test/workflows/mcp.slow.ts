import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { isAlive, startTimeOf } from "../../scripts/lib/system/processes.ts";
import { newEvent } from "../../scripts/lib/web/review-shared/threads.ts";
import { AGENTS } from "../../scripts/lib/workflows/hook/agents.ts";
import { pathWith, RENAME, sample } from "../models/isolated.ts";
import { FLAT, NESTED } from "../support/compare.ts";
import { eventually, findProgram } from "../support/hook.ts";
import { CHECKOUT, ENTRY, ENV, fromJsonl, newFolder, repository, toJsonl } from "../support/project.ts";
import { shop } from "../support/refactor.ts";
import { MESSY, TIDY } from "../support/samples.ts";
import { branch, stack } from "../support/stack.ts";

const PLUGIN = join(CHECKOUT, "references/plugin");
const SWALLOWING = "export function save(work) {\n  try {\n    work();\n  } catch {}\n}\n";
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** With this PATH no language server is found, so no background process starts. */
async function connect(project, command = process.execPath, args = [ENTRY, "mcp"], PATH = pathWith({})) {
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command, args, cwd: project.root, env: { ...ENV, PATH } }));
  after(() => client.close());
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { isError, texts: content.map(({ text }) => text) };
  };
  return { client, call };
}

it("cleans, gives the notes, audits and undoes", async () => {
  const project = repository({}).write({
    ...MESSY,
    "-x.js": "export function f() {\n  // For now, just return a flat rate\n  return 1;\n}\n",
  });
  const before = project.snapshot();
  const { call } = await connect(project);
  assert.match((await call("clean", { dry_run: true })).texts[0], /^diff --git/);
  assert.match((await call("clean", { paths: ["-x.js"] })).texts.at(-1), /^Notes:\n-x\.js\n.*placeholder/);
  assert.equal(JSON.parse((await call("clean", { max_iterations: 2 })).texts[0]).status, "applied-edits");
  assert.deepEqual(project.snapshot(), { ...before, ...TIDY });
  await call("undo");
  assert.deepEqual(project.snapshot(), before);
  assert.match(project.read(JSON.parse((await call("audit")).texts[0]).plan), /^# Tidy-up plan/);
  assert.match((await call("runs")).texts[0], /tidy-code/);
});

it("has the caller review, in two steps", async () => {
  const project = repository({}).write({ "a.js": `${sample()}${"console.log(handle);\n".repeat(1500)}` });
  const { client, call } = await connect(project);
  const { tools } = await client.listTools();
  assert.match(tools.find(({ name }) => name === "audit").description, /Only for an explicit request/);
  const clean = (more) => call("clean", { reviewer: "host", max_iterations: 1, ...more });
  const waiting = await clean({ dry_run: true });
  const [{ id, prompt_file }] = JSON.parse(waiting.texts[0]).requests;
  assert.deepEqual([waiting.isError, /fresh subagent/.test(waiting.texts[1])], [false, true]);

  const [first, second] = [await call("prompt", { id }), await call("prompt", { id, part: 2 })];
  assert.match(first.texts[1], /part 1 of 2/);
  assert.equal(first.texts[0] + second.texts[0], readFileSync(prompt_file, "utf8"));
  assert.equal((await call("prompt", { id: "nope" })).isError, true);

  const refused = await call("answer", { id, answer: { mechanical_edits: [] } });
  assert.deepEqual([refused.isError, /structural_notes/.test(refused.texts[0])], [true, true]);
  await call("answer", { id, answer: RENAME });
  assert.equal(JSON.parse((await clean()).texts[0]).status, "applied-edits");
  assert.ok(project.read("a.js").startsWith(sample("name")));
});

it("makes a named operation", async () => {
  const project = repository({ "a.js": sample() });
  const { call } = await connect(project);
  const card = await call("refactor", { targets: ["a.js"], extract: "2-2", name: "bare" });
  await call("refactor_approve", { plan_hash: JSON.parse(card.texts[0]).plan_hash });
  assert.match(project.read("a.js"), /const d = bare\(user\);/);
});

it("answers a long call in time, and gives its result to `wait`", async () => {
  const project = repository({}).write(MESSY);
  const { call } = await connect(project, "env", [
    "TIDYLINE_MCP_SECONDS=0.02",
    process.execPath,
    ENTRY,
    "mcp",
  ]);
  let answer = JSON.parse((await call("clean")).texts[0]);
  assert.deepEqual(answer, { status: "running", call: 1 });
  while (answer.status === "running") answer = JSON.parse((await call("wait", { call: 1 })).texts[0]);
  assert.equal(answer.status, "applied-edits");
  assert.equal((await call("wait", { call: 1 })).isError, true);
});

it("takes a snapshot, and compares with it", async () => {
  const project = repository({}).write({ "a.js": NESTED });
  const { call } = await connect(project);
  const [base] = (await call("snapshot")).texts;
  project.write({ "a.js": FLAT, "-b.txt": "new\n" });
  const statusOf = async (input) => {
    const { isError, texts } = await call("compare", input);
    return isError ? texts[0] : JSON.parse(texts[0]).status;
  };
  assert.equal(await statusOf({ base, paths: ["a.js"] }), "same");
  assert.equal(await statusOf({ base, paths: ["-b.txt"] }), "unknown");
  assert.equal(await statusOf({ tip: "HEAD" }), "same");
  assert.match(await statusOf({ base: "--help" }), /not a flag/);
  assert.match(await statusOf({ base: "nope" }), /no commit called nope/);
});

it("plans a refactor, and declines, adjusts and approves it by its hash", async () => {
  const project = shop();
  project.write({ "invoice.js": `${project.read("invoice.js")}\nfunction legacy() {}\n` });
  const before = project.snapshot();
  const { call } = await connect(project);
  const answer = async (name, input, status) => {
    const { isError, texts } = await call(name, input);
    const result = JSON.parse(texts[0]);
    assert.deepEqual([isError, result.status], [status === "ERROR", status], texts.join("\n"));
    return { ...result.targets[0], ...result };
  };
  const WAITS = "NEEDS_CLARIFICATION";
  const terms = {
    goal: "--remove dead code and duplication",
    scope_limits: "no logging",
    max_lines: 9,
    reviewer: "builtin",
  };
  const { plan_hash, card } = await answer("refactor", { targets: ["invoice"], ...terms }, WAITS);
  assert.deepEqual(
    [card.goal, card.non_goals[0], card.max_lines, card.steps.length],
    [terms.goal, "no logging", 9, 2],
  );
  assert.match((await answer("refactor_decline", { plan_hash }, WAITS)).reason, /^Declined/);
  await answer("refactor_adjust", { plan_hash }, "ERROR");
  const test = `${process.execPath} --test test/invoice.test.js`;
  const adjusted = await answer("refactor_adjust", { plan_hash, drop: ["S1"], test }, WAITS);
  await answer("refactor_approve", { plan_hash }, "BLOCKED");
  assert.deepEqual(project.snapshot(), before);
  await answer("refactor_approve", { plan_hash: adjusted.plan_hash }, "PASS");
  assert.match(project.read("invoice.js"), /^import \{ roundMoney.*function legacy/s);
  await answer("refactor", { targets: ["invoice.js"], test, auto_approve: true }, "PASS");
  assert.doesNotMatch(project.read("invoice.js"), /legacy/);
});

it("plans a refactor without the project's tests, if asked to", async () => {
  const { call } = await connect(shop());
  const testOnCard = async (input) =>
    JSON.parse((await call("refactor", { targets: ["invoice"], ...input })).texts[0]).targets[0].card.test;
  assert.notEqual(await testOnCard({}), null);
  assert.equal(await testOnCard({ no_test: true }), null);
});

it("gives an error for bad input, takes no value for a flag, and goes on serving", async () => {
  const { call } = await connect(repository(MESSY));
  for (const [input, message] of [
    [{ base: "--all" }, /--all/],
    [{ paths: ["--all"] }, /--all: no such file/],
    [{ formatter: "true" }, /formatter/],
  ]) {
    const { isError, texts } = await call("clean", input);
    assert.deepEqual([isError, message.test(texts[0])], [true, true], texts[0]);
  }
  assert.deepEqual(await call("hook_toggle", { state: "off" }), {
    isError: false,
    texts: ["The hook is off."],
  });
});

it("ends the command, and what that started, when a call is cancelled", async () => {
  const project = repository({}).write(MESSY);
  const before = project.snapshot();
  const pidFile = join(newFolder(), "pid");
  const test = `echo $$ > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; exec sleep 600`;
  const PATH = pathWith({ mv: findProgram("mv"), sleep: findProgram("sleep") });
  const { client } = await connect(project, process.execPath, [ENTRY, "mcp"], PATH);
  const cancel = new AbortController();
  const call = client.callTool({ name: "clean", arguments: { test } }, undefined, { signal: cancel.signal });
  await eventually(() => existsSync(pidFile));
  const pid = Number(readFileSync(pidFile, "utf8"));
  const started = startTimeOf(pid);
  cancel.abort();
  await assert.rejects(call);
  await eventually(() => !isAlive(pid, started));
  assert.deepEqual(project.snapshot(), before);
});

it("has an editor's getDiagnostics, which never calls an unread file clean", async () => {
  const project = repository({ "old.js": SWALLOWING, "a.txt": "text\n" }).write({
    "a b.js": `\n${SWALLOWING}`.replace("save", "load"),
  });
  const { call } = await connect(project);
  const placesIn = async (input) =>
    JSON.parse((await call("getDiagnostics", input)).texts[0]).map(({ uri, diagnostics }) => [
      uri,
      diagnostics
        .filter(({ code }) => code === "silent-failure")
        .map(({ severity, range }) => [severity, range.start.line]),
    ]);
  const uriOf = (name) => pathToFileURL(project.path(name)).href;
  assert.deepEqual(await placesIn({}), [[uriOf("a b.js"), [["Warning", 4]]]]);
  assert.deepEqual(await placesIn({ uri: uriOf("old.js") }), [[uriOf("old.js"), [["Warning", 3]]]]);
  for (const uri of ["a.txt", "gone.js"]) assert.equal((await call("getDiagnostics", { uri })).isError, true);
});

it("answers a round of review", async () => {
  const project = branch({ "a.txt": "1\n" }, { "a.txt": "2\n" });
  const [{ slug }] = stack(project, "run", "main").slices;
  const comments = ["Three?", "Why?"].map((text) =>
    newEvent({ type: "comment", slice: slug, text }, "reviewer", 1),
  );
  project.run(["stack", "comments", "--import"], { input: toJsonl(comments) });
  const { call } = await connect(project, process.execPath, [ENTRY, "mcp"], ENV.PATH);
  const answer = async (name, input) => fromJsonl((await call(name, input)).texts[0]);
  const [fixed, kept] = (await answer("stack_comments", { wait: true, timeout: 60 })).map(({ id }) => id);
  assert.deepEqual(await answer("stack_reply", { id: fixed, text: "--checking" }), [{ replied: fixed }]);
  project.write({ "a.txt": "3\n" });
  const fix = { ids: [fixed], test: "true", message: "Say three", paths: ["a.txt"] };
  for (const bad of [{ test: "false" }, { ids: ["--help"] }])
    assert.equal((await call("stack_commit", { ...fix, ...bad })).isError, true);
  assert.deepEqual((await answer("stack_commit", fix))[0].resolved, [fixed]);
  await call("stack_resolve", { id: kept, no_change: "It is needed." });
  const [{ version, open, resolved }] = await answer("stack_status");
  assert.deepEqual([version, open, resolved], [2, [], 2]);
});

it("starts from a copy of the plugin, whose skills name only tools that it has", async () => {
  const copy = join(newFolder(), "a b/plugins/tidyline");
  cpSync(PLUGIN, copy, { recursive: true });
  const { command, args } = readJson(join(copy, ".mcp.json")).mcpServers.tidyline;
  const words = args.map((word) => word.replace("${CLAUDE_PLUGIN_ROOT}", copy));
  const project = repository({});
  const { client } = await connect(project, command, words, pathWith({ tidyline: ENTRY }));
  const { tools } = await client.listTools();
  const known = tools.flatMap(({ name, inputSchema }) => [
    name,
    ...Object.keys(inputSchema.properties ?? {}),
  ]);
  const skills = readdirSync(join(copy, "skills")).map((name) =>
    readFileSync(join(copy, "skills", name, "SKILL.md"), "utf8"),
  );
  const named = skills.join("").match(/(?<=`)[a-z]+(_[a-z]+)+(?=`)|(?<=`)\w+(?=` tool)/g);
  assert.deepEqual(
    named.filter((name) => !known.includes(name) && name !== "prompt_file"),
    [],
  );

  const missing = project.exec(command, words, { env: { PATH: pathWith({}) } });
  assert.deepEqual([missing.code, /not on the PATH/.test(missing.stderr)], [1, true]);
});

it("has a plugin with the package's version and the hook's events", () => {
  assert.equal(
    readJson(join(PLUGIN, ".claude-plugin/plugin.json")).version,
    readJson(join(CHECKOUT, "package.json")).version,
  );
  assert.deepEqual(
    Object.keys(readJson(join(PLUGIN, "hooks/hooks.json")).hooks),
    Object.keys(AGENTS.claude.events),
  );
});
