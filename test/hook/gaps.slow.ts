import assert from "node:assert/strict";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { pathWith } from "../models/isolated.ts";
import { AgentProject, assertSilent, placesIn, stopDaemons } from "../support/hook.ts";
import { Project } from "../support/project.ts";

after(stopDaemons);

const BROKEN = "export function broken( {\n";

describe("the shipped TypeScript", () => {
  it("finds errors in importers that go through paths or a package's imports", () => {
    const user = (name) => `import { cents } from "${name}";\nexport const price = cents(2);\n`;
    const project = new AgentProject({
      "package.json": JSON.stringify({ imports: { "#coins": { default: "./src/cash.ts" } } }),
      "base.json": JSON.stringify({
        compilerOptions: { paths: { "@money": ["./src/cash.ts"], "~/*": ["./src/c*.ts"] } },
      }),
      "tsconfig.json": '{ "extends": "./base.json" }',
      "src/cash.ts": "export const cents = (a: number) => a * 100;\n",
      "src/a.ts": user("@money"),
      "src/b.ts": user("~/ash"),
      "src/d.ts": user("#coins"),
    });
    project.hook("SessionStart");
    project.write({ "src/cash.ts": "export const cents = (a: number, by: number) => a * by;\n" });
    assert.deepEqual(placesIn(project.hook("Stop")), ["src/a.ts:2", "src/b.ts:2", "src/d.ts:2"]);
  });

  it("finds the importers of a deleted file that go through an alias", () => {
    const project = new AgentProject({
      "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { money: ["./src/cash.ts"] } } }),
      "src/cash.ts": "export const cents = (a: number) => a * 100;\n",
      "src/a.ts": 'import { cents } from "money";\nexport const price = cents(2);\n',
    });
    project.hook("SessionStart");
    rmSync(project.path("src/cash.ts"));
    assert.deepEqual(placesIn(project.hook("Stop")), ["src/a.ts:1"]);
  });

  it("reads an older project as its own compiler does", () => {
    const project = new AgentProject({
      ".gitignore": "node_modules\n",
      "node_modules/@types/host/index.d.ts": "declare const host: string;\n",
      "package.json": '{ "devDependencies": { "typescript": "^5.4.0" } }',
      "tsconfig.json": '{ "compilerOptions": { "baseUrl": "src" } }',
      "src/lib/one.ts": "export const one = 1;\n",
    });
    const valid = 'import { one } from "lib/one";\nexport const add = (a) => a + one + host;\n';
    assertSilent(project.write({ "src/a.ts": valid }).hook("Stop"));
    project.write({ "src/a.ts": `${valid}export const text: string = one;\n` });
    assert.deepEqual(placesIn(project.hook("Stop")), ["src/a.ts:3"]);
  });

  it("blames nobody for packages that are not installed", () => {
    const project = new AgentProject({
      "package.json": '{ "dependencies": { "web": "1" } }',
      "tsconfig.json": "{}",
    });
    const valid = 'import { get } from "web";\nget((request) => request.url + process.pid);\n';
    assertSilent(project.write({ "a.ts": valid }).hook("Stop"));
    assert.deepEqual(placesIn(project.write({ "a.ts": `${valid}nope();\n` }).hook("Stop")), ["a.ts:3"]);
  });
});

it("starts no server that would run an SDK from the clone", () => {
  const bin = new Project({ server: '#!/bin/sh\n: > "$HOME/ran"\n' });
  chmodSync(bin.path("server"), 0o755);
  const PATH = pathWith({
    "typescript-language-server": bin.path("server"),
    "rust-analyzer": bin.path("server"),
  });
  const sdks = [".yarn/sdks", ".vscode/pnpify", ".pnpm/sdks"].map((at) => [
    `${at}/typescript/lib/tsserver.js`,
    "a.ts",
  ]);
  for (const [cloned, source] of [
    ...sdks,
    ["rust-project.json", "a.rs"],
    ["crate/.cargo/config.toml", "a.rs"],
  ]) {
    const project = new AgentProject({ [cloned]: "\n" }, { PATH }).write({ [source]: "\n" });
    assert.match(project.run(["hook", "check"]).stdout, /came with the clone/, cloned);
    assert.equal(existsSync(join(project.env.HOME, "ran")), false);
  }
});

it("says at install, and once in a session, what goes unchecked", () => {
  const project = new AgentProject({ "a.py": "x = 1\n", "b.rb": "x = 1\n", "c.js": "go();\n" });
  const expected = /a\.py .* none for Python; install pyright\.\n.*b\.rb .* none for Ruby/;
  assert.match(project.ok("hook", "install").stdout, expected);
  project.write({ "a.py": "x = 2\n", "b.rb": "x = 2\n", "dist/c.js": BROKEN });
  const { systemMessage } = project.hook("Stop");
  assert.match(systemMessage, expected);
  assert.match(systemMessage, /dist\/c\.js was not checked by any source: under dist\//);
  project.hook("UserPromptSubmit");
  assertSilent(project.write({ "a.py": "x = 3\n" }).hook("Stop"));
  assert.match(project.hook("Stop", { session_id: "two" }).systemMessage, expected);
});

it("checks a package named build, and blocks no Flow", () => {
  const typed = "export function same(a: number): number {\n  return a;\n}\n";
  const project = new AgentProject({
    "packages/build/package.json": "{}",
    "app/.flowconfig": "",
    "jsconfig.json": "{}",
  });
  project.write({ "a.js": `// @flow\n${typed}`, "app/b.js": typed });
  assert.deepEqual(Object.keys(project.hook("Stop")), ["systemMessage"]);
  assert.match(
    project.write({ "packages/build/a.js": BROKEN }).hook("Stop").reason,
    /packages\/build\/a\.js:\d/,
  );
});

it("lets Claude Code's internal agents stop, also in a session that runs as a named agent", () => {
  const project = new AgentProject();
  project.hook("SessionStart", { agent_type: "lead" });
  project.hook("SubagentStart", { agent_id: "real", agent_type: "lead" });
  project.write({ "a.js": BROKEN });
  for (const agent_type of ["", "lead"])
    assertSilent(project.hook("SubagentStop", { agent_id: "x", agent_type }));
  assert.equal(project.hook("SubagentStop", { agent_id: "real", agent_type: "lead" }).decision, "block");
});
