import assert from "node:assert/strict";
import { closeSync, cpSync, existsSync, openSync, readFileSync, writeSync } from "node:fs";
import { describe, it } from "node:test";
import { assertFails, repository, succeeded } from "../../support/project.ts";
import { manyMessy } from "../../support/samples.ts";
import { assertTidy, nextWriter } from "./checks.ts";
import { CLEAN, CREATED, DELETED, scenesFor, temporaryFilesIn, treeOf } from "./scene.ts";
import { FAIL, kill, PENDING, STATE, stepThrough } from "./stepping.ts";

// Moments too narrow for the short form to meet by chance.

const scenes = await scenesFor(0);
const [FIRST] = scenes.apply.paths;
const isBefore = (call, file) => (step) => step.call === call && [step.path, step.to].includes(file);
const isAfterReading = (phase, file) => (step) => step.phase === phase && isBefore("closed", file)(step);

for (const { name, steps, before, after } of [scenes.apply, scenes.clean, scenes.undo]) {
  it(`${name} changes each file in one step, after the journal and every byte are synced`, () => {
    const files = Object.keys({ ...before, ...after }).filter(
      (path) => before[path] !== after[path] && (before[path] ?? after[path]) !== "folder",
    );
    const changedBy = ({ call, path, to }) => ({ open: [], closed: [], link: [to] })[call] ?? [path, to];
    const changed = steps.map((step) => changedBy(step).filter((path) => files.includes(path)));
    assert.deepEqual(changed.flat().sort(), files.toSorted());

    const earlier = steps.slice(
      0,
      changed.findIndex((paths) => paths.length > 0),
    );
    const synced = (pattern) =>
      earlier.filter(({ call, path }) => call === "sync" && pattern.test(path)).length;
    assert.ok(earlier.some(isBefore("rename", PENDING)));
    assert.deepEqual(
      [synced(/journal\.pending/), synced(/\.before$/), synced(/\.tidyline-/)],
      [1, ...[before, after].map((version) => files.filter((path) => version[path]).length)],
    );
  });
}

describe("a save stays in its place", () => {
  const [plain, byRename] = [(file) => `echo mine > '${file}'`, (file) => `echo mine > t && mv t '${file}'`];
  const cases = {
    "just before the file is replaced": ["apply", FIRST, isBefore("rename", FIRST), plain],
    "just after its last reading": ["apply", FIRST, isAfterReading("replacing", FIRST), byRename],
    "just before the file is deleted": ["apply", DELETED, isBefore("rename", DELETED), byRename],
    "just before the file is created": ["apply", CREATED, isBefore("link", CREATED), plain],
    "just after undo has judged it": ["undo", FIRST, isAfterReading("preparing", FIRST), plain],
    "just after the recovery has judged it": [
      "recovery",
      FIRST,
      isAfterReading("rolling back", FIRST),
      plain,
    ],
  };
  for (const [name, [sceneName, file, isNow, save]] of Object.entries(cases)) {
    it(name, async () => {
      const scene = scenes[sceneName];
      const project = scene.open();
      let isSaved = false;
      const { stderr } = await stepThrough(project, scene.command, (step) => {
        if (isSaved || !isNow(step)) return;
        succeeded(project.shell(save(file)));
        isSaved = true;
      });
      assert.equal(project.read(file), "mine\n");
      assert.match(stderr, /changed while Tidyline was writing|has changed since, so it stays/);
      assertTidy(project, scene);
    });
  }
});

it("holds an edit to a file that an unfinished write has linked, and says why", async () => {
  const project = scenes.apply.open();
  await stepThrough(
    project,
    scenes.apply.command,
    (step, child) => isBefore("rename", FIRST)(step) && kill(child),
  );
  const { stdout } = project.run(["verify"], { input: scenes.apply.command.input });
  assert.match(stdout, /is part of another run's unfinished write/);
});

it("names a way out when the backups of an unfinished write are gone", async () => {
  const project = scenes.recovery.open();
  succeeded(project.shell(`rm -r ${STATE}/apply-*`));
  assertFails(project.run(["undo"]), 2, /is damaged.*delete .*journal\.pending\.json/);
});

it("prunes no run that holds a save, and leaves no half of a run when killed", async () => {
  const project = repository(manyMessy(2));
  const descriptor = openSync(project.path("src/f000.js"), "a");
  project.ok("clean", "--all", "src/f000.js");
  writeSync(descriptor, "late();\n");
  closeSync(descriptor);
  const [, kept] = /kept in (.*)/.exec(project.ok("clean", "--all").stderr);
  const newest = project.ok("runs", "path").stdout.trim();
  for (let number = 10; number < 31; number += 1)
    cpSync(newest, newest.replace(/clean-\w{8}/, `clean-ffffff${number}`), { recursive: true });

  const { signal } = await stepThrough(
    project,
    CLEAN,
    ({ call, path }, child) => call === "rmdir" && path.endsWith("/journal") && kill(child),
  );
  assert.equal(signal, "SIGKILL");
  assert.doesNotMatch(project.ok("runs").stdout, /unreadable/);
  assert.equal(temporaryFilesIn(project).length, 1);
  await nextWriter(project, CLEAN);
  assert.deepEqual(temporaryFilesIn(project), []);
  assert.equal(existsSync(newest), false);
  assert.match(readFileSync(kept, "utf8"), /late\(\);\n$/);
});

describe("a full disk after the write", () => {
  it("does not pass off half an output as the whole", () => {
    const project = repository(manyMessy(40));
    assertFails(
      project.shell("ulimit -f 1; tidyline enumerate --all > files.jsonl"),
      2,
      /limit on file size/,
    );
  });

  it("does not hide that the edits are written", async () => {
    const project = scenes.clean.open();
    const command = { args: [...CLEAN.args, "--notes", project.path("notes.jsonl")] };
    const result = await stepThrough(
      project,
      command,
      ({ call, path }) => call === "create" && path.includes("notes.jsonl") && FAIL,
    );
    assertFails(result, 2, /the edits are written, but not the notes: .*the disk is full/);
    assert.deepEqual(treeOf(project), scenes.clean.after);
  });
});
