import assert from "node:assert/strict";
import { existsSync, lstatSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { it } from "node:test";
import { parse } from "jsonc-parser";
import { pathWith } from "../models/isolated.ts";
import { AgentProject } from "../support/hook.ts";
import { assertFails, ENTRY, Project, succeeded } from "../support/project.ts";

const CLAUDE = ".claude/settings.json";
const DEAD = "export function two() {\n  const unused = 1;\n  return 2;\n}\n";

const AGENTS = {
  claude: { file: CLAUDE, event: "Stop", timeout: 60, key: "reason" },
  codex: { file: ".codex/hooks.json", event: "Stop", timeout: 60, key: "reason" },
  gemini: { file: ".gemini/settings.json", event: "AfterAgent", timeout: 60_000, key: "reason" },
  cursor: { file: ".cursor/hooks.json", event: "stop", timeout: 60, key: "followup_message" },
};

it("installs a command that works for each agent, and takes them all out", () => {
  const project = new AgentProject().write({ "a.js": DEAD });
  for (const [name, { file, event, timeout, key }] of Object.entries(AGENTS)) {
    project.ok("hook", "install", "--agent", name);
    const { version, hooks } = JSON.parse(project.read(file));
    const [handler] = name === "cursor" ? hooks[event] : hooks[event][0].hooks;
    assert.deepEqual([version, handler.timeout], [name === "cursor" ? 1 : undefined, timeout]);
    const input = JSON.stringify({ hook_event_name: event, session_id: name });
    assert.match(JSON.parse(project.exec("sh", ["-c", handler.command], { input }).stdout)[key], /a\.js:2/);
  }
  assert.equal(project.ok("hook", "status").stdout.match(/^Installed: for/gm).length, 4);
  project.ok("hook", "uninstall");
  for (const { file } of Object.values(AGENTS)) assert.doesNotMatch(project.read(file), /hook run/);
});

it("keeps all else in the file, changes nothing the second time, and replaces its own older entry", () => {
  const own = { hooks: { Stop: [{ hooks: [{ type: "command", command: "notify done" }] }] }, model: "é" };
  const original = `\ufeff// Mine\n${JSON.stringify(own, null, "\t")}\n`.replaceAll("\n", "\r\n");
  const project = new AgentProject({ [CLAUDE]: original });
  project.ok("hook", "install");
  const { ino } = statSync(project.path(CLAUDE));
  assert.match(project.ok("hook", "install").stdout, /already/);
  assert.equal(statSync(project.path(CLAUDE)).ino, ino);

  project.ok("hook", "install", "--mcp", "my server");
  assert.deepEqual(
    [...new Set(project.read(CLAUDE).match(/hook run.*?"/g))],
    [`hook run --mcp 'my server'"`],
  );
  project.ok("hook", "uninstall");
  assert.equal(project.read(CLAUDE), original);
});

it("gives back every byte, whatever the layout and wherever the comments are", () => {
  const mine = '{"hooks": [{"command": "notify"}]}';
  const project = new AgentProject();
  for (const original of [
    "{}\n",
    '{\n  "model": "x" // Why\n}\n',
    `{"hooks": {"Stop": [${mine}]}, "model": "x"}`,
    `{\n  "hooks": {\n    "Stop": [\n      // ${mine}\n    ], // Off for now\n  },\n}\n`,
    `{\n  "hooks": {"Stop": [${mine}]},\n  "hooks": { "Other": [] /* The one that counts */ }\n}\n`,
  ]) {
    project.write({ [CLAUDE]: original }).ok("hook", "install");
    assert.match(parse(project.read(CLAUDE)).hooks.Stop.at(-1).hooks[0].command, /hook run$/);
    project.ok("hook", "uninstall");
    assert.equal(project.read(CLAUDE), original);
  }
  const byHand = (entry) => `{"hooks": {"Stop": [ // Both\n  ${entry}${mine}]}}`;
  project
    .write({ [CLAUDE]: byHand('{"hooks": [{"command": "tidyline hook run"}]},') })
    .ok("hook", "uninstall");
  assert.equal(project.read(CLAUDE), byHand(""));
});

it("keeps what the user has added to its entry or to its command", () => {
  const project = new AgentProject();
  project.ok("hook", "install", "--mcp", "it's; mine");
  const patient = project.read(CLAUDE).replaceAll('"timeout": 60', '"timeout": 300');
  project.write({ [CLAUDE]: patient }).ok("hook", "install", "--mcp", "it's; mine");
  assert.equal(project.read(CLAUDE), patient);
  project.ok("hook", "uninstall");

  const chained = '{"hooks": {"Stop": [{"hooks": [{"command": "make lint && tidyline hook run"}]}]}}';
  project.write({ [CLAUDE]: chained });
  for (const action of ["install", "uninstall"])
    assertFails(project.run(["hook", action]), 2, /hooks\.Stop runs the hook as part of a longer command/);
  assert.equal(project.read(CLAUDE), chained);
});

it("reports a settings file that it cannot understand, and leaves it as it is", () => {
  const project = new AgentProject();
  for (const text of ['{"model": ', "[]", '{"hooks": []}', '{"hooks": {"Stop": "notify"}}']) {
    project.write({ [CLAUDE]: text });
    assertFails(project.run(["hook", "install"]), 2, /left .*settings\.json as it is/);
    assert.equal(project.read(CLAUDE), text);
  }
  assertFails(project.run(["hook", "uninstall"]), 2, /hooks\.Stop/);
});

it("writes the user's own settings through their link, but follows no link in a project", () => {
  const home = new Project({ "dotfiles/claude.json": "{}\n" });
  mkdirSync(home.path(".claude"));
  symlinkSync(home.path("dotfiles/claude.json"), home.path(CLAUDE));
  const project = new AgentProject({}, { HOME: home.root, PATH: pathWith({ tidyline: ENTRY }) });
  project.ok("hook", "install", "--user");
  assert.ok(lstatSync(home.path(CLAUDE)).isSymbolicLink());
  assert.match(home.read("dotfiles/claude.json"), /"command": "tidyline hook run"/);
  assert.equal(existsSync(project.path(".claude")), false);

  symlinkSync(home.path(".claude"), project.path(".claude"));
  assertFails(project.run(["hook", "install"]), 2, /symbolic link/);
});

it("names a project's own Tidyline by a path that works in any clone and folder", () => {
  const project = new AgentProject().write({ "src/a.js": DEAD, "node_modules/.bin/other": "" });
  symlinkSync(ENTRY, project.path("node_modules/.bin/tidyline"));
  project.ok("hook", "install");
  const { command } = JSON.parse(project.read(CLAUDE)).hooks.Stop[0].hooks[0];
  assert.ok(!command.includes(project.root) && !command.includes(ENTRY), command);
  assert.match(succeeded(project.exec("sh", ["-c", command], { input: "{}", cwd: "src" })).stdout, /"block"/);
});
