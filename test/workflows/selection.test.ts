import assert from "node:assert/strict";
import { it } from "node:test";
import { isOnlyForAudit, selectionFrom } from "../../scripts/lib/cli/selection-flags.ts";
import { similarity } from "../rules/support/clones.ts";
import { cleanIn } from "../support/in-process.ts";
import { assertFails, repository } from "../support/project.ts";
import { scripted } from "../support/reviewer.ts";
import { messyJs, STUBBED, tidied } from "../support/samples.ts";

const FLOW = "export function stop(job) {\n  job.stop();\n  return;\n}\n";

for (const [selection, rules] of [
  [{ only: ["comments"] }, ["narration-comment"]],
  [{ only: ["control-flow"] }, ["trailing-return"]],
  [{ only: ["tc-23", "speculative-feature"] }, ["stub", "trailing-return"]],
  [{ skip: ["narration-comment", "stub"] }, ["trailing-return"]],
  [{ only: ["comments", "stub"], skip: ["narration"] }, ["stub"]],
]) {
  it(`edits and notes only what ${JSON.stringify(selection)} selects`, async () => {
    const project = repository({ "a.js": messyJs() + FLOW + STUBBED });
    const { edits, notes } = await cleanIn(project, "dry-run", await selectionFrom(selection));
    assert.deepEqual([...new Set([...edits, ...notes].map(({ rule }) => rule))].sort(), rules);
  });
}

for (const [typed, meant] of [
  ["naration", "narration"],
  ["comment", "comments"],
  ["Dead_Code", "dead-code"],
  ["unused-imports", "unused-import"],
  ["no-else-return", "needless-else"],
]) {
  it(`suggests ${meant} for ${typed}`, () =>
    assert.rejects(selectionFrom({ skip: [typed] }), new RegExp(`Did you mean ${meant}\\?`)));
}

it("refuses a name that is like no other, and a selection of nothing", async () => {
  await assert.rejects(selectionFrom({ only: ["zzz"] }), /called zzz\. `tidyline explain`/);
  await assert.rejects(selectionFrom({ only: ["stub"], skip: ["tc-17"] }), /leaves nothing/);
});

it("points to audit when --only names nothing that clean reports", async () => {
  assert.match(repository().ok("clean", "--only", "long-function").stderr, /Use `tidyline audit` for those/);
  for (const only of [undefined, ["stub"], ["long-function", "comments"]])
    assert.equal(await isOnlyForAudit({ only }), false);
});

it("suggests the nearest rule in explain", () =>
  assertFails(repository().run(["explain", "narration-coment"]), 2, /Did you mean narration-comment\?/));

it("drops what a model proposes outside the selection, and tells it so", () => {
  const project = repository({ "a.js": messyJs() + FLOW });
  const reviewer = scripted(() => ({
    mechanical_edits: [
      { file: "a.js", old_string: "  return;\n", new_string: "", rationale: "", cat: "tc-23" },
    ],
    structural_notes: [{ file: "a.js", description: "Split it", cat: "tc-22" }],
  }));
  const { stdout } = project.ok("clean", "--all", "--only=comments", ...reviewer.flags);
  assert.equal(project.read("a.js"), tidied(messyJs()) + FLOW);
  assert.doesNotMatch(stdout, /Split it/);
  assert.match(reviewer.calls()[0].prompt, /only these: tc-13, tc-18, tc-19\./);
});

it("puts the most important note first, and notes several copies of one function once", async () => {
  const copies = Object.fromEntries([..."wxyz"].map((name) => [`${name}.js`, similarity(name)]));
  const project = repository().write({ "a.js": STUBBED, ...copies });
  const { notes } = await cleanIn(project, "dry-run", { scope: { kind: "changed" } });
  assert.deepEqual(
    notes.map(({ rule }) => rule),
    ["duplicate-function", "stub"],
  );
  assert.match(notes[0].smell, /^`w` repeats `x` in x\.js:1; it is also at y\.js:1 and z\.js:1$/);
});
