import assert from "node:assert/strict";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { describe, it } from "node:test";
import {
  assertFails,
  emptyRepository,
  fromJsonl,
  Project,
  repository,
  succeeded,
} from "../support/project.ts";
import { manyMessy, messyJs } from "../support/samples.ts";

const list = (project, ...args) => fromJsonl(project.ok("enumerate", ...args).stdout);
const paths = (project, ...args) => list(project, ...args).map(({ path }) => path);
const changed = (project, ...args) =>
  Object.fromEntries(list(project, ...args).map((file) => [file.path, file.changed]));
const each = (names, text = "x\n") => Object.fromEntries(names.map((name) => [name, text]));

describe("which files", () => {
  const never = [
    "dist/a.js",
    "a/node_modules/b/c.js",
    "vendor/a.py",
    "package-lock.json",
    "yarn.lock",
    "test/fixtures/a.js",
    "made.js",
    "ignored.js",
  ];
  const project = repository({
    ...each([
      "src/a.ts",
      "src/a.test.ts",
      "tests/b.py",
      "main.go",
      "types.d.ts",
      "README.md",
      ".hidden/a.js",
      "db/migrations/1.py",
      ...never,
    ]),
    ".gitignore": "ignored.js\n",
    ".gitattributes": "made.js linguist-generated\n",
    "image.png": "\0",
    "deleted.js": "x\n",
  });
  rmSync(project.path("deleted.js"));
  symlinkSync("src/a.ts", project.path("link.ts"));
  project.write({ "untracked.py": "x\n", "nested/a.js": "x\n" }).git("init", "--quiet", "nested");

  it("lists the source that people maintain, with its kind and language", () => {
    assert.deepEqual(list(project), [
      { path: "main.go", kind: "app", language: "go" },
      { path: "src/a.test.ts", kind: "test", language: "typescript" },
      { path: "src/a.ts", kind: "app", language: "typescript" },
      { path: "tests/b.py", kind: "test", language: "python" },
      { path: "untracked.py", kind: "app", language: "python" },
    ]);
  });

  it("adds every other text file with --all", () => {
    const more = paths(project, "--all").filter((path) => !paths(project).includes(path));
    assert.deepEqual(more, [
      ".gitattributes",
      ".gitignore",
      ".hidden/a.js",
      "README.md",
      "db/migrations/1.py",
      "types.d.ts",
    ]);
  });

  it("takes paths from where it starts, and prints them from the root", () => {
    const { stdout } = succeeded(project.run(["enumerate", "a.ts", "../.hidden"], { cwd: "src" }));
    assert.deepEqual(
      fromJsonl(stdout).map(({ path }) => path),
      [".hidden/a.js", "src/a.ts"],
    );
  });

  it("says why a named path is left out, or cannot be used", () => {
    assert.match(project.ok("enumerate", "dist").stderr, /left out dist: under dist\//);
    assertFails(project.run(["enumerate", "nope"]), 2, /nope: no such file/);
    assertFails(project.run(["enumerate", ".."]), 2, /is outside/);
  });

  it("reads a path literally", () => {
    assert.deepEqual(paths(repository(each(["[id].ts", "i.ts"])), "[id].ts"), ["[id].ts"]);
  });

  it("leaves out a file in a merge conflict", () => {
    const merging = repository(each(["a.js", "b.js"]));
    merging.git("checkout", "-qb", "other");
    merging.write({ "a.js": "y\n" }).commit().git("checkout", "-q", "main");
    merging.write({ "a.js": "z\n" }).commit().exec("git", ["merge", "other"]);
    assert.deepEqual(paths(merging, "--all"), ["b.js"]);
    assert.deepEqual(paths(merging, "--changed"), []);
  });

  it("splits into shards that add up to the whole", () => {
    const many = repository(manyMessy(20));
    const shards = ["1/3", "2/3", "3/3"].map((shard) => paths(many, "--shard", shard));
    assert.ok(shards.every((shard) => shard.length > 0));
    assert.deepEqual(shards.flat().sort(), paths(many));
    assertFails(many.run(["enumerate", "--shard", "4/3"]), 2, /from 1 to N/);
  });
});

describe("diff scopes", () => {
  const project = repository(
    each(["committed.js", "staged.js", "unstaged.js", "both.js", "same.js"], "a\nb\n"),
  );
  project.git("checkout", "-qb", "feature");
  project.write({ "committed.js": "a\nb\nc\n" }).commit();
  project.write({ "staged.js": "new\na\nb\n", "both.js": "a\nstaged\nb\n" }).git("add", ".");
  project.write({
    "unstaged.js": "a\nB\n",
    "both.js": "later\na\nstaged\nb\n",
    "untracked.js": "a\nb\n",
    "same.js": "a\nb\n",
  });
  const uncommitted = {
    "both.js": [
      [1, 1],
      [3, 3],
    ],
    "staged.js": [[1, 1]],
    "unstaged.js": [[2, 2]],
  };

  it("--changed takes unstaged, staged and untracked lines", () => {
    assert.deepEqual(changed(project, "--changed"), { ...uncommitted, "untracked.js": [[1, 2]] });
  });

  it("--branch adds what the branch committed", () => {
    assert.deepEqual(changed(project, "--branch"), {
      ...uncommitted,
      "committed.js": [[3, 3]],
      "untracked.js": [[1, 2]],
    });
  });

  it("--base leaves out untracked files, and counts them", () => {
    assert.deepEqual(changed(project, "--base", "main"), { ...uncommitted, "committed.js": [[3, 3]] });
    assert.match(project.ok("enumerate", "--base", "main").stderr, /leaves out 1 untracked file/);
  });

  it("--staged takes only staged lines, where they are now", () => {
    assert.deepEqual(changed(project, "--staged"), { "both.js": [[3, 3]], "staged.js": [[1, 1]] });
  });

  it("works before the first commit", () => {
    const fresh = emptyRepository(each(["a.js", "b.js"]));
    fresh.git("add", "a.js");
    assert.deepEqual(changed(fresh, "--changed"), { "a.js": [[1, 1]], "b.js": [[1, 1]] });
    assert.deepEqual(paths(fresh, "--staged"), ["a.js"]);
  });

  it("follows a plain mv, even when only the new path is named", () => {
    const moved = repository({ "old.js": messyJs() });
    renameSync(moved.path("old.js"), moved.path("new.js"));
    moved.write({ "new.js": `${messyJs()}more();\n` });
    assert.deepEqual(changed(moved, "--changed", "new.js"), { "new.js": [[8, 8]] });
  });

  it("does not count a line as new for its line end or its indentation", () => {
    const shifted = repository({ "a.js": "a\nb\n", "b.js": "// why\nb\n" });
    shifted.write({ "a.js": "a\r\nb\r\n", "b.js": "{\n  // why\n  b\n}\n" });
    assert.deepEqual(changed(shifted, "--changed"), {
      "b.js": [
        [1, 1],
        [4, 4],
      ],
    });
  });

  it("names an unknown ref, and never reads one as a flag", () => {
    assertFails(project.run(["enumerate", "--base", "nope"]), 2, /no commit called nope/);
    assertFails(project.run(["enumerate", "--base=--output=x"]), 2, /no commit called --output=x/);
  });

  it("names fetch-depth when a shallow clone lacks the base", () => {
    const shallow = new Project();
    shallow.git("clone", "--quiet", "--depth", "1", `file://${project.root}`, ".");
    assertFails(shallow.run(["enumerate", "--base", "HEAD~1"]), 2, /fetch-depth: 0/);
  });

  it("needs git, where paths and --all do not", () => {
    const plain = new Project(each(["a.js", "node_modules/b.js"]));
    assertFails(plain.run(["enumerate", "--changed"]), 2, /needs git/);
    assert.deepEqual(paths(plain, "--all"), ["a.js"]);
  });
});
