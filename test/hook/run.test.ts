import assert from "node:assert/strict";
import { existsSync, renameSync } from "node:fs";
import { describe, it } from "node:test";
import { AgentProject, assertSilent, placesIn } from "../support/hook.ts";
import { assertFails, Project, succeeded } from "../support/project.ts";

// No server is installed here, so these go by the built-in rules.

const swallowing = (name) => `export function ${name}() {\n  try {\n    ${name}Now();\n  } catch {}\n}\n`;
const FINE = "export const one = 1;\n";
const DEAD = "export function two() {\n  const unused = 1;\n  return 2;\n}\n";

describe("what is new", () => {
  it("reports a new fault, not an old one that moved or was touched, and counts the fix", () => {
    const project = new AgentProject({ "a.js": swallowing("load") });
    assertSilent(project.hook("Stop"));
    const touched = swallowing("load").replace("loadNow()", "loadNow(1)");
    project.write({ "a.js": swallowing("save") + touched });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:4"]);

    project.write({ "a.js": FINE + touched });
    assertSilent(project.hook("Stop", { stop_hook_active: true }));
    const { last_check, totals } = project.state;
    assert.deepEqual([last_check.files_checked, last_check.issues_found, last_check.issues_fixed], [1, 0, 1]);
    assert.deepEqual(totals, { claude: { "tidyline silent-failure": { raised: 1, fixed: 1 } } });
    assert.match(
      project.ok("hook", "status").stdout,
      /claude was sent back.*\n.*\n +1 +1 +tidyline silent-failure/,
    );
  });

  it("says why plain JavaScript gets no type server", () => {
    const { stdout } = new AgentProject({ "a.js": FINE }).ok("hook", "status");
    assert.match(stdout, /typescript +no +not used: the JavaScript has no tsconfig/);
  });

  it("does not blame code that moved to another file", () => {
    const project = new AgentProject({ "a.js": swallowing("load"), "b.js": FINE + swallowing("save") });
    renameSync(project.path("a.js"), project.path("c.js"));
    project.write({ "b.js": FINE, "d.js": swallowing("save") });
    assertSilent(project.hook("Stop"));
  });

  it("leaves the user's work alone, before a session and between turns, but not the agent's commits", () => {
    const project = new AgentProject({ "a.js": FINE }).write({ "mine.js": swallowing("load") });
    assertSilent(project.hook("SessionStart"));
    assertSilent(project.hook("Stop"));
    project.write({ "later.js": DEAD });
    assertSilent(project.hook("UserPromptSubmit"));
    project.write({ "a.js": swallowing("save") }).commit();
    // Neither a compaction nor a prompt that interrupts the turn excuses what has been done in it.
    project.hook("SessionStart", { source: "compact" });
    project.hook("UserPromptSubmit");
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:4"]);
  });

  it("does not blame older commits that a checkout or a merge brings in, but does its own on top", () => {
    const project = new AgentProject({ "a.js": FINE });
    project.git("checkout", "--quiet", "-b", "theirs");
    project.env.GIT_COMMITTER_DATE = "2020-01-01T00:00:00Z";
    project.write({ "theirs.js": swallowing("load") }).commit();
    project.git("checkout", "--quiet", "main");
    project.write({ "b.js": FINE.replace("one", "uno") }).commit();
    project.hook("SessionStart");
    // A date that was set by hand excuses nothing.
    project.write({ "a.js": DEAD }).commit();
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:2"]);

    delete project.env.GIT_COMMITTER_DATE;
    project.git("reset", "--quiet", "--hard", "HEAD~");
    project.git("checkout", "--quiet", "theirs");
    assertSilent(project.hook("Stop"));
    project.git("checkout", "--quiet", "main");
    project.write({ "a.js": DEAD }).commit().git("merge", "--quiet", "--no-edit", "theirs");
    project.write({ "theirs.js": swallowing("load") + swallowing("save"), "new.js": swallowing("send") });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:2", "new.js:4", "theirs.js:9"]);
  });

  it("reports what a change leaves unused on a line that it did not touch, and nothing that was so before", () => {
    const script = (result) =>
      `import { old, sep } from "node:path";\nfunction pad(text) {\n  return text.padEnd(9);\n}\nexport function f(a) {\n  const width = 2;\n  return ${result};\n}\n`;
    const python = (result) => `import os\nimport sys\n\n\ndef f(a):\n    width = 2\n    return ${result}\n`;
    const project = new AgentProject({
      "a.js": script("pad(a + sep + width)"),
      "b.py": python("a + os.sep * width"),
      "broken.py": python("(a").replaceAll("f(", "g("),
    });
    project.write({
      "a.js": script("a"),
      "b.py": python("a"),
      "broken.py": python("a").replaceAll("f(", "g("),
    });
    const answer = project.hook("Stop");
    assert.deepEqual(placesIn(answer), ["a.js:1", "a.js:2", "a.js:6", "b.py:1", "b.py:6"]);
    // `clean` keeps to the changed lines, so it would not fix these.
    assert.doesNotMatch(answer.reason, /`old`|`sys`|fixable/);
  });

  it("does not blame a merge that is under way, or the user's stash once it is popped", () => {
    const project = new AgentProject({ "a.js": FINE });
    project.git("checkout", "--quiet", "-b", "theirs");
    project.env.GIT_COMMITTER_DATE = "2020-01-01T00:00:00Z";
    project.write({ "theirs.js": swallowing("load") }).commit();
    project.git("checkout", "--quiet", "main");
    project.write({ "a.js": DEAD }).git("stash", "--quiet");
    project.hook("SessionStart");
    project.git("merge", "--quiet", "--no-ff", "--no-commit", "theirs");
    project.git("stash", "pop", "--quiet");
    project.write({ "new.js": swallowing("send") });
    assert.deepEqual(placesIn(project.hook("Stop")), ["new.js:4"]);
  });

  it("does not blame what the user did before resuming a session that ended in the middle of a turn", () => {
    const project = new AgentProject({ "a.js": FINE });
    project.hook("UserPromptSubmit");
    project.write({ "mine.js": DEAD }).hook("SessionStart", { source: "resume" });
    project.write({ "later.js": swallowing("load") }).hook("UserPromptSubmit");
    project.write({ "a.js": swallowing("save") });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:4"]);
  });

  it("measures a subagent from its own start", () => {
    const project = new AgentProject({ "a.js": FINE });
    project.hook("SessionStart");
    project.write({ "a.js": DEAD }).hook("SubagentStart", { agent_id: "sub" });
    project.write({ "b.js": swallowing("save") });
    assert.deepEqual(placesIn(project.hook("SubagentStop", { agent_id: "sub" })), ["b.js:4"]);
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:2", "b.js:4"]);
  });

  it("reports a file that no longer parses, and calls one that never did unchecked", () => {
    const project = new AgentProject({ "a.js": FINE, "b.js": "let = = 1;\n", "c.py": "x = 1\n" });
    project.write({ "a.js": `${FINE}const = 2;\n`, "c.py": "x = 1\nif x:\ny = 2\n" });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:2", "c.py:3"]);
    project.write({ "a.js": FINE, "b.js": "let = = 2;\n", "c.py": "x = 1\n" });
    assert.match(project.hook("Stop").systemMessage, /b\.js was not checked.*does not parse/);
  });
});

