import assert from "node:assert/strict";
import { fromJsonl } from "../../support/project.ts";
import { tidied } from "../../support/samples.ts";
import { assertClear, assertNothingLost, assertWhole } from "./checks.ts";
import { applying, CLEAN, treeOf, UNDO } from "./scene.ts";
import { isAt, STATE, stepThrough } from "./stepping.ts";
import { trials } from "./trials.ts";

const plans = [
  ["apply", "preparing", "another apply"],
  ["apply", "journalling", "another apply"],
  ["apply", "replacing", "another apply"],
  ["apply", "staging", "the same"],
  ["clean", "preparing", "the same"],
  ["clean", "replacing", "another apply"],
  ["apply", "replacing", "undo"],
  ["apply", "finishing", "undo"],
  ["undo", "staging", "clean"],
  ["recovery", "rolling back", "another apply"],
];

const negated = (text) => text.replace("return sum", "return -sum");
const isClaim = ({ call, path }) => call === "create" && path.startsWith(`${STATE}/lock/`);
const isWriting = (step) => ["journalling", "staging", "replacing"].includes(step?.phase);

/** The first run stands still at its moment until the second ends or waits for the lock. Then both go on. */
async function overlap(project, commands, moment) {
  const latest = [];
  const note = (which, step) => {
    latest[which] = step;
    assert.ok(!(isWriting(latest[0]) && isWriting(latest[1])), "both runs are writing");
  };
  let second: Promise<unknown>;
  let claims = 0;
  const first = await stepThrough(project, commands[0], async (step) => {
    note(0, step);
    if (!isAt(step, moment)) return;
    await new Promise((goOn) => {
      second = stepThrough(project, commands[1], (other) => {
        note(1, other);
        if (isClaim(other) && ++claims === 3) goOn();
      });
      second.then(goOn, goOn);
    });
  });
  return { results: [first, await second], hasWaited: claims >= 3 };
}

const appliedBy = ({ stdout }) =>
  fromJsonl(stdout).flatMap(({ file, outcome }) => (outcome === "applied" ? file : []));

/** No run's edit is lost to the other's, and none is there that its run did not report. */
function assertBothKept(project, scene, [first, second]) {
  const now = treeOf(project);
  for (const path of scene.paths) {
    const versions = [scene.before[path], scene.after[path]];
    const expected = appliedBy(second).includes(path) ? versions.map(negated) : versions;
    const isWritten = {
      apply: () => appliedBy(first).includes(path),
      clean: () => !first.stdout.includes(`${path} has changed since`),
      recovery: () => true,
    }[scene.name]();
    assert.equal(now[path], expected[Number(isWritten)], path);
  }
}

trials(
  "two runs",
  { plans, expected: ["the second waited", "the second went first", "an edit was stale"] },
  async ({ scene, manner, moment }) => {
    const project = scene.open();
    const rival = {
      "another apply": applying(scene.paths, "return sum", "return -sum"),
      "the same": scene.command,
      undo: UNDO,
      clean: CLEAN,
    }[manner];
    const { results, hasWaited } = await overlap(project, [scene.command, rival], moment);
    for (const result of results) assertClear(result, [0]);
    const said = results.map(({ stdout, stderr }) => stdout + stderr).join("");
    assert.doesNotMatch(said, /hard link/, "the other run's link is no reason to hold an edit");
    if (scene.name !== "recovery") assert.doesNotMatch(said, /rolled back/);

    if (manner === "another apply") assertBothKept(project, scene, results);
    if (manner === "the same") assert.deepEqual(treeOf(project), scene.after);
    if (manner === "undo") assert.deepEqual(treeOf(project), scene.before);
    if (manner === "clean") {
      const cleaned = scene.paths.map((path) => [path, tidied(scene.after[path])]);
      assertWhole(project, {
        before: scene.after,
        after: { ...scene.after, ...Object.fromEntries(cleaned) },
      });
    }
    await assertNothingLost(project, scene);
    return [
      moment.phase,
      hasWaited ? "the second waited" : "the second went first",
      /has changed since/.test(said) && "an edit was stale",
    ];
  },
);
