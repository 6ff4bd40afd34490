// How `compare` and `snapshot` find the two versions, and what they leave alone.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { compare, FLAT, NESTED, verdictsIn } from "../../support/compare.ts";
import { assertFails, emptyRepository, newFolder, Project, repository } from "../../support/project.ts";

const filesOf = ({ changes }) => changes.map(({ file }) => file);
const snapshot = (project) => project.ok("snapshot").stdout.trim();
const everyFile = (project) => project.shell("find . -type f | sort | xargs cksum").stdout;

it("says that nothing changed", () => {
  const project = repository({ "a.js": FLAT });
  assert.deepEqual(compare(project), { status: "same", changes: [] });
  assert.equal(project.ok("compare").stdout, "Nothing changed.\n");
  assert.match(project.write({ "README.md": "a\n" }).ok("compare").stdout, /^No code changed\. .*README\.md/);
});

it("sees staged, unstaged and untracked work, and writes nothing, not even in .git", () => {
  const project = repository({ "a.js": NESTED, "b.js": NESTED }).write({ "a.js": FLAT });
  project.git("add", "a.js");
  project.write({ "b.js": FLAT, "c.txt": "new\n" });
  const before = everyFile(project);
  assert.deepEqual(filesOf(compare(project)), ["a.js", "b.js", "c.txt"]);
  assert.equal(everyFile(project), before);
});

it("sees an edit of the same size that was made in the moment of staging", () => {
  const project = repository({ "a.txt": "1\n" });
  project.git("config", "core.trustCtime", "false");
  const backdate = (path) => utimesSync(project.path(path), 1e9, 1e9);
  backdate("a.txt");
  project.git("add", "a.txt");
  project.write({ "a.txt": "2\n" });
  for (const path of ["a.txt", ".git/index"]) backdate(path);
  assert.deepEqual(filesOf(compare(project)), ["a.txt"]);
});

it("takes a snapshot with untracked files, which outlives gc and leaves the index, refs and stash alone", () => {
  const project = repository({ "a.txt": "1\n", "b.txt": "1\n" }).write({ "a.txt": "2\n" });
  project.git("stash", "--quiet");
  project.write({ "b.txt": "2\n", "new.js": NESTED });
  const state = () => [readFileSync(project.path(".git/index")), project.git("show-ref", "--head")];
  const before = state();
  const id = snapshot(project);
  assert.deepEqual(state(), before);
  assert.deepEqual(compare(project, [id]).changes, []);
  project.write({ "new.js": FLAT }).git("gc", "--quiet");
  const result = compare(project, [id]);
  assert.deepEqual([filesOf(result), result.status], [["new.js"], "same"]);
  assert.deepEqual(compare(project, [id, snapshot(project)]), result);
  project.git("gc", "--quiet", "--prune=now");
  assertFails(project.run(["compare", id]), 2, /no commit or snapshot/);
});

it("works before the first commit", () => {
  const project = emptyRepository({ "a.js": NESTED });
  assert.match(verdictsIn(compare(project), "a.js"), /new file/);
  const id = snapshot(project);
  assert.equal(compare(project.write({ "a.js": FLAT }), [id]).status, "same");
});

it("reads ranges as git diff does", () => {
  const project = repository({ "a.js": NESTED });
  project.git("branch", "work");
  project.write({ "main.txt": "1\n" }).commit().git("switch", "--quiet", "work");
  project.write({ "a.js": FLAT }).commit().write({ "loose.txt": "2\n" });
  assert.deepEqual(filesOf(compare(project, ["main..work"])), ["a.js", "main.txt"]);
  assert.deepEqual(filesOf(compare(project, ["main..."])), ["a.js"]);
  assert.deepEqual(filesOf(compare(project, ["main"])), ["a.js", "loose.txt", "main.txt"]);
});

it("takes paths from the current folder, even deleted ones", () => {
  const project = repository({ "src/a.txt": "1\n", "src/[b].txt": "1\n", "old/c.txt": "c\n" });
  rmSync(project.path("old"), { recursive: true });
  project.write({ "src/a.txt": "2\n", "src/[b].txt": "2\n" });
  const from = (...args) => filesOf(compare(project, args, { cwd: "src" }));
  assert.deepEqual(from(), ["old/c.txt", "src/[b].txt", "src/a.txt"]);
  assert.deepEqual(from("--", "."), ["src/[b].txt", "src/a.txt"]);
  assert.deepEqual(from("HEAD", "--", "../old", "[b].txt"), ["old/c.txt", "src/[b].txt"]);
});

