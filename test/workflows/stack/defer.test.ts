import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { assertFails } from "../../support/project.ts";
import { branch, stack } from "../../support/stack.ts";

const slice = (slug, ...globs) => ({ slug, title: slug, globs });

it("moves a deferred slice to the top, and lists it until it lands", () => {
  const project = branch(
    { "old.txt": "old\n" },
    { "notes.txt": "later\n", "a.js": "export const a = 1;\n", "b.js": 'export { a } from "./a.js";\n' },
  );
  const cut = [slice("notes", "notes.txt"), slice("a", "a.js"), slice("rest", "*")];
  project.write({ "slices.json": JSON.stringify(cut) });
  stack(project, "build", "main", "work", "slices.json");
  const { page } = stack(project, "page");
  const deferred = () => stack(project, "status").deferred.map(({ name, why }) => [name, why]);
  const defer = (...args) => stack(project, "defer", ...args).slices.map((built) => built.branch);

  assertFails(
    project.run(["stack", "defer", "a", "--why", "x"]),
    1,
    /rest cannot land without a, since b\.js needs a\.js/,
  );
  assertFails(project.run(["stack", "defer", "nope", "--why", "x"]), 2, /no slice nope/);
  stack(project, "sweep", "work", "--defer", "review/1-notes", "--why", "after the release");
  assert.deepEqual(deferred(), [["notes", "after the release"]]);
  assert.equal(project.git("diff", "--name-only", "review/2-rest", "review/3-notes"), "notes.txt");
  assert.match(readFileSync(page, "utf8"), /"deferred":"after the release"/);

  assert.deepEqual(defer("notes", "--undo"), ["review/1-notes", "review/2-a", "review/3-rest"]);
  assert.deepEqual(defer("a", "rest", "--why", "not ready"), [
    "review/1-notes",
    "review/2-a",
    "review/3-rest",
  ]);
  project.git("branch", "--force", "main", "review/2-a");
  assert.deepEqual(deferred(), [["rest", "not ready"]]);
});
