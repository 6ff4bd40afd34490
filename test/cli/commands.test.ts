import assert from "node:assert/strict";
import { it } from "node:test";
import { commandNames } from "../../scripts/lib/cli/commands.ts";
import {
  assertFails,
  CHECKOUT,
  finding,
  fromJsonl,
  Project,
  repository,
  succeeded,
  toJsonl,
} from "../support/project.ts";
import { MESSY } from "../support/samples.ts";

const project = repository(MESSY);

it("gives every command help that has an example before the flags", () => {
  const overview = project.ok("--help").stdout;
  for (const name of commandNames) {
    assert.match(overview, new RegExp(`^  ${name} `, "m"));
    assert.match(project.ok(name, "--help").stdout, new RegExp(`Example:\\n.*tidyline ${name}[^]*Options:`));
  }
});

it("exits 2 for a command, flag or value that it does not know", () => {
  assertFails(project.run(["constructor"]), 2, /no command "constructor"/);
  assertFails(project.run(["clean", "--nope"]), 2, /unknown option '--nope'/);
  assertFails(project.run(["clean", "--all", "--staged"]), 2, /cannot be used with/);
  assertFails(project.run(["clean", "--max-iterations", "0"]), 2, /whole number/);
  assertFails(project.run(["render", "--format", "docx"]), 2, /markdown, plan/);
  assertFails(project.run(["explain", "nope"]), 2, /no rule or category is called nope/);
});

it("ends quietly when the reader closes the pipe", () => {
  project.write({
    "many.jsonl": toJsonl(Array.from({ length: 3000 }, (_, index) => finding({ line: index + 1 }))),
  });
  const { stdout, stderr } = succeeded(project.shell("tidyline dedup many.jsonl | head -n 1"));
  assert.equal(fromJsonl(stdout).length, 1);
  assert.equal(stderr, "");
});

it("runs a stage from its source file", () => {
  const files = succeeded(
    project.exec(`${CHECKOUT}/node_modules/.bin/tsx`, [`${CHECKOUT}/scripts/enumerate.ts`]),
  ).stdout;
  const found = succeeded(
    project.exec(`${CHECKOUT}/node_modules/.bin/tsx`, [`${CHECKOUT}/scripts/review-wave.ts`], {
      input: files,
    }),
  );
  assert.deepEqual(fromJsonl(found.stdout), project.findings());
});

it("explains a rule, and lists them all", () => {
  assert.match(
    new Project().ok("explain", "banner-comment").stdout,
    /^# banner-comment\n.*tc-18[\s\S]*becomes:/s,
  );
  assert.match(new Project().ok("explain").stdout, /^tc-18 +narration-comment +fix/m);
});

it("explains a grade and a hold code", () => {
  const project = new Project();
  assert.match(project.ok("explain", "proven").stdout, /^# proven\n\nA grade .*cannot change behaviour/);
  assert.match(project.ok("explain", "stale").stdout, /^# stale\n\n.*held.*the file has changed/);
});

it("says which languages of a rule have a fix", () => {
  assert.match(new Project().ok("explain", "searching-loop").stdout, /Has a fix for Python\./);
  assert.match(new Project().ok("explain").stdout, /^tc-23 +searching-loop +fix/m);
});
