import assert from "node:assert/strict";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, it } from "node:test";
import { execa } from "execa";
import { pathWith, RENAME, sample } from "../models/isolated.ts";
import { calls, mockApi, says } from "../models/mock-api.ts";
import { AgentProject, stopDaemons } from "../support/hook.ts";
import { CHECKOUT, ENTRY, ENV, newFolder } from "../support/project.ts";
import { cleanup } from "../support/reviewer.ts";
import { agentEnv, TOOLS } from "./sandbox.ts";

const OLD = 'export const old: number = "committed";\n';
const USERS = 'export const mine: boolean = "uncommitted";\n';
const [BROKEN, FIXED] = [`${OLD}export const total: string = 1;\n`, `${OLD}export const total = 1;\n`];
const DIAGNOSTIC = "a.ts:2:14 error: Type 'number' is not assignable to type 'string'. (typescript 2322)";

/** The words that have each agent take one prompt with no questions, and run a project's hooks. */
const ONE_PROMPT = {
  claude: ["--print"],
  codex: ["exec", "--dangerously-bypass-hook-trust"],
  gemini: ["--model", "gemini-2.5-pro", "--prompt"],
};

/** These read a project's settings only once the user has trusted its folder. */
const TRUSTING = {
  codex: (root) => ({ settings: `[projects."${root}"]\ntrust_level = "trusted"` }),
  gemini: (root) => ({
    homeFiles: { ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }) },
  }),
};

/** It has TypeScript 7, a committed error, and one that the user has not committed. */
function projectWithOldErrors() {
  const project = new AgentProject({ ".gitignore": "node_modules\n", "tsconfig.json": "{}", "a.ts": OLD });
  symlinkSync(join(CHECKOUT, "node_modules"), project.path("node_modules"));
  return project.write({ "mine.ts": USERS });
}

/** Points an agent in this project at a mock, and gives the function that runs it. */
async function agentIn(test, name, project, ...behaviours) {
  const { url, requests } = await mockApi(test, ...behaviours);
  project.env = {
    ...agentEnv(name, url, TRUSTING[name]?.(project.root)),
    PATH: pathWith({ [name]: TOOLS[name], tidyline: ENTRY }),
  };
  const options = { cwd: project.root, env: { ...ENV, ...project.env }, extendEnv: false, timeout: 240_000 };
  return { requests, run: (...args) => execa(name, args, { ...options, stdin: "ignore" }) };
}

/** The model's turn, during which these files change. */
const writes = (project, files, answer) => (response, request) => {
  project.write(files);
  says(answer)(response, request);
};

const breaksAndFixes = (project) => [
  writes(project, { "a.ts": BROKEN }, "Done."),
  writes(project, { "a.ts": FIXED }, "Fixed."),
];

function assertSentBackOnce(project, name, requests) {
  assert.equal(requests.length, 2);
  assert.ok(requests[1].text.includes("Tidyline found 1 new problem from your changes"));
  assert.ok(requests[1].text.includes(DIAGNOSTIC));
  assert.deepEqual(project.state.totals, { [name]: { "typescript 2322": { raised: 1, fixed: 1 } } });
}

afterEach(stopDaemons);

for (const [name, onePrompt] of Object.entries(ONE_PROMPT)) {
  describe(`the hook in the real ${name}`, () => {
    it("sends it back with its own error alone, and lets it stop once that is fixed", async (t) => {
      const project = projectWithOldErrors();
      const { requests, run } = await agentIn(t, name, project, ...breaksAndFixes(project));
      project.ok("hook", "install", "--agent", name);
      assert.match((await run(...onePrompt, "Add a total.")).stdout, /Fixed\./);
      assertSentBackOnce(project, name, requests);
      project.ok("hook", "stop");
      assert.deepEqual(project.processes(), []);
    });

    it("lets it stop after two tries if it never fixes the error, from the user's own settings", async (t) => {
      const project = projectWithOldErrors();
      const { requests, run } = await agentIn(t, name, project, writes(project, { "a.ts": BROKEN }, "No."));
      project.ok("hook", "install", "--agent", name, "--user");
      await run(...onePrompt, "Add a total.");
      assert.equal(requests.length, 3);
      assert.equal(project.state.last_check.issues_found, 1);
    });
  });
}

for (const name of Object.keys(ONE_PROMPT)) {
  it(`offers the installed skills to the model of the real ${name}`, async (t) => {
    const project = new AgentProject();
    const { requests, run } = await agentIn(t, name, project, says("Hello."));
    project.ok("skills", "install", "--agent", name);
    await run(...ONE_PROMPT[name], "Hello.");
    assert.match(requests[0].text, /review-stack/);
    // Gemini CLI has no way to keep a skill from the model, so there only its description does.
    assert.equal(requests[0].text.includes("tidy-code"), name === "gemini");
  });
}

it("measures a real subagent of claude from its own start", async (t) => {
  const project = projectWithOldErrors();
  const delegate = calls("Agent", { description: "Add", prompt: "Add a total.", run_in_background: false });
  const { requests, run } = await agentIn(
    t,
    "claude",
    project,
    (response, request) => project.write({ "parent.ts": OLD }) && delegate(response, request),
    ...breaksAndFixes(project),
    says("Done."),
    writes(project, { "parent.ts": "" }, "Fixed."),
  );
  project.ok("hook", "install");
  await run("--print", "Delegate.");
  assert.equal(requests.length, 5);
  assert.ok(requests[2].text.includes(DIAGNOSTIC));
  assert.doesNotMatch(requests[2].text, /parent\.ts:1/);
  assert.match(requests[4].text, /1 new problem.*parent\.ts:1/);
});

