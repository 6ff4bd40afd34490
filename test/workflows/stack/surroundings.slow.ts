import assert from "node:assert/strict";
import { chmodSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { findProgram } from "../../support/hook.ts";
import { assertFails, ENV, newFolder, Project, repository, succeeded } from "../../support/project.ts";
import { branch } from "../../support/stack.ts";

it("writes through no link that git tracks, but through the user's own", () => {
  const outside = newFolder();
  const project = repository({ "a.js": "go();\n" });
  for (const name of ["slices.json", "meta.json", "review-stack.html"])
    symlinkSync(join(outside, name), project.path(name));
  symlinkSync(outside, project.path("out"));
  project.commit().git("switch", "--quiet", "--create", "work");
  project.write({ "b.js": "go();\n" }).commit();
  symlinkSync("slices.json", project.path("hop.json"));
  symlinkSync("kept.json", project.path("mine.json"));
  project.ok("stack", "cut", "main", "--out", "mine.json");
  assert.match(project.read("kept.json"), /b\.js/);
  for (const line of [
    "cut main",
    "cut main --out out/a.json",
    "cut main --out hop.json",
    "build main work mine.json",
    "page",
  ])
    assertFails(project.run(["stack", ...line.split(" ")]), 2, /symbolic link that git tracks/);
  assert.deepEqual(readdirSync(outside), []);
});

it("works with a git that lacks `worktree list -z`, and finds a worktree whose path has a line break", () => {
  const old = new Project({
    git: `#!/bin/sh\ncase "$*" in *"worktree list"*-z*) exit 129;; esac\nexec "${findProgram("git")}" "$@"\n`,
  });
  chmodSync(old.path("git"), 0o755);
  const env = { PATH: `${old.root}:${ENV.PATH}` };
  const project = branch({ "a.js": "go();\n" }, { "b.js": "go();\n" });
  succeeded(project.run(["stack", "run", "main"], { env }));
  const other = join(newFolder(), "two\nlines");
  project.git("worktree", "add", "--quiet", "-b", "side", other);
  project.exec("sh", ["-c", 'echo "stop();" > "$0/b.js"', other]);
  assert.match(project.run(["stack", "sweep", "work", "--json"], { env }).stdout, /two\\nlines/);
});
