// Runs the commands in the README and docs/, as they stand on the page, and holds each to its step in steps.ts.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, it } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import { installEslint, installPrettier, installPytest, installRuff } from "../linters/install.ts";
import { pathWith } from "../models/isolated.ts";
import { mockApi, says } from "../models/mock-api.ts";
import { CHECKOUT, ENV, newFolder } from "../support/project.ts";
import { PYTHON_BINARY } from "../support/trial.ts";
import { commandsOn, PAGES } from "./blocks.ts";
import { NO_OBJECTIONS, sample } from "./sample.ts";
import { STEPS } from "./steps.ts";

const TERMINAL = join(CHECKOUT, "test/support/terminal.py");

function onPath(name) {
  const found = ENV.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  return [name, found ?? assert.fail(`${name} was not found. Install it: the docs' commands use it.`)];
}

function fakeClaude() {
  const path = join(newFolder(), "claude");
  const result = { type: "result", subtype: "success", is_error: false, result: NO_OBJECTIONS };
  writeFileSync(path, `#!/bin/sh\ncat >/dev/null\necho '${JSON.stringify(result)}'\n`, { mode: 0o755 });
  return path;
}

const PATH = pathWith({
  ...Object.fromEntries(["tidyline", "jq", "npm", "npx", "head", "ls", "sort", "uniq"].map(onPath)),
  python3: PYTHON_BINARY,
  ruff: installRuff(),
  eslint: installEslint(),
  claude: fakeClaude(),
});
const [PRETTIER, PYTHONPATH] = [installPrettier(), installPytest()];

/** Starts shell lines in a project. What one exports, the next one sees. */
function shellIn(project, url) {
  const HOME = newFolder();
  const offline = { ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: `${url}/v1`, npm_config_offline: "true" };
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(PRETTIER, project.path("node_modules/.bin/prettier"));
  writeFileSync(join(HOME, "exports"), "");
  return (line) =>
    execa("bash", ["-o", "pipefail", "-c", `. ~/exports; trap 'export -p >~/exports' EXIT\n${line}`], {
      cwd: project.root,
      env: { ...ENV, ...offline, PATH, HOME, PYTHONPATH },
      extendEnv: false,
      stdin: "ignore",
      all: true,
      reject: false,
      stripFinalNewline: false,
      detached: true,
      timeout: 120_000,
    });
}

async function untilItSays(child, pattern) {
  let all = "";
  for await (const line of child.iterable({ from: "all" })) {
    all += `${line}\n`;
    if (pattern.test(line)) process.kill(-child.pid, "SIGTERM");
  }
  return { all, exitCode: 0 };
}

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const withoutCommit = (text) => text.replace(/ at [0-9a-f]{7}$/m, "");

async function perform({ text, shown }, step, { project, shell, url }) {
  project.write(step.files ?? {});
  const value = step.first ? (await shell(step.first)).stdout.trim() : "";
  const line = text.replace(/\b(HASH|RUN)\b/, value).replace(/https?:\/\/[^/\s']+/g, url);
  const child = shell(
    step.answers ? `python3 ${quoted(TERMINAL)} ${quoted(JSON.stringify(step.answers))} ${line}` : line,
  );
  const { all, exitCode } = await (step.keepsRunning ? untilItSays(child, step.says) : child);
  const said =
    stripVTControlCharacters(all).replaceAll("\r", "") + (step.check ? (await shell(step.check)).all : "");
  assert.equal(exitCode, step.exit ?? 0, `${text}\nexited with ${exitCode}:\n${said}`);
  assert.match(said, step.says, `${text}\ndid not say ${step.says}:\n${said}`);
  if (shown)
    assert.ok(withoutCommit(said).includes(withoutCommit(shown)), `${text}\nshows another text:\n${said}`);
}

for (const page of PAGES) {
  const commands = commandsOn(readFileSync(join(CHECKOUT, page), "utf8"))
    .map((command, index) => ({ ...command, step: STEPS[page]?.[index] }))
    .filter(({ step }) => !step?.why);
  if (commands.length === 0) continue;

  describe(page, () => {
    for (const number of new Set(commands.map(({ block }) => block))) {
      const block = commands.filter((command) => command.block === number);
      it(block[0].text.split("\n")[0], async (test) => {
        for (const { text, step } of block) assert.ok(text.includes(step?.name), `no step for ${text}`);
        const { url } = await mockApi(test, says(NO_OBJECTIONS));
        const project = (block[0].step.project ?? sample)();
        const shell = shellIn(project, url);
        for (const command of block) await perform(command, command.step, { project, shell, url });
      });
    }
  });
}