describe("the message", () => {
  it("gives a command that fixes what it marks, from the agent's folder, committed or not", () => {
    const project = new AgentProject({ "src/a.js": FINE });
    project.hook("SessionStart");
    project
      .write({ "src/a.js": DEAD })
      .commit()
      .write({ "src/it's.js": DEAD.replace("two", "three") });
    const { reason } = project.hook("Stop", { cwd: project.path("src") });
    assert.match(reason, /^a\.js:2:9 warning: .*unused.*\[fixable\]$/m);
    succeeded(project.exec("/bin/sh", ["-ec", reason.split("[fixable]:\n")[1]], { cwd: "src" }));
    assertSilent(project.hook("Stop"));
  });

  it("stays under 9,000 characters, worst first, and counts the rest", () => {
    const locals = Array.from({ length: 90 }, (_, index) => `  const ${"long".repeat(40)}${index} = 1;\n`);
    const project = new AgentProject().write({
      "a.js": `export function f() {\n${locals.join("")}}\n`,
      "z.js": "const = 1;\n",
    });
    const answer = project.hook("Stop");
    const places = placesIn(answer);
    assert.ok(answer.reason.length < 9000);
    assert.equal(places[0], "z.js:1");
    assert.match(
      answer.reason,
      new RegExp(`found 91 new problems.*And ${91 - places.length} more in 1 file`, "s"),
    );
  });

  it("is in each agent's own form", () => {
    const project = new AgentProject().write({ "a.js": DEAD });
    assert.deepEqual(placesIn(project.hook("AfterAgent", {}, "--agent", "gemini")), ["a.js:2"]);
    const cursor = {
      cwd: undefined,
      session_id: undefined,
      conversation_id: "c",
      workspace_roots: [project.root],
    };
    assertSilent(project.hook("stop", { ...cursor, status: "aborted" }, "--agent", "cursor"));
    const answer = project.hook("stop", { ...cursor, status: "completed" }, "--agent", "cursor");
    assert.deepEqual(Object.keys(answer), ["followup_message"]);
    project.ok("hook", "install", "--agent", "cursor");
    assertSilent(project.hook("stop", cursor));
  });
});

