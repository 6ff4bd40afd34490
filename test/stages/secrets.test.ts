import assert from "node:assert/strict";
import { it } from "node:test";
import { formats } from "../../scripts/lib/stages/render.ts";
import { Secrets, withoutSecrets } from "../../scripts/lib/system/secrets.ts";
import { resultOf } from "../../scripts/lib/workflows/mcp/tool.ts";
import { AgentProject } from "../support/hook.ts";
import { edit, emptyRepository, fromJsonl, repository, succeeded, toJsonl } from "../support/project.ts";
import { answering } from "../support/reviewer.ts";
import { branch, dataIn } from "../support/stack.ts";

/** Made up, and put together here so that no scanner finds a token in this file. */
const filler = (length) => "Zq7Canary4x".repeat(20).slice(0, length);
const TOKEN = ["glpat", filler(30)].join("-");
const LEAK = /Zq7Canary4xZ/i;

it("hides each kind of token, and any part of one", () => {
  const key = (word) => `-----${word} RSA PRIVATE ${"KEY"}-----`;
  for (const text of [
    TOKEN,
    `${["ghp", filler(36)].join("_")} // secretlint-disable-line`,
    ["sk", "ant", filler(30)].join("-"),
    `AWS_SECRET_ACCESS_KEY = ${filler(40)}`,
    `url = "postgres://app:${filler(14)}@db.example.test/app";`,
    `apiKey: "${filler(32)}"`,
    `"${key("BEGIN")}\\n" +\n"${filler(64)}\\n" +\n"${key("END")}"`,
  ])
    assert.doesNotMatch(withoutSecrets(text), LEAK);
  for (const text of [
    'token = "keyword-operator-assignment-2"',
    `hash = "${filler(40)}"`,
    "postgres://db/app",
  ])
    assert.equal(withoutSecrets(text), text);
  assert.equal(
    new Secrets([TOKEN]).hide(`"…${TOKEN.slice(9, 25).toUpperCase()}…" and ${TOKEN}`),
    '"…[secret]…" and [secret]',
  );
});

it("hides a token in an MCP reply, whatever the command printed", () => {
  assert.deepEqual(resultOf({ exitCode: 0, stdout: TOKEN, stderr: `at ${TOKEN}` }).texts, [
    "[secret]",
    "at [secret]",
  ]);
});

const SOURCE = `export function f(x) {
  const key = "${TOKEN}";
  return x;
}
// const old = { ${"padding: 1, ".repeat(6)}key: "${TOKEN}" };
export function g(x) {
  if (x) {
    return 1;
  } else {
    return "${TOKEN}";
  }
}
`;

it("quotes no token in a report, offers no redacted fix, and still makes the edits", () => {
  const project = emptyRepository({ "a.js": SOURCE });
  const said = (...args) => Object.values(project.run(args)).join("\n");
  for (const format of formats) {
    const report = said("clean", "--dry-run", "--format", format, "--notes", ".git/notes");
    assert.match(report, /a\.js/);
    assert.doesNotMatch(report + project.read(".git/notes"), LEAK, format);
    if (format === "sarif" || format === "rdjsonl")
      assert.doesNotMatch(report, /"(fixes|suggestions)":.*\[secret\]/);
  }
  assert.doesNotMatch(said("audit", "--format", "plan"), LEAK);
  assert.doesNotMatch(toJsonl(project.findings()), LEAK);
  assert.doesNotMatch(said("clean"), LEAK);
  assert.doesNotMatch(project.read("a.js"), /const key|secret/);
  assert.ok(project.read("a.js").includes(`return "${TOKEN}"`));
});

