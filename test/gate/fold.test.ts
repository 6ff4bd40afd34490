import assert from "node:assert/strict";
import { chmodSync, statSync } from "node:fs";
import { it } from "node:test";
import { edit, finding, repository } from "../support/project.ts";
import { MESSY, TIDY } from "../support/samples.ts";

const ANY = ["apply", "--min-evidence", "unproven"];
const outcomes = (records) => records.map(({ outcome, held }) => held ?? outcome);

it("grades each edit against what the accepted ones left", () => {
  const project = repository({ "a.mjs": "first();\nsecond();\n" });
  const records = [
    edit("a.mjs", "first();", "let x;"),
    edit("a.mjs", "second();", "let x;"),
    edit("a.mjs", "let x;", "let y;"),
  ];
  assert.deepEqual(outcomes(project.stage(ANY, records)), ["applied", "invalid", "applied"]);
  assert.equal(project.read("a.mjs"), "let y;\nsecond();\n");
});

it("reads offsets in the reviewed text, however earlier edits moved it", () => {
  const project = repository({ "a.txt": "\ufeffé😀 x x x\n" });
  const at = (offset, text) => edit("a.txt", "x", text, { offset });
  assert.deepEqual(outcomes(project.stage(ANY, [at(4, "long"), at(8, ""), at(6, "y"), at(4, "z")])), [
    "applied",
    "applied",
    "applied",
    "overlap",
  ]);
  assert.equal(project.read("a.txt"), "\ufeffé😀 long y \n");
});

it("makes all of a finding's edits or none", () => {
  const project = repository({ "a.txt": "a\n", "b.txt": "b\n" });
  const edits = [...edit("a.txt", "a", "A").edits, ...edit("b.txt", "absent", "B").edits];
  assert.deepEqual(outcomes(project.stage(ANY, [finding({ edits })])), ["stale"]);
  assert.equal(project.git("status", "--porcelain"), "");
});

it("writes an edit given in LF with the file's own line ends, and keeps its mode", () => {
  const project = repository({ "a.js": "one();\r\ntwo();\r\nthree();\n" });
  chmodSync(project.path("a.js"), 0o751);
  project.stage(
    ["apply"],
    [edit("a.js", "one();\ntwo();", "one();\n\ntwo();"), edit("a.js", "three();", "three(\n);")],
  );
  assert.equal(project.read("a.js"), "one();\r\n\r\ntwo();\r\nthree(\n);\n");
  assert.equal(statSync(project.path("a.js")).mode & 0o777, 0o751);
});

it("leaves alone a file that changed since its review", () => {
  const project = repository(MESSY);
  const found = project.findings();
  project.write({ "src/users.py": `${MESSY["src/users.py"]}\n` });
  assert.deepEqual(outcomes(project.stage(["apply"], found)), ["applied", "applied", "stale"]);
  assert.deepEqual(project.snapshot(), { ...TIDY, "src/users.py": `${MESSY["src/users.py"]}\n` });
});

it("says what would happen in a dry run, and writes nothing", () => {
  const project = repository(MESSY);
  assert.deepEqual(
    outcomes(project.stage(["apply", "--dry-run", "--min-evidence", "inert"], project.findings())),
    ["applied", "applied", "applied"],
  );
  assert.deepEqual(project.snapshot(), MESSY);
});

it("takes thousands of fixes in one file", () => {
  const body = (comment) =>
    Array.from({ length: 3000 }, (_, index) => `${comment}  await save(rows[${index}]);\n`).join("");
  const file = (comment) => `export async function run(save, rows) {\n${body(comment)}}\n`;
  const project = repository({ "a.js": file("  // Save the rows\n") });
  const results = project.stage(
    ["apply"],
    project.findings().filter(({ edits }) => edits),
  );
  assert.deepEqual([results.length, new Set(outcomes(results))], [3000, new Set(["applied"])]);
  assert.equal(project.read("a.js"), file(""));
});

it("gives many edits from outside the grades that each gets alone", () => {
  const rewrites = [
    ["xs.map((x) => x + 1)", "xs.map((one) => one + 1)"],
    ["xs.map((x) => x + 2)", "xs.map((one) => one + 2)"],
    ["xs.map((x) => x + 3)", "xs.map((x) =>  x + 3)"],
    ["xs.map((x) => x + 4)", "xs.map((one) => one + 4)"],
    ["xs.map((x) => x + 5)", "xs.map((one) => one - 5)"],
    ["xs.map((x) => x + 6)", "xs.map((one) => one + 6)"],
    ["xs.map((x) => x + 7) /* because of the header */", "xs.map((one) => one + 7)"],
    ["xs.map((x) => x + 8)", "xs.map((one) => one + 8)"],
  ];
  const project = repository({
    "a.mjs": rewrites.map(([old], n) => `export function f${n}(xs) {\n  return ${old};\n}\n`).join("\n"),
  });
  const graded = project.stage(
    ["verify"],
    rewrites.map(([old, text]) => edit("a.mjs", old, text)),
  );
  assert.deepEqual(
    graded.map(({ evidence, held }) => held ?? evidence),
    ["proven", "proven", "inert", "proven", "differs", "proven", "evidence", "proven"],
  );
});

it("proves no edit that is right only together with another", () => {
  const project = repository({
    "a.mjs": "export function f(g) {\n  const a = g();\n  g();\n  return a;\n}\n",
  });
  const halves = [edit("a.mjs", "const a", "const b"), edit("a.mjs", "return a", "return b")];
  assert.ok(project.stage(["verify"], halves).every(({ held }) => held));
});
