import assert from "node:assert/strict";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";
import { assertClear, assertTidy, assertWhole, undoAll } from "./checks.ts";
import { CREATED, DELETED, treeOf } from "./scene.ts";
import { isAt, stepThrough } from "./stepping.ts";
import { trials } from "./trials.ts";

const MINE = "\nmine();\n";

const plans = [
  ["apply", "preparing", "plain write"],
  ["apply", "replacing", "plain write"],
  ["apply", "replacing", "rename"],
  ["apply", "replacing", "descriptor"],
  ["clean", "staging", "rename"],
  ["clean", "finishing", "descriptor"],
  ["undo", "preparing", "plain write"],
  ["undo", "replacing", "rename"],
  ["undo", "finishing", "descriptor"],
  ["recovery", "rolling back", "plain write"],
  ["recovery", "rolling back", "rename"],
];

/** Gives the function that saves the file with a line added. A descriptor is opened at once. */
function editorOf(path, manner) {
  const open = () => {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, "a");
  };
  const early = manner === "descriptor" && existsSync(path) ? open() : undefined;
  return () => {
    if (early === undefined && manner !== "descriptor") {
      const bytes = Buffer.concat([
        existsSync(path) ? readFileSync(path) : Buffer.alloc(0),
        Buffer.from(MINE),
      ]);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(manner === "rename" ? `${path}~` : path, bytes);
      if (manner === "rename") renameSync(`${path}~`, path);
      return;
    }
    const descriptor = early ?? open();
    writeSync(descriptor, MINE);
    closeSync(descriptor);
  };
}

/** Mostly the file that the command is busy with, since a save elsewhere is no race. */
function victimOf({ paths }, { path, to }, dice) {
  const files = [...paths, DELETED, CREATED];
  const busy = files.find((file) => file === path || file === to);
  return busy && !dice.oneIn(8) ? busy : dice.pick(files);
}

const holdsSave = (path) => existsSync(path) && readFileSync(path, "utf8").includes(MINE);

trials(
  "save",
  { plans, expected: ["in its place", "kept aside and named", "stopped the write", "rename", "descriptor"] },
  async ({ scene, dice, manner, moment }) => {
    const project = scene.open();
    const victim = victimOf(scene, moment, dice);
    // The one gap that docs/state.md admits: two renames onto one name, with no call between them.
    const isInGap = manner === "rename" && moment.call === "rename" && moment.to === victim;
    const when = isInGap ? { ...moment, nth: moment.nth - 1 } : moment;
    const save = editorOf(project.path(victim), manner);
    const result = await stepThrough(project, scene.command, (step) => isAt(step, when) && save());
    assertClear(result, [0, 1, 2]);
    if (result.code === 2) assert.match(result.stderr, /changed while Tidyline was writing/);
    const isInPlace = holdsSave(project.path(victim));
    assertWhole(project, scene, [victim]);
    const withoutVictim = ({ [victim]: _, made, "made/here": here, ...rest }) => rest;
    if (result.code === 2) assert.deepEqual(withoutVictim(treeOf(project)), withoutVictim(scene.before));

    const said = result.stderr + (await undoAll(project));
    const keptIn = [...said.matchAll(/is kept in (.*)/g)].map(([, path]) => path);
    assert.ok(
      (isInPlace ? [project.path(victim)] : keptIn).some(holdsSave),
      `the save of ${victim} is lost\n${said}`,
    );
    const together = [DELETED, CREATED].includes(victim) ? [DELETED, CREATED] : [victim];
    assertWhole(project, { before: scene.original, after: scene.original }, together);
    assertTidy(project, scene);
    return [
      manner,
      moment.phase,
      isInPlace ? "in its place" : "kept aside and named",
      result.code === 2 && "stopped the write",
      isInGap && "moved out of the gap",
    ];
  },
);
