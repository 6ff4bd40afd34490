import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertFails, edit, finding, fromJsonl, repository, succeeded, toJsonl } from "../support/project.ts";

const project = repository({ "a.js": "export const a = 1;\nexport const b = 2;\n" });
const line = JSON.stringify(finding());

describe("reading records", () => {
  it("takes a BOM, CRLF, blank lines and no final newline", () => {
    const { stdout } = succeeded(
      project.run(["validate-records"], { input: `\ufeff${line}\r\n\r\n  \n${line}` }),
    );
    assert.equal(stdout, `${line}\n${line}\n`);
  });

  it("names each bad line and its field, and passes on the good ones", () => {
    const input = [
      line,
      "{broken",
      JSON.stringify(finding({ line: 0 })),
      JSON.stringify(finding({ falsifiable: true })),
      "[]",
    ];
    const result = project.run(["validate-records"], { input: input.join("\n") });
    assertFails(
      result,
      1,
      /stdin line 2: not one JSON value.*\n.*line 3: line: .*\n.*line 4: grep: .*\n.*line 5: .*expected object/,
    );
    assert.equal(result.stdout, `${line}\n`);
  });

  it("checks file records with --kind file", () => {
    assertFails(
      project.run(["validate-records", "--kind", "file"], { input: '{"path":"a","kind":"doc"}' }),
      1,
      /line 1: kind/,
    );
  });

  it("says how to mend records that span lines, and files that stand where findings belong", () => {
    assertFails(
      project.run(["dedup"], { input: JSON.stringify(finding(), null, 2) }),
      1,
      /as `jq -c` does\.\n$/,
    );
    const input = '{"path":"a.js","kind":"app"}';
    assertFails(project.run(["render"], { input }), 1, /These are files, not findings: .*review-wave/);
    assertFails(project.run(["review-wave"], { input: '{"path":"a.js"}' }), 1, /Correct the input/);
  });

  it("writes nothing when any line is bad", () => {
    const input = `${toJsonl([edit("a.js", "const a = 1", "const a =  1")])}nonsense\n`;
    assertFails(project.run(["apply"], { input }), 1, /line 2/);
    assert.equal(project.git("status", "--porcelain"), "");
  });

  it("refuses a line over 32 MB, and text that is not UTF-8", () => {
    assertFails(
      project.run(["dedup"], { input: `${"x".repeat(33 * 1024 * 1024)}\n` }),
      1,
      /line 1: longer than 32 MB/,
    );
    assertFails(project.run(["dedup"], { input: Buffer.from(line, "utf16le") }), 1, /line 1: not UTF-8/);
  });

  it("says so when a named file is missing", () => {
    assertFails(project.run(["dedup", "missing.jsonl"]), 2, /missing\.jsonl: no such file/);
  });

  for (const stage of ["validate-records", "dedup", "classify", "verify", "challenge", "apply"]) {
    it(`${stage} takes the ten fields, and passes unknown ones through`, () => {
      const [record] = project.stage([stage], [finding({ mine: { deep: [1] } })]);
      assert.deepEqual(record.mine, { deep: [1] });
      assert.equal(record.smell, "smell");
    });
  }
});

describe("dedup", () => {
  const builtIn = finding({
    source: "builtin",
    smell: "first",
    edits: [{ file: "a.js", old_string: "a", new_string: "c", offset: 13 }],
  });
  const records = [
    finding({ file: "b.js" }),
    finding({ line: 10 }),
    finding({ line: 2, cat: "tc-05" }),
    finding({ sev: "high", smell: "severe" }),
    builtIn,
    finding({
      source: "builtin",
      smell: "apart",
      edits: [{ file: "a.js", old_string: "z", new_string: "3", offset: 17 }],
    }),
    finding({
      source: "model",
      smell: "foreign",
      edits: [{ file: "a.js", old_string: "b", new_string: "d", offset: 33 }],
    }),
  ];

  it("keeps one for each category, file and line, sorted, and lists the drops", () => {
    const { stdout, stderr } = succeeded(project.run(["dedup"], { input: toJsonl(records) }));
    const kept = fromJsonl(stdout);
    assert.deepEqual(
      kept.map(({ file, line }) => `${file}:${line}`),
      ["a.js:1", "a.js:2", "a.js:10", "b.js:1"],
    );
    assert.equal(stderr, "tc-23 @ a.js:1 DROPPED_DUP_OF tc-23 @ a.js:1\n".repeat(3));
    assert.equal(kept[0].source, "builtin");
    assert.equal(kept[0].smell, "apart; first; severe; foreign");
    assert.deepEqual(
      kept[0].edits.map(({ offset }) => offset),
      [17, 13],
    );
  });

  it("prefers the more severe, and leaves out an edit that overlaps", () => {
    const [kept] = project.stage(
      ["dedup"],
      [edit("a.js", "const a", "let a"), { ...edit("a.js", "a = 1", "a = 2"), sev: "high" }],
    );
    assert.deepEqual([kept.sev, kept.edits.map(({ old_string }) => old_string)], ["high", ["a = 1"]]);
  });

  it("gives the same output for any order", () => {
    assert.deepEqual(project.stage(["dedup"], records.toReversed()), project.stage(["dedup"], records));
  });
});

describe("classify", () => {
  const rows = [
    [{ cat: "tc-05", sev: "low" }, "high"],
    [{ cat: "tc-18", sev: "high" }, "low"],
    [{ cat: "tc-04", facts: { value: 81, threshold: 80 } }, "low"],
    [{ cat: "tc-04", facts: { value: 150, threshold: 80 } }, "medium"],
    [{ cat: "tc-04", facts: { value: 300, threshold: 80 } }, "high"],
    [{ cat: "tc-03", facts: { value: 30, threshold: 4 } }, "medium"],
    [{ cat: "tc-09", facts: { exported: true } }, "medium"],
    [{ cat: "tc-08", facts: { concurrent: true } }, "high"],
    [{ cat: "tc-05", facts: { sensitive: true } }, "high"],
    [{ cat: "tc-24", sev: "high" }, "high"],
    [{ cat: "tc-14", rule: "constructor" }, "medium"],
  ];

  it("follows the rubric", () => {
    const classified = project.stage(
      ["classify"],
      rows.map(([fields]) => finding(fields)),
    );
    assert.deepEqual(
      classified.map(({ sev }) => sev),
      rows.map(([, sev]) => sev),
    );
  });
});

describe("challenge", () => {
  it("keeps what is still there, follows what moved and drops what is gone", () => {
    const cited = (grep, more) => finding({ falsifiable: true, grep, ...more });
    const input = toJsonl([
      cited("const a"),
      cited("const b"),
      cited("const z"),
      cited("x", { file: "gone.js" }),
      finding({ line: 9 }),
    ]);
    const { stdout, stderr } = succeeded(project.run(["challenge"], { input }));
    assert.deepEqual(
      fromJsonl(stdout).map(({ verdict, line }) => [verdict, line]),
      [
        ["KEEP", 1],
        ["REVISE", 2],
      ],
    );
    assert.equal(stderr.match(/ DROP: /g).length, 3);
    assert.match(stderr, /challenge: PASS_WITH_CORRECTIONS\n$/);
  });
});
