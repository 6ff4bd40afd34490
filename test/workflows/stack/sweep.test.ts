import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { pathWith } from "../../models/isolated.ts";
import { assertFails, ENV, newFolder } from "../../support/project.ts";
import { branch, change, stack } from "../../support/stack.ts";

const project = branch({ "a.txt": "a\n" }, { "b.txt": "b\n" });
const elsewhere = join(newFolder(), "tree");

function side(name, files) {
  project.git("switch", "--quiet", "--create", name, "main");
  change(project, files, `Work on ${name}`).git("switch", "--quiet", "work");
}

function sweep(flags = [], options = {}) {
  const { code, stdout } = project.run(["stack", "sweep", "work", "--json", ...flags], options);
  const swept = JSON.parse(stdout);
  assert.equal(code, swept.missing.length > 0 ? 1 : 0);
  return { ...swept, names: swept.missing.map(({ name }) => name) };
}

it("lists real patches and dirty worktrees, but no marker, merge or copy", () => {
  side("forgotten", { "c.txt": "c\n" });
  side("spike/one", { "d.txt": "d\n" });
  side("marker", {});
  side("copy", { "b.txt": "b\n" });
  project.git(
    "branch",
    "merged",
    project.git("commit-tree", "copy^{tree}", "-p", "copy", "-p", "marker", "-m", "Merge"),
  );
  project.git("worktree", "add", "--quiet", elsewhere, "marker");
  writeFileSync(join(elsewhere, "draft.txt"), "draft\n");
  assert.deepEqual(sweep().names, ["forgotten", "spike/one", elsewhere]);
  assert.deepEqual(sweep(["--skip-prefix", "spike/"]).names, ["forgotten", elsewhere]);
  assertFails(project.run(["stack", "sweep", "nope"]), 2, /no commit or branch nope/);
});

it("asks Invoker, or says that it did not", () => {
  const workflows = [
    { id: 7, name: "Far", featureBranch: "remote-only" },
    { id: 8, name: "Done", featureBranch: "copy" },
  ];
  const folder = newFolder();
  writeFileSync(
    join(folder, "invoker-cli"),
    `#!/bin/sh\n[ "$*" = "query workflows --output json" ] && echo '${JSON.stringify(workflows)}'\n`,
    { mode: 0o755 },
  );
  const { missing, invoker } = sweep(["--invoker"], { env: { PATH: `${folder}:${ENV.PATH}` } });
  assert.deepEqual(
    [invoker, missing.filter(({ kind }) => kind === "workflow").map(({ name }) => name)],
    ["checked", ["remote-only"]],
  );
  assert.match(sweep(["--invoker"], { env: { PATH: pathWith() } }).invoker, /^not checked/);
});

it("stops a run until the work is deferred, and shows that until it lands or is dropped", () => {
  assertFails(project.run(["stack", "run", "main"]), 1, /would leave that work out/);
  assertFails(project.run(["stack", "sweep", "work", "--defer", "forgotten"]), 2, /--why/);
  assert.deepEqual(sweep(["--defer", "forgotten", "--why", "next week"]).names, ["spike/one", elsewhere]);
  stack(project, "run", "main", "--defer-all", "--why", "not ready");
  const deferred = () => stack(project, "status").deferred.map(({ name, why }) => `${name}: ${why}`);
  assert.deepEqual(deferred(), ["forgotten: next week", "spike/one: not ready", `${elsewhere}: not ready`]);
  assert.deepEqual(sweep().names, []);

  project.git("merge", "--quiet", "--no-edit", "forgotten");
  project.git("branch", "--quiet", "-D", "spike/one");
  project.git("worktree", "remove", "--force", elsewhere);
  assert.deepEqual(deferred(), []);
});

it("shows an older cut", () => {
  change(project, { "b.txt": "better\n" });
  assert.match(
    sweep(["--skip-prefix", "copy", "--skip-prefix", "merged"]).names.join(),
    /^review\/work\/1-[\w-]+$/,
  );
});