describe("never a trap", () => {
  it("raises an issue twice, wherever its line goes, and then tells the user", () => {
    const project = new AgentProject().write({ "a.js": DEAD });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:2"]);
    assert.deepEqual(placesIn(project.write({ "a.js": FINE + DEAD }).hook("Stop")), ["a.js:3"]);
    const answer = project.hook("Stop");
    assert.deepEqual(Object.keys(answer), ["systemMessage"]);
    assert.match(answer.systemMessage, /1 new problem left:\na\.js:3/);
    assert.equal(project.hook("Stop").decision, undefined);
  });

  it("blocks three stops in a row at most, though each has a new issue", () => {
    const project = new AgentProject();
    const decisions = [1, 2, 3, 4].map(
      (turn) => project.write({ "a.js": DEAD.replace("unused", `unused${turn}`) }).hook("Stop").decision,
    );
    assert.deepEqual(decisions, ["block", "block", "block", undefined]);
  });

  it("lets the agent stop on bad input, bad flags and bad state, and says so", () => {
    const project = new AgentProject().write({ "a.js": DEAD });
    for (const input of ["", "[1]", '{"cwd":7}', '{"cwd":"/no/such/folder"}'])
      assert.match(
        JSON.parse(succeeded(project.run(["hook", "run"], { input })).stdout).systemMessage,
        /not checked/,
      );
    for (const flags of [["--nope"], ["--agent", "nope"]])
      assert.match(succeeded(project.run(["hook", "run", ...flags])).stderr, /nope/);
    project.write({ ".agents/local/state/hook.json": "{" });
    assert.match(project.hook("Stop").systemMessage, /hook\.json is damaged/);
    assert.equal(project.read(".agents/local/state/hook.json"), "{");
  });

  it("does nothing inside a reviewer, for other events, or outside git", () => {
    const project = new AgentProject().write({ "a.js": DEAD });
    const inReviewer = project.run(["hook", "run"], { input: "{}", env: { TIDYLINE_ROLE: "cleanup" } });
    assert.equal(succeeded(inReviewer).stdout, "");
    assertSilent(project.hook("PostToolUse"));
    const loose = new Project({ "a.js": DEAD });
    assertSilent(project.hook("Stop", { cwd: loose.root }));
    assert.deepEqual(
      [project, loose].filter((folder) => existsSync(folder.path(".agents"))),
      [],
    );
  });

  it("names the files that the rules had no time for", () => {
    const project = new AgentProject().write({ "a.js": FINE, "b.js": DEAD });
    const { systemMessage } = project.hook("Stop", {}, "--timeout", "0.001");
    assert.match(systemMessage, /b\.js was not checked by tidyline: out of time/);
  });

  it("keeps every count when hooks run at once", async () => {
    const project = new AgentProject().write({ "a.js": swallowing("load") });
    const answers = await Promise.all(
      ["a", "b", "c", "d"].map((session_id) => project.hookAsync("Stop", { session_id })),
    );
    assert.deepEqual(answers.flatMap(placesIn), Array(4).fill("a.js:4"));
    assert.deepEqual(project.state.totals.claude, { "tidyline silent-failure": { raised: 4, fixed: 0 } });
  });
});

describe("settings and checks by hand", () => {
  it("blocks for an opinion only at severity info, and not at all when off", () => {
    const project = new AgentProject().write({
      "a.js": "export function f() {\n  // Return the total\n  return total;\n}\n",
    });
    assertSilent(project.hook("Stop"));
    project.ok("hook", "severity", "info");
    assert.match(project.hook("Stop").reason, /info: .*narration-comment/);
    assert.equal(project.ok("hook", "toggle").stdout, "The hook is off.\n");
    assertSilent(project.hook("Stop"));
    assertFails(project.run(["hook", "severity", "high"]), 2, /error, warning, info/);
  });

  it("blames nothing that the user did while it was off, and is silent then even when it fails", () => {
    const project = new AgentProject({ "a.js": FINE });
    project.hook("UserPromptSubmit");
    project.ok("hook", "toggle", "off");
    assertSilent(project.hook("Stop"));
    project.write({ "mine.js": DEAD }).hook("UserPromptSubmit");
    project.ok("hook", "toggle", "on");
    project.write({ "a.js": swallowing("save") });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:4"]);

    project.ok("hook", "toggle", "off");
    project.write({ "tidyline.json": "{" });
    for (const event of ["Stop", "UserPromptSubmit"]) assertSilent(project.hook(event));
  });

  it("honours ignored files and codes in a hand-written hook.json, and keeps its other keys", () => {
    const project = new AgentProject().write({
      "a.js": DEAD + swallowing("load"),
      "old/b.js": swallowing("save"),
      ".agents/local/state/hook.json":
        '{ "ignore_patterns": ["old/"], "ignore_codes": ["unused-local"], "note": 1 }',
    });
    assert.deepEqual(placesIn(project.hook("Stop")), ["a.js:8"]);
    assert.equal(project.state.note, 1);
  });

  it("exits 1 by hand for a new problem, and for an old one with --all", () => {
    const project = new AgentProject({ "old.js": DEAD }).write({
      "new/a.js": swallowing("load"),
      "b.c": "int b;\n",
    });
    const { code, stdout } = project.run(["hook", "check"]);
    assert.equal(code, 1);
    assert.match(stdout, /^new\/a\.js:4:\d+ warning.*b\.c was not checked.*1 new problem in 1 file/s);
    assert.match(project.ok("hook", "check", "old.js").stdout, /--all/);
    const { issues } = JSON.parse(project.run(["hook", "check", "--all", "--json", "old.js"]).stdout);
    assert.deepEqual(
      issues.map(({ file, code }) => [file, code]),
      [["old.js", "unused-local"]],
    );
  });
});
