import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { assertNothingLost, assertWhole, isUnfinished, nextWriter } from "./checks.ts";
import { gitOf, treeOf } from "./scene.ts";
import { isAt, kill, PHASES, stepThrough } from "./stepping.ts";
import { trials } from "./trials.ts";

const plans = [
  ["apply", "preparing", "SIGKILL"],
  ["apply", "journalling", "SIGKILL"],
  ["apply", "staging", "SIGKILL"],
  ["apply", "replacing", "SIGKILL"],
  ["apply", "replacing", "SIGKILL twice"],
  ["apply", "finishing", "SIGKILL"],
  ["undo", "journalling", "SIGKILL"],
  ["undo", "staging", "SIGKILL on a timer"],
  ["undo", "replacing", "SIGKILL twice"],
  ["undo", "finishing", "SIGKILL"],
  ["clean", "replacing", "SIGKILL on a timer"],
  ["recovery", "rolling back", "SIGKILL"],
];

function killAt(project, command, moment, delay) {
  return stepThrough(project, command, (step, child) => {
    if (!isAt(step, moment)) return undefined;
    if (delay === undefined) return kill(child);
    // The process goes on meanwhile, so this one can fall inside a system call.
    sleep(delay).then(() => child.kill("SIGKILL"));
    return undefined;
  });
}

/** Counts only the steps that change the disk, since a kill before any other leaves the same. */
function killInRollBack(project, command, changesLetThrough) {
  let changes = 0;
  return stepThrough(project, command, ({ phase, call }, child) => {
    const isChange = phase === "rolling back" && !["open", "closed"].includes(call);
    return isChange && changes++ === changesLetThrough && kill(child);
  });
}

async function finishAndUndo(project, scene, dice) {
  if (scene.command.args[0] !== "undo" && dice.oneIn(2)) {
    await nextWriter(project, scene.command);
    assert.deepEqual(treeOf(project), scene.after);
  }
  await assertNothingLost(project, scene);
}

trials(
  "kill",
  { plans, expected: [...PHASES, "rolling back", "some old and some new", "killed again, rolling back"] },
  async ({ scene, dice, manner, moment }) => {
    const project = scene.open();
    const delay = manner.endsWith("timer") ? dice.below(4) : undefined;
    const { signal, steps } = await killAt(project, scene.command, moment, delay);
    if (delay === undefined) assert.equal(signal, "SIGKILL");
    const words = [
      signal ? steps.at(-1).phase : "too late",
      assertWhole(project, scene) && "some old and some new",
    ];
    assert.deepEqual(gitOf(project), scene.git);
    if (manner.endsWith("twice")) {
      const again = await killInRollBack(project, scene.command, dice.below(8));
      words.push(again.signal && `killed again, ${again.steps.at(-1).phase}`);
      assertWhole(project, scene);
    }
    await finishAndUndo(project, scene, dice);
    return words;
  },
);

trials(
  "signal",
  {
    plans: [
      ["apply", "replacing", "SIGINT"],
      ["clean", "staging", "SIGTERM"],
      ["undo", "replacing", "SIGHUP"],
      ["recovery", "rolling back", "SIGINT"],
    ],
    expected: ["staging", "replacing", "rolling back"],
    longRuns: 40,
  },
  async ({ scene, manner, moment }) => {
    const project = scene.open();
    const { signal, stderr } = await stepThrough(
      project,
      scene.command,
      (step, child) => isAt(step, moment) && child.kill(manner),
    );
    assert.equal(signal, manner);
    assert.deepEqual(treeOf(project), scene.after, "a signal that can wait leaves no half-written tree");
    assert.equal(isUnfinished(project), false);
    assert.match(stderr, /interrupted/);
    await assertNothingLost(project, scene);
    return [moment.phase];
  },
);