describe("the plugin in the real claude", () => {
  const PLUGIN = join(CHECKOUT, "references/plugin");
  const toolNamed = (name) => `mcp__plugin_tidyline_tidyline__${name}`;

  /** From a copy with no build beside it, so that the plugin has to find Tidyline on the PATH. */
  async function withPlugin(test, project, ...behaviours) {
    const agent = await agentIn(test, "claude", project, ...behaviours);
    const copy = join(newFolder(), "a b/plugin");
    cpSync(PLUGIN, copy, { recursive: true });
    await agent.run("plugin", "marketplace", "add", copy);
    await agent.run("plugin", "install", "tidyline@tidyline");
    return agent;
  }

  it("passes strict validation, as a marketplace and as a plugin", async (t) => {
    const { run } = await agentIn(t, "claude", new AgentProject());
    for (const path of [PLUGIN, join(PLUGIN, ".claude-plugin/plugin.json")])
      assert.match((await run("plugin", "validate", "--strict", path)).stdout, /Validation passed/);
  });

  it("brings the hook, the tools, and tidy but not tidy-code for the model to choose", async (t) => {
    const project = projectWithOldErrors();
    const { requests, run } = await withPlugin(t, project, ...breaksAndFixes(project));
    await run("--print", "Add a total.");
    assertSentBackOnce(project, "claude", requests);
    assert.ok(requests[1].text.includes(toolNamed("getDiagnostics")));
    assert.match(requests[0].text, /tidyline:tidy\b(?!-)/);
    assert.doesNotMatch(requests[0].text, /tidy-code/);
  });

  /** What the tools said in the last turn of a conversation. */
  const resultsIn = ({ body }) =>
    [body.messages.findLast(({ role }) => role === "user").content]
      .flat()
      .flatMap(({ type, content }) => (type === "tool_result" ? [content].flat() : []))
      .map((part) => part.text ?? part)
      .join("\n");

  const isOfReviewer = ({ body }) => JSON.stringify(body.system).includes("You review code for Tidyline");

  /** A subagent knows only what it was told and what it has read. */
  function asReviewer(request) {
    const [, id] = /Tidyline request (cleanup-\w+)/.exec(request.text) ?? [];
    if (!id) return calls("Read", { file_path: /Read (\S+\.md) and do/.exec(request.text)[1] });
    if (resultsIn(request).includes("Took the answer")) return says("Answered.");
    const answer = /const d = /.test(request.text) ? JSON.parse(RENAME) : cleanup();
    return calls(toolNamed("answer"), { id, answer });
  }

  /** Does as the skill says: a subagent for each request, and then the same call. */
  function asHost(request) {
    const [, json] = /^(\{"status":.*)$/m.exec(resultsIn(request)) ?? [];
    if (!json) return calls(toolNamed("clean"), { reviewer: "host" });
    const { status, requests } = JSON.parse(json);
    if (status !== "waiting") return says(json);
    const tasks = requests.map(({ prompt_file }) => ({
      subagent_type: "tidyline:reviewer",
      description: "Review",
      prompt: `Read ${prompt_file} and do what it says.`,
      run_in_background: false,
    }));
    return calls("Agent", ...tasks);
  }

  it("runs tidy with its own subagents as the reviewers, and no second claude", async (t) => {
    // Too many files for one request.
    const others = Array.from({ length: 14 }, (_, index) => [`b${index}.js`, `console.log(${index});\n`]);
    const project = new AgentProject().write({ "a.js": sample(), ...Object.fromEntries(others) });
    const model = (response, request) => {
      const turn = (isOfReviewer(request) ? asReviewer : asHost)(request);
      (requests.length > 20 ? says(`Stuck at: ${resultsIn(request)}`) : turn)(response, request);
    };
    const { requests } = await withPlugin(t, project, model);
    // With no claude on the PATH, Tidyline could not start one.
    const env = { ...ENV, ...project.env, PATH: pathWith({ tidyline: ENTRY }) };

    const { stdout } = await execa(
      TOOLS.claude,
      ["--print", "/tidyline:tidy", "--allowedTools", toolNamed("clean")],
      {
        cwd: project.root,
        env,
        extendEnv: false,
        stdin: "ignore",
        timeout: 240_000,
      },
    );

    assert.match(requests[0].text, /`reviewer`: `host`.*fresh subagent/);
    assert.equal(JSON.parse(stdout).status, "applied-edits");
    assert.equal(project.read("a.js"), sample("name"));
    const turns = requests.filter((request) => !isOfReviewer(request)).map(resultsIn);
    assert.deepEqual(turns.map((said) => said.match(/"prompt_file"/g)?.length).filter(Boolean), [2, 1]);
    assert.match(turns.at(-1), /Asked host: 3 requests/);
    const toolsOfReviewer = requests.find(isOfReviewer).body.tools.map(({ name }) => name);
    assert.doesNotMatch(toolsOfReviewer.join(" "), /Bash|Edit|Write|clean/);
  });

  it("runs tidy-code when the user names it", async (t) => {
    const project = new AgentProject({ "a.js": sample() });
    const { requests, run } = await withPlugin(t, project, calls(toolNamed("audit"), {}), says("Planned."));
    await run("--print", "/tidyline:tidy-code", "--allowedTools", toolNamed("audit"));
    assert.match(requests[0].text, /start fresh, or discard/);
    assert.match(project.read(/[\d-]+tidy-code-plan\.md/.exec(requests[1].text)[0]), /^# Tidy-up plan/);
  });
});
