import assert from "node:assert/strict";
import { existsSync, lstatSync } from "node:fs";
import { gitOf, temporaryFilesIn, treeOf, UNDO } from "./scene.ts";
import { PENDING, stepThrough } from "./stepping.ts";

export const isUnfinished = (project) => existsSync(project.path(PENDING));

/** Each file is wholly old or wholly new, mode and all. Says whether there are some of each. */
export function assertWhole(project, { before, after }, except = []) {
  const now = treeOf(project);
  const files = Object.keys({ ...before, ...after }).filter(
    (path) => (before[path] ?? after[path]) !== "folder" && !except.includes(path),
  );
  for (const path of files)
    assert.ok(
      [before[path], after[path]].includes(now[path]),
      `${path} is neither old nor new: ${now[path]}`,
    );
  return [before, after].every((version) => files.some((path) => now[path] !== version[path]));
}

/** Whatever went wrong is said in Tidyline's own words. */
export function assertClear({ code, stderr }, codes) {
  assert.ok(codes.includes(code), `exit ${code}\n${stderr}`);
  assert.doesNotMatch(stderr, /\n\s+at |TIDYLINE_DEBUG/);
  if (code !== 0) assert.match(stderr, /^tidyline: .*\n$/m);
}

/** Runs a command that writes, which has to roll back what a killed one left, and say so. */
export async function nextWriter(project, command, codes = [0]) {
  const wasUnfinished = isUnfinished(project);
  const result = await stepThrough(project, command);
  assertClear(result, codes);
  assert.equal(/rolled back an unfinished write/.test(result.stderr), wasUnfinished, result.stderr);
  return result;
}

/** Undoes until it is refused, and gives all that was said. */
export async function undoAll(project) {
  let said = "";
  for (let runs = 0; runs < 5; runs += 1) {
    const { code, stderr } = await nextWriter(project, UNDO, [0, 1]);
    said += stderr;
    if (code === 1) return said;
  }
  assert.fail(`undo never ends:\n${said}`);
}

export function assertTidy(project, scene) {
  assert.deepEqual(temporaryFilesIn(project), []);
  assert.equal(isUnfinished(project), false);
  const linked = Object.entries(treeOf(project)).filter(
    ([path, contents]) => contents !== "folder" && lstatSync(project.path(path)).nlink > 1,
  );
  assert.deepEqual(linked, [], "a second link bars later edits");
  assert.deepEqual(gitOf(project), scene.git);
}

/** Undo gives back every byte, and nothing is left lying about. */
export async function assertNothingLost(project, scene) {
  assert.match(await undoAll(project), /nothing to undo/);
  assert.deepEqual(treeOf(project), scene.original);
  assertTidy(project, scene);
}
