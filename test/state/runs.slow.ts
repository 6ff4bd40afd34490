import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";
import { v7 as uuidV7 } from "uuid";
import { assertFails, fromJsonl, newFolder, repository, succeeded, withFault } from "../support/project.ts";
import { MESSY, manyMessy, TIDY } from "../support/samples.ts";

const STATE = ".agents/local/state";
const PIPE =
  "tidyline enumerate | tidyline review-wave | tidyline validate-records | tidyline dedup | tidyline classify | tidyline verify";
const folderOf = (project, ...id) => project.ok("runs", "path", ...id).stdout.trim();
const runsOf = (project) => fromJsonl(project.ok("runs", "--json").stdout);

describe("a hand-made pipe", () => {
  const newRun = (project) => ({ env: { TIDYLINE_RUN: project.ok("runs", "new").stdout.trim() } });

  it("saves each stage's output, repeats no review, and can be finished by audit", () => {
    const project = repository(MESSY);
    const inRun = newRun(project);
    assert.match(inRun.env.TIDYLINE_RUN, /^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-/);
    const { stdout } = succeeded(project.shell(`${PIPE} | tidyline render`, inRun));
    const folder = folderOf(project, inRun.env.TIDYLINE_RUN);
    assert.deepEqual(
      readdirSync(folder).filter((name) => /^(f|\.)/.test(name)),
      [
        "files.jsonl",
        "findings-deduped.jsonl",
        "findings-severity.jsonl",
        "findings-verified.jsonl",
        "findings-wave1.jsonl",
        "findings.jsonl",
        "findings.md",
      ],
    );
    assert.equal(readFileSync(`${folder}/findings.md`, "utf8"), stdout);
    assert.match(
      succeeded(project.shell(`${PIPE} | tidyline render`, inRun)).stderr,
      /Kept this run's earlier review of 2 files/,
    );
    const summary = JSON.parse(project.ok("audit", "--resume", "--json").stdout);
    assert.deepEqual([summary.run, summary.automatic_fixes], [inRun.env.TIDYLINE_RUN, 3]);
  });

  it("saves no report when an earlier stage died", () => {
    const project = repository(manyMessy(3));
    const inRun = newRun(project);
    const { env } = withFault({ call: "openSync", path: "reviews/", nth: 3, action: "kill" });
    assert.match(
      project.shell(`${PIPE} | tidyline render`, { env: { ...env, ...inRun.env } }).stderr,
      /review-wave did not finish/,
    );
    assert.equal(readdirSync(folderOf(project)).includes("findings.md"), false);
    assert.equal(JSON.parse(project.ok("audit", "--resume", "--json").stdout).findings.total, 6);
  });

  it("can end in apply, and be undone by its id", () => {
    const project = repository(MESSY);
    const inRun = newRun(project);
    succeeded(project.shell(`${PIPE} | tidyline apply`, inRun));
    assert.deepEqual(project.snapshot(), TIDY);
    project.ok("undo", inRun.env.TIDYLINE_RUN);
    assert.deepEqual(project.snapshot(), MESSY);
  });

  it("needs a run that exists", () => {
    assertFails(repository().run(["enumerate", "--run", "../../x"]), 2, /there is no run \.\.\/\.\.\/x/);
  });
});

it("keeps its state out of git", () => {
  const project = repository(MESSY);
  project.ok("audit", "--format", "pretty");
  assert.equal(project.git("status", "--porcelain"), "");
  assert.equal(JSON.parse(readFileSync(`${folderOf(project)}/run.json`, "utf8")).format, 1);
});

it("prunes finished runs beyond 20, but none that can be undone for ones that cannot", () => {
  const project = repository(MESSY);
  project.ok("clean", "--all");
  project.ok("clean", "--all");
  const idle = folderOf(project);
  for (let copy = 0; copy < 25; copy += 1)
    cpSync(idle, project.path(`${STATE}/clean-${uuidV7()}`), { recursive: true });
  project.ok("clean", "--all");
  assert.deepEqual(
    runsOf(project).map(({ status }) => status),
    [...Array(20).fill("finished"), "undoable"],
  );
  project.ok("undo");
  assert.deepEqual(project.snapshot(), MESSY);
});

it("refuses a newer format by name", () => {
  const project = repository(MESSY);
  project.ok("clean", "--all");
  writeFileSync(`${folderOf(project)}/run.json`, '{"format":2}');
  assertFails(project.run(["undo"]), 2, /run\.json has format 2/);
  assert.deepEqual(project.snapshot(), TIDY);
  assert.equal(runsOf(project)[0].status, "unreadable");
});

it("refuses state that is tracked, or that is a link", () => {
  const tracked = repository({ ...MESSY, [`${STATE}/journal.pending.json`]: "{}" });
  assertFails(tracked.run(["clean", "--all"]), 2, /tracked in git/);
  const [linked, elsewhere] = [repository(MESSY), newFolder()];
  mkdirSync(linked.path(".agents"));
  symlinkSync(elsewhere, linked.path(".agents/local"));
  assertFails(linked.run(["audit"]), 2, /symbolic link/);
  assert.deepEqual(readdirSync(elsewhere), []);
});