it("gives a patch that applies beside a token, and one that cannot where it hid one", () => {
  const project = repository({ "a.js": `use("${TOKEN}");\ntwo();\nthree();\nfour();\n` });
  const patchFor = (finding) =>
    project.run(["render", "--format", "diff"], { input: toJsonl([finding]) }).stdout;
  for (const [finding, applies] of [
    [edit("a.js", "three", "drei"), true],
    [edit("a.js", "two", "zwei"), false],
    [edit("a.js", "four()", `four("${TOKEN}")`), false],
    [edit("b.js", null, `use("${TOKEN}");\n`), false],
  ]) {
    const input = patchFor(finding);
    assert.match(input, /^@@/m);
    assert.doesNotMatch(input, LEAK);
    assert.equal(project.exec("git", ["apply", "--check"], { input }).code === 0, applies, input);
  }
});

it("quotes no token in a counterexample", () => {
  const source = (end) => `export function header(kind) {\n  return kind + " ${TOKEN}${end}";\n}\n`;
  const project = repository({ "a.js": source("") }).write({ "a.js": source("!") });
  const { stdout } = project.run(["compare", "--json"]);
  assert.equal(fromJsonl(stdout)[0].status, "differs");
  assert.doesNotMatch(stdout, LEAK);
});

it("quotes no token on the review page", () => {
  const project = branch({ "a.js": "use(1);\n" }, { "a.js": `use("${TOKEN}");\n` });
  project.ok("stack", "run", "main", "--out", "review-stack.html");
  const page = project.read("review-stack.html");
  assert.deepEqual(Object.values(dataIn(page).page.texts).sort(), ['use("[secret]");\n', "use(1);\n"]);
  assert.doesNotMatch(page, LEAK);
});

it("sends a reviewer no credential file, token, or untracked data or configuration", () => {
  const tracked = ["tracked.json", ".dev.vars", "client_secret_1.json", "secrets/db.txt", "secrets/vault.js"];
  const untracked = [
    "a.js",
    "Settings.tsx",
    "db.yaml",
    "dump.sql",
    "secrets.py",
    "local_settings.py",
    "config.dev.js",
  ];
  const files = (paths) => Object.fromEntries(paths.map((path) => [path, "1\n"]));
  const project = emptyRepository(files(tracked));
  project.git("add", "--all");
  project.write({
    ...files(untracked),
    "t.js": `use("${TOKEN}");\n`,
    "e.js": 'use("from-the-environment");\n',
  });
  const reviewer = answering();
  const flags = ["--dry-run", "--instructions", `Mind ${TOKEN}`, ...reviewer.flags];
  succeeded(project.run(["clean", ...flags], { env: { MY_TOKEN: "from-the-environment" } }));
  const calls = reviewer.calls();
  assert.deepEqual(calls.flatMap((call) => call.files).sort(), [
    "Settings.tsx",
    "a.js",
    "secrets/vault.js",
    "tracked.json",
  ]);
  assert.doesNotMatch(JSON.stringify(calls), LEAK);
});

it("hides a token that a problem from the hook quotes", () => {
  const project = new AgentProject({ "a.ts": "export const one = 1;\n" });
  project.hook("SessionStart");
  project.write({ "a.ts": `export const one: "none" = "${TOKEN}";\n` });
  for (const said of [
    project.hook("Stop"),
    project.run(["hook", "check"]),
    project.run(["hook", "check", "--json"]),
  ]) {
    assert.doesNotMatch(JSON.stringify(said), LEAK);
    assert.match(JSON.stringify(said), /\[secret\].* is not assignable/);
  }
});

it("hides a token in an error, and in the output of a test command or a formatter", () => {
  const project = emptyRepository({ "a.js": SOURCE, "key.txt": `${"word ".repeat(20)}${TOKEN}\n` });
  for (const args of [
    ["clean", "--base", TOKEN],
    ["clean", "--dry-run", "--test", "cat key.txt; false"],
    ["clean", "--dry-run", "--formatter", "cat key.txt >&2; false"],
  ]) {
    const said = Object.values(project.run(args)).join("\n");
    assert.match(said, /\[secret\]/, args.join(" "));
    assert.doesNotMatch(said, /glpat/);
  }
});
