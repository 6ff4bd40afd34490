import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { finding, repository } from "../support/project.ts";

const project = repository({ "a.js": "export const a = 1;\n" });

describe("overlapping findings", () => {
  const at = (cat, more = {}) =>
    finding({ cat, line: 5, column: 1, end_line: 5, end_column: 9, smell: cat, ...more });
  const above = { line: 4, end_line: 4 };
  const edits = [{ file: "a.js", old_string: "a", new_string: "b" }];
  const rows = [
    ["a duplicate that is a needless layer", [at("tc-12", { sev: "medium" }), at("tc-15")], ["tc-15"]],
    [
      "dead code under a comment about the future",
      [at("tc-14"), at("tc-17", { ...above, rule: "stub" })],
      ["tc-17"],
    ],
    ["a guard for the future", [at("tc-16", { sev: "high" }), at("tc-17")], ["tc-17"]],
    ["one line of narration", [at("tc-18"), at("tc-19")], ["tc-18"]],
    ["a redundant paragraph", [at("tc-18", { end_line: 7 }), at("tc-19", { end_line: 7 })], ["tc-19"]],
    ["a comment on a dense line", [at("tc-18", above), at("tc-21")], ["tc-21"]],
    [
      "a special case with a helper",
      [at("tc-12", { related: [{ file: "b.js", line: 1, cat: "tc-12" }] }), at("tc-22")],
      ["tc-12"],
    ],
    ["a special case without one", [at("tc-12"), at("tc-22")], ["tc-22"]],
    ["otherwise the more severe", [at("tc-04"), at("tc-12", { sev: "medium" })], ["tc-12"]],
    [
      "dead code with a fix, kept for the future",
      [at("tc-14", { edits, rule: "unused-local" }), at("tc-17")],
      ["tc-17"],
    ],
    ["a fix is never lost", [at("tc-23", { edits }), at("tc-04", { sev: "high" })], ["tc-23"]],
    [
      "a copy that is cited at its name, and deleted whole",
      [at("tc-12", { column: 10, end_line: 9 }), at("tc-14", { edits, end_line: 9 })],
      ["tc-14"],
    ],
    ["a copy that is about to be deleted", [at("tc-12", { end_line: 9 }), at("tc-14", { edits })], ["tc-14"]],
    ["two fixes stay apart", [at("tc-14", { edits }), at("tc-23", { edits })], ["tc-14", "tc-23"]],
    ["two things on one line", [at("tc-09"), at("tc-11", { column: 4 })], ["tc-09", "tc-11"]],
    ["records without an extent", [finding({ cat: "tc-12" }), finding({ cat: "tc-15" })], ["tc-12", "tc-15"]],
  ];
  const records = rows.flatMap(([name, given]) => given.map((one) => ({ ...one, file: name })));
  const kept = project.stage(["dedup"], records);

  for (const [name, given, expected] of rows) {
    it(name, () => {
      const own = kept.filter(({ file }) => file === name);
      assert.deepEqual(
        own.map(({ cat }) => cat),
        expected,
      );
      const named = own.flatMap(({ cat, related = [] }) => [cat, ...related.map((other) => other.cat)]);
      assert.deepEqual(new Set(named), new Set(given.map(({ cat }) => cat)));
    });
  }

  it("keep a fix and its rule under another category", () => {
    const found = kept.find(({ file }) => file.startsWith("dead code with a fix"));
    assert.deepEqual([found.rule, found.edits], ["unused-local", edits]);
  });

  it("name a function once", () => {
    const given = ["`run` has 90 lines", "`run` takes 9 parameters"].map((smell) => at("tc-04", { smell }));
    assert.equal(project.stage(["dedup"], given)[0].smell, "`run` has 90 lines; it takes 9 parameters");
  });

  it("come out the same in any order, and a second time", () => {
    assert.deepEqual(project.stage(["dedup"], records.toReversed()), kept);
    assert.deepEqual(project.stage(["dedup"], kept), kept);
  });
});
