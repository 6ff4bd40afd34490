import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Project, repository, succeeded } from "../support/project.ts";
import { ROWS } from "./across-files/rows.ts";
import { refusalOf } from "./across-files/support.ts";
import { WRONG } from "./across-files/wrong.ts";

const mainOf = (files) => Object.keys(files).find((path) => path.startsWith("main."));

const runMain = (project, main) => project.exec(main.endsWith(".py") ? "python3" : process.execPath, [main]);

const flagsFor = ({ kind, names, name, to }) =>
  kind === "move" ? ["--move", names.join(), "--to", to] : ["--rename", `${name}=${to}`];

describe("an operation across files", () => {
  for (const [name, files, operation, expected] of ROWS) {
    if (expected instanceof RegExp) {
      it(`${operation.kind} refuses ${name}`, async () =>
        assert.match(await refusalOf(files, operation), expected));
      continue;
    }
    it(`${operation.kind} ${name}`, () => {
      const [project, main] = [repository(files), mainOf(files)];
      const before = main && succeeded(runMain(project, main));
      const { stdout } = project.run(["refactor", operation.file, ...flagsFor(operation)]);
      const [, hash] = /Plan hash +(\w+)/.exec(stdout) ?? assert.fail(stdout);
      project.ok("refactor", "--approve", hash);
      assert.deepEqual(project.snapshot(), { ...files, ...expected });
      if (main) assert.deepEqual(runMain(project, main), before);
    });
  }
});

describe("each wrong edit across files changes what its program prints", () => {
  for (const [name, files, changed] of WRONG) {
    it(name, () => {
      const project = new Project(files);
      const before = succeeded(runMain(project, mainOf(files)));
      assert.notEqual(runMain(project.write(changed), mainOf(files)).stdout, before.stdout);
    });
  }
});
