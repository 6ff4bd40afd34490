import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Project, repository, succeeded } from "../support/project.ts";
import { ROWS } from "./across-files/rows.ts";
import { outcomeOf } from "./across-files/support.ts";
import { WRONG } from "./across-files/wrong.ts";

const mainOf = (files) => Object.keys(files).find((path) => path.startsWith("main."));

const runMain = (project, main) => project.exec(main.endsWith(".py") ? "python3" : process.execPath, [main]);

describe("an operation across files", () => {
  for (const [name, files, operation, expected] of ROWS) {
    if (expected instanceof RegExp)
      it(`${operation.kind} refuses ${name}`, async () =>
        assert.match(await outcomeOf(files, operation), expected));
    else
      it(`${operation.kind} ${name}`, async () =>
        assert.deepEqual(await outcomeOf(files, operation), expected));
  }
});

describe("each wrong edit across files changes what its program does", () => {
  for (const [name, files, changed] of WRONG) {
    it(name, () => {
      const project = new Project(files);
      const before = succeeded(runMain(project, mainOf(files)));
      assert.notEqual(runMain(project.write(changed), mainOf(files)).stdout, before.stdout);
    });
  }
});

describe("refactor writes an operation across files, and the program prints what it did", () => {
  for (const [name, files, { kind, file, names, to, name: old }, expected] of ROWS) {
    if (expected instanceof RegExp || !mainOf(files)) continue;
    it(`${kind} ${name}`, () => {
      const project = repository(files);
      const before = succeeded(runMain(project, mainOf(files)));
      const flags = kind === "move" ? ["--move", names.join(), "--to", to] : ["--rename", `${old}=${to}`];
      const [, hash] = /Plan hash +(\w+)/.exec(project.run(["refactor", file, ...flags]).stdout);
      project.ok("refactor", "--approve", hash);
      assert.deepEqual(project.snapshot(), { ...files, ...expected });
      assert.deepEqual(runMain(project, mainOf(files)), before);
    });
  }
});