it("refuses what it cannot find, with the next step", () => {
  const project = repository({ "a.js": FLAT, ".gitignore": "*.log\n" }).commit().write({ "a.log": "" });
  for (const [args, message] of [
    [["nope"], /no commit called nope/],
    [["a.js"], /a\.js is a path.*after `--`/],
    [["HEAD", "HEAD", "HEAD"], /at most two/],
    [["HEAD..HEAD", "HEAD"], /already names both ends/],
    [["--", "typo.js"], /typo\.js is in neither version/],
    [["--", "a.log"], /git must not ignore them/],
    [["--", ".."], /is outside/],
  ])
    assertFails(project.run(["compare", ...args]), 2, message);
  const shallow = new Project();
  shallow.git("clone", "--quiet", "--depth=1", `file://${project.root}`, ".");
  assertFails(shallow.run(["compare", "HEAD~"]), 2, /shallow/);
  for (const name of ["compare", "snapshot"]) assertFails(new Project().run([name]), 2, /needs git/);
});

it("needs only the changed files of a clone that lacks some objects", () => {
  const project = repository({ "a.js": NESTED, "b.js": "lost();\n" });
  const id = project.git("rev-parse", "HEAD:b.js");
  project.write({ "a.js": FLAT, "b.js": "found();\n" }).commit();
  rmSync(project.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  const result = compare(project, ["HEAD~", "HEAD"]);
  assert.equal(verdictsIn(result, "a.js"), "sign: same, proven");
  assert.match(verdictsIn(result, "b.js"), /unknown.*missing from this clone/);
});

it("sees through the line endings that git converts", () => {
  const script = (text) => `#!/usr/bin/env node\n${text}`;
  const project = repository({ "a.js": script(NESTED), "a.txt": "1\n" });
  project.git("config", "core.autocrlf", "true");
  project.write({ "a.js": script(FLAT).replaceAll("\n", "\r\n"), "a.txt": "1\r\n" });
  const result = compare(project);
  assert.deepEqual([filesOf(result), result.status], [["a.js"], "same"]);
});

it("copes with a folder that became a link, a file that became a folder, and a conflict", () => {
  const project = repository({ "dir/a.txt": "a\n", file: "f\n", "both.txt": "1\n" });
  project.git("branch", "other");
  project.write({ "both.txt": "2\n" }).commit().git("switch", "--quiet", "other");
  project.write({ "both.txt": "3\n" }).commit().exec("git", ["merge", "main"]);
  for (const path of ["dir", "file"]) rmSync(project.path(path), { recursive: true });
  project.write({ "file/a.txt": "new\n" });
  symlinkSync("file", project.path("dir"));
  assert.deepEqual(filesOf(compare(project)), ["both.txt", "dir", "dir/a.txt", "file", "file/a.txt"]);
  assert.deepEqual(compare(project, [snapshot(project)]).changes, []);
});

it("never calls the work in a submodule or a nested repository the same", () => {
  const project = repository({});
  const library = repository({ "a.txt": "1\n" });
  project.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.root, "lib");
  assert.equal(compare(project.commit()).status, "same");
  project.write({ "lib/a.txt": "2\n" }).git("init", "--quiet", "nested");
  assert.deepEqual(filesOf(compare(project)), ["lib", "nested"]);
  assert.deepEqual(filesOf(compare(project, ["--", "lib"])), ["lib"]);
  assert.match(project.ok("snapshot").stderr, /left out the work in lib.*left out the work in nested/s);
  project.git("-C", "lib", "commit", "--quiet", "--all", "--message", "two");
  assert.match(verdictsIn(compare(project), "lib"), /unknown, it is a submodule/);
});

it("runs no hook, no diff driver, and no filter on an untracked file", () => {
  const project = repository({ ".gitattributes": "*.bin filter=mark\n*.js diff=mark\n", "a.js": NESTED });
  const mark = join(newFolder(), "ran");
  for (const key of ["filter.mark.clean", "diff.mark.textconv", "diff.external"])
    project.git("config", key, `touch ${mark}; cat`);
  project.git("config", "filter.mark.required", "true");
  writeFileSync(project.path(".git/hooks/post-index-change"), `#!/bin/sh\ntouch ${mark}\n`, { mode: 0o755 });
  project.write({ "a.js": FLAT, "new.bin": "1\n" });
  assert.deepEqual(filesOf(compare(project)), ["a.js", "new.bin"]);
  snapshot(project);
  assert.equal(existsSync(mark), false);
});
