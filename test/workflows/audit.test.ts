import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";
import {
  assertFails,
  ENTRY,
  fromJsonl,
  repository,
  reproducibleRepository,
  succeeded,
  withFault,
} from "../support/project.ts";
import { MESSY, manyMessy, messyJs, STUBBED, SWALLOWING } from "../support/samples.ts";

const DEEP = `export function walk(a) {\n${"for (const b of a) {\nuse(b);\n".repeat(5)}${"}\nuse(a);\n".repeat(5)}}\n`;
const FILES = { ...MESSY, "src/rate.js": STUBBED, "src/save.js": SWALLOWING, "src/walk.js": DEEP };
const summary = (project, ...args) => JSON.parse(project.ok("audit", "--json", ...args).stdout);
const stored = (project, name) => readFileSync(`${project.ok("runs", "path").stdout.trim()}/${name}`, "utf8");
const runIds = (project) => fromJsonl(project.ok("runs", "--json").stdout).map(({ id }) => id);

describe("a whole audit", () => {
  const project = repository(FILES);
  const { stdout, stderr } = project.ok("audit");
  const [, planPath] = /^Plan: (.*)$/m.exec(stdout);
  const plan = project.read(planPath);

  it("changes no source, and prints a summary with one path", () => {
    assert.match(planPath, /^\d{4}-\d\d-\d\d-tidy-code-plan\.md$/);
    assert.equal(project.git("status", "--porcelain"), `?? ${planPath}`);
    assert.match(
      stdout,
      /^Reviewed 5 files\.\n6 findings: 1 high, 1 medium, 4 low\.\n.*fixes 3 .*\nUnverified rewrites: 0 \(a model's .*\)\nPlan: [^/]+\n$/,
    );
    assert.equal(stderr, "");
  });

  it("writes a plan that stands by itself", () => {
    assert.deepEqual(plan.match(/^##+ .*/gm), [
      "## Changes most worth making",
      "### 1. Let Tidyline make 3 changes in 2 files",
      "### 2. Handle, narrow or explain the error: `src/save.js:4`",
      "### 3. Finish or remove the stub: `src/rate.js:2`",
      "### 4. Replace nested conditional with guard clauses: `walk` at `src/walk.js:10`",
      "## How to work",
      "## Totals",
      "## Automatic changes",
      "## Checklist",
    ]);
    assert.match(
      plan,
      /```js\nfor \(const b of a\)[\s\S]*Why.*\n.*First step.*\n.*`tidyline refactor src\/walk\.js:walk`/,
    );
    assert.match(plan, /\| `src\/total\.js` \| 2 \| 2 narration-comment \|/);
    assert.doesNotMatch(plan, /Initialize the sum|\.agents|tidy-code-/);
  });

  it("finds what the pipe finds", () => {
    const piped = succeeded(
      project.shell(
        "tidyline enumerate | tidyline review-wave | tidyline validate-records | tidyline dedup | tidyline classify | tidyline verify",
      ),
    );
    assert.equal(stored(project, "findings-deduped.jsonl"), piped.stdout);
    assert.deepEqual(
      fromJsonl(stored(project, "findings-review.jsonl")).map(({ verdict }) => verdict),
      Array(6).fill("KEEP"),
    );
  });

  it("never overwrites a plan, and uses docs/ when there is one", () => {
    assert.equal(summary(project).plan, planPath.replace(".md", "-2.md"));
    assert.equal(summary(project.write({ "docs/index.md": "" })).plan, `docs/${planPath}`);
  });
});

it("prints a report and writes no plan with --format, and fails on a severity when asked", () => {
  const project = repository(FILES);
  assert.match(
    project.ok("audit", "--format", "markdown").stdout,
    /^# Tidyline findings[\s\S]*---END-REPORT---\n$/,
  );
  assertFails(
    project.run(["audit", "--format", "pretty", "--fail-on", "medium"]),
    1,
    /2 findings at or above medium/,
  );
  project.ok("audit", "src/walk.js", "--format", "pretty", "--fail-on", "medium");
  assert.equal(project.git("status", "--porcelain"), "");
  project.ok("audit", "--out", "plan.md");
  assert.equal(project.git("status", "--porcelain"), "?? plan.md");
});

it("checks what it needs before it creates anything", () => {
  const project = repository({ "a.test.js": messyJs() });
  assertFails(project.run(["audit"]), 2, /no application code to audit: found only tests/);
  project.write(MESSY);
  assertFails(project.run(["audit", "--new-since", "nope"]), 2, /no commit called nope/);
  assertFails(project.run(["audit", "--out", "missing/plan.md"]), 2, /there is no folder missing/);
  assert.equal(existsSync(project.path(".agents")), false);
});

it("reports only what is new since a commit, wherever old code moved", () => {
  const project = repository({ "a.js": SWALLOWING, "old.js": STUBBED });
  project.git("mv", "old.js", "moved.js");
  project.write({
    "a.js": `${SWALLOWING.replace("save", "load").replace("write", "read")}\n${SWALLOWING}`,
    "new.js": messyJs(),
  });
  project.ok("audit", "--new-since", "HEAD", "--json");
  const places = fromJsonl(stored(project, "findings-deduped.jsonl")).map(
    ({ file, line }) => `${file}:${line}`,
  );
  assert.deepEqual(places, ["a.js:4", "new.js:2", "new.js:4"]);
});

describe("resume", () => {
  const files = { ...manyMessy(55), ...FILES };
  const whole = reproducibleRepository(files);
  const wholePlan = whole.read(summary(whole).plan);

  function killedAt(path, nth = 1, call = "renameSync") {
    const project = reproducibleRepository(files);
    assert.equal(
      project.run(["audit", "--no-cache"], withFault({ call, path, nth, action: "kill" })).signal,
      "SIGKILL",
    );
    return project;
  }

  for (const [moment, path, nth, kept, call] of [
    ["during the review", "reviews/", 25, 23, "openSync"],
    ["before the report", "findings\\.md", 1, 60],
    ["after the report", "findings-review", 1, undefined],
    ["as it writes the plan", "plan\\.md", 1, undefined],
  ]) {
    it(`gives the same report and plan after SIGKILL ${moment}`, () => {
      const project = killedAt(path, nth, call);
      const { stdout, stderr } = project.ok("audit", "--resume", "--no-cache", "--json");
      assert.equal(stderr, kept ? `Kept this run's earlier review of ${kept} files.\n` : "");
      assert.equal(stored(project, "findings.md"), stored(whole, "findings.md"));
      assert.equal(project.read(JSON.parse(stdout).plan), wholePlan);
      assert.equal(runIds(project).length, 1);
      assert.equal(project.git("status", "--porcelain"), `?? ${JSON.parse(stdout).plan}`);
    });
  }

  it("makes a wave of five batches", () => {
    const waves = readdirSync(whole.ok("runs", "path").stdout.trim()).filter((name) => name.includes("wave"));
    assert.deepEqual(waves, ["findings-wave1.jsonl", "findings-wave2.jsonl"]);
  });

  it("reviews again a file that changed since", () => {
    const project = killedAt("findings\\.md").write({ "src/save.js": "export {};\n" });
    assert.equal(summary(project, "--resume").findings.high, 0);
  });

  it("says so when the stored scope is damaged", () => {
    const project = repository(FILES);
    project.ok("runs", "new");
    const record = { ...JSON.parse(stored(project, "run.json")), options: { paths: null } };
    writeFileSync(`${project.ok("runs", "path").stdout.trim()}/run.json`, JSON.stringify(record));
    assertFails(
      project.run(["audit", "--resume"]),
      2,
      /options of tidy-code-.* are damaged \(paths: .*--fresh/,
    );
  });

  it("is keyed on the marker", () => {
    const project = repository(FILES);
    const { run } = summary(project);
    const report = stored(project, "findings.md");
    writeFileSync(
      `${project.ok("runs", "path").stdout.trim()}/findings.md`,
      report.replace("---END-REPORT---", ""),
    );
    assert.equal(summary(project, "--resume").run, run);
    assert.equal(stored(project, "findings.md"), report);
  });

  it("starts fresh without a terminal and mentions --resume; --discard drops the earlier runs", () => {
    const project = killedAt("findings\\.md");
    assert.match(project.ok("audit").stderr, /unfinished.*--resume/);
    assert.equal(runIds(project).length, 2);
    const { run } = summary(project, "--discard");
    assert.deepEqual(runIds(project), [run]);
  });

  it("asks on a terminal, and ticks off the steps", () => {
    const project = killedAt("findings\\.md");
    const onTerminal = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)";
    const { stdout } = succeeded(
      project.exec("python3", ["-c", onTerminal, process.execPath, ENTRY, "audit"], {
        input: "r\n",
        env: { NO_COLOR: "1" },
      }),
    );
    assert.match(stdout, /\[resume\/fresh\/discard\][\s\S]*✓ discover[\s\S]*✓ review[\s\S]*✓ plan/);
    assert.equal(runIds(project).length, 1);
  });
});
