import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { assertFails, fromJsonl, repository } from "../support/project.ts";

// Every file that release 0.1.0 left after two runs of `apply`, each of which edited, created and deleted
// files. The second was killed before its last file. Never write it again with a later build.
const STORED = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/written-by-0.1.0.json"), "utf8"));

it("lists, rolls back and undoes the runs of release 0.1.0", () => {
  const project = repository();
  for (const [path, { mode, text }] of Object.entries(STORED))
    chmodSync(project.write({ [path]: text }).path(path), mode);
  const statuses = () => fromJsonl(project.ok("runs", "--json").stdout).map(({ status }) => status);
  const untouched = { "b.txt": "left\n", "z.txt": "last\n" };
  const BOM = "\xef\xbb\xbf";
  assert.deepEqual(statuses(), ["unfinished", "undoable"]);

  assert.match(
    project.ok("undo").stderr,
    /^tidyline: rolled back an unfinished write, restoring 3 files.*\n$/,
  );
  assert.deepEqual(project.snapshot(), {
    ...untouched,
    "a.txt": `${BOM}first\r\ntwo`,
    "bin/run.sh": "#!/bin/sh\n",
  });

  project.ok("undo");
  assert.deepEqual(project.snapshot(), {
    ...untouched,
    "a.txt": `${BOM}one\r\ntwo`,
    "run.sh": "#!/bin/sh\n",
  });
  assert.equal(statSync(project.path("run.sh")).mode & 0o777, 0o755);
  assert.deepEqual(
    ["bin", "made"].filter((folder) => existsSync(project.path(folder))),
    [],
  );
  assert.deepEqual(statuses(), ["unfinished", "undone"]);
  assertFails(project.run(["undo"]), 1, /nothing to undo/);
});
