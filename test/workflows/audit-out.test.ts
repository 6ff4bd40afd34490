import assert from "node:assert/strict";
import { it } from "node:test";
import { assertFails, repository } from "../support/project.ts";
import { messyJs } from "../support/samples.ts";

it("keeps what --out replaces, and says so, unless that is an earlier report", () => {
  const project = repository({ "a.js": messyJs("a"), "A.vue": "<template />\n", "NOTES.md": "committed\n" });
  project.write({ "NOTES.md": "the only copy\n" });
  const { stderr } = project.ok("audit", "--out", "NOTES.md");
  const [, backup] = /replaces NOTES\.md, which is not an earlier report\. What it held is in (.*)\.\n/.exec(
    stderr,
  );
  assert.equal(project.read(backup), "the only copy\n");
  assert.match(project.read("NOTES.md"), /^# Tidy-up plan/);
  assert.equal(project.ok("audit", "--format", "sarif", "--out", "NOTES.md").stderr, "");
  assertFails(project.run(["audit", "--out", "A.vue"]), 2, /would overwrite the source file/);
});
