import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { newFolder } from "../../support/project.ts";
import { assertClear, assertNothingLost, assertWhole, isUnfinished, nextWriter } from "./checks.ts";
import { treeOf } from "./scene.ts";
import { FAIL, isAt, stepThrough } from "./stepping.ts";
import { trials } from "./trials.ts";

const NEEDS_SPACE = ["create", "write", "sync", "mkdir", "link"];

const disk = newFolder();
const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=2m", "tmpfs", disk]).status === 0;
if (isMounted) after(() => spawnSync("umount", [disk]));
else console.log("A tmpfs cannot be mounted here, so every full disk is injected at the file calls.");

const REAL = isMounted ? "real" : "injected";
const filler = join(disk, "filler");

function fill(blocksLeft) {
  const { bavail, bsize } = statfsSync(disk);
  writeFileSync(filler, Buffer.alloc((bavail - blocksLeft) * bsize));
}

/** A tmpfs refuses only data. Other file systems also refuse a new name, which has to be injected. */
const plans = [
  ["apply", "preparing", REAL],
  ["apply", "journalling", REAL],
  ["clean", "staging", REAL],
  ["apply", "replacing", REAL],
  ["undo", "journalling", REAL],
  ["undo", "replacing", REAL],
  ["apply", "staging", "injected"],
  ["apply", "replacing", "injected, renames too"],
  ["undo", "replacing", "injected"],
  ["recovery", "rolling back", "injected, renames too"],
];

trials(
  "full disk",
  { plans, expected: ["changed nothing", "wrote everything", REAL] },
  async ({ scene, dice, manner, moment }) => {
    const project = scene.open(mkdtempSync(join(disk, "p-")));
    try {
      const refused = { real: [], injected: NEEDS_SPACE }[manner] ?? [...NEEDS_SPACE, "rename"];
      let isFull = false;
      const result = await stepThrough(project, scene.command, (step) => {
        if (isAt(step, moment) && manner === "real") fill(dice.below(3));
        isFull ||= isAt(step, moment);
        return isFull && refused.includes(step.call) && FAIL;
      });
      rmSync(filler, { force: true });
      assert.ok(isFull);
      assertClear(result, [0, 2]);
      assertWhole(project, scene);
      const outcome =
        (isUnfinished(project) && "left to the next writer") ||
        (result.code ? "changed nothing" : "wrote everything");
      if (result.code !== 0) assert.match(result.stderr, /^tidyline: .*the disk is full.*\n$/);
      if (isUnfinished(project)) assert.match(result.stderr, /half written.*tidyline undo/);
      else assert.deepEqual(treeOf(project), result.code ? scene.before : scene.after, result.stderr);

      if (result.code !== 0) await nextWriter(project, scene.command);
      assert.deepEqual(treeOf(project), scene.after);
      await assertNothingLost(project, scene);
      return [manner.split(",")[0], moment.phase, outcome];
    } finally {
      for (const path of [project.root, filler]) rmSync(path, { recursive: true, force: true });
    }
  },
);
