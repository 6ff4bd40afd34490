import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { gradeTable } from "../support/grade-table.ts";
import { edit, repository } from "../support/project.ts";

const inFunction = (comment) => `export function f(rows) {\n  ${comment}\n  return rows.toSorted();\n}\n`;
const documented = (...lines) =>
  `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\nexport function f(rows) {\n  return rows[0];\n}\n`;
const deleting = (comment) => [comment, inFunction(comment), inFunction("")];
const page = (child) => `export const Page = () => (\n  <main>\n    ${child}\n    <Chart />\n  </main>\n);\n`;
const python = (body) => `def f(rows):\n${body}\n    return rows[0]\n`;

const inGo = (comment) => `package a\n\nfunc f() {\n${comment}\tsave(user)\n}\n`;

const branching = (first, second, rest) =>
  `export function f(a, g) {\n  ${first}\n  g(1);\n\n  ${second}\n  ${rest}\n}\n`;
const [NESTED, MERGED] = ["if (a > 0) { if (a < 5) g(2); }", "if (a > 0 && a < 5) g(2);"];
const REASON = "Callers page through it, so the order is fixed.";

/** `[name, before, after, {file, cat}]`, under the grade that the edit gets or the words that hold it. */
const ROWS = {
  inert: [
    ...[
      "// Put the records in order for display",
      "// Skip the header unless it is wanted",
      "// Order by date (newest first)",
      "// Keep the entries that are visible",
      "// Step 2: arrange the\n  // entries for the table",
      "/* Arrange the entries */",
      "// if (!rows) throw new Error('must not be empty');",
    ].map(deleting),
    ["a trailing comment", "export const a = 1; // the first\n", "export const a = 1;\n"],
    ["rewording", inFunction("// Arrange the old entries"), inFunction("// Arrange the entries")],
    ["narration beside a reason", inFunction(`// Arrange them. ${REASON}`), inFunction(`// ${REASON}`)],
    [
      "a reason that is wrapped anew",
      inFunction(`// ${REASON}`),
      inFunction(`// ${REASON.replace("so ", "so\n  // ")}`),
    ],
    [
      "doc tags with no types",
      documented(REASON, "@param rows - The entries", "@returns The top one"),
      documented(REASON),
      { cat: "tc-19" },
    ],
    ["JSX", page("{/* Sales by month */}"), page(""), { file: "a.jsx" }],
    ["Go", inGo("\t// Save the user\n"), inGo(""), { file: "a.go" }],
    ["Python", python("    # Pick the top entry"), python(""), { file: "a.py" }],
  ],
  proven: [
    [
      "narration of rewritten code",
      branching("", "// Tell the listener", NESTED),
      branching("", "", MERGED),
      { cat: "tc-23" },
    ],
  ],
  protected: [
    deleting("// eslint-disable-next-line no-undef"),
    ["a type", documented("@param {string[]} rows"), documented("The top one")],
  ],
  "gives a reason": [
    deleting(`// ${REASON}`),
    deleting("// Make a copy to keep the caller's array"),
    deleting("// log(rows); // off because it floods the console"),
    [
      "half of a sentence",
      inFunction("// Copy it, because\n  // sort writes"),
      inFunction("// Copy it, because"),
    ],
    ["rewording a reason", inFunction(`// ${REASON}`), inFunction(`// ${REASON.replace("fixed", "free")}`)],
    ["one of two alike", `// ${REASON}\n${inFunction(`// ${REASON}`)}`, `// ${REASON}\n${inFunction("")}`],
    ["in JSX", page(`{/* ${REASON} */}`), page(""), { file: "a.jsx" }],
    ["with its code", branching("", `// ${REASON}`, NESTED), branching("", "", MERGED), { cat: "tc-23" }],
  ],
  "gives a warning": [
    deleting("// Must match the server's order"),
    ["the rest of a note", inFunction("// NOTE: slow. Call once."), inFunction("// NOTE: slow.")],
  ],
  "gives a limit": [deleting("// At most 500 rows"), deleting("// Ages in milliseconds")],
  "gives a link": [deleting("// From https://example.com/sorting"), deleting("// Sorting (#1354)")],
  "gives a task": [deleting("// TODO: page the results"), deleting("// Plain order for now")],
  "gives a fact": [deleting("// The list is frozen in a worker")],
  "gives a tag": [["@route", documented("@route", "/rows:", "  get: list"), documented("@route", "/rows:")]],
  "gives a shape": [deleting("// (batch, heads, width)"), deleting("// Format: name, then age")],
  "gives a licence": [deleting("// Permission is hereby granted")],
  "says something": [[...deleting("// Arrange the entries"), { cat: "tc-23" }]],
  "needed where it stands": [
    ["an empty block", "try { f(); } catch {\n  // Ignore errors\n}\n", "try { f(); } catch {\n}\n"],
  ],
  "code that it leaves alone": [
    [
      "narration elsewhere",
      branching("// Tell the listener", "", NESTED),
      branching("", "", MERGED),
      { cat: "tc-23" },
    ],
  ],
};

describe("a proposer's edits to comments", () => {
  const rows = Object.entries(ROWS).flatMap(([outcome, own]) => own.map((row) => [outcome, ...row]));
  let judged = [];

  before(() => {
    const files = {};
    const edits = rows.map(([, , old, current, { file = "a.js", cat = "tc-18" } = {}], index) => {
      files[`row${index}/${file}`] = old;
      return { ...edit(`row${index}/${file}`, old, current), cat };
    });
    judged = repository(files).stage(["verify"], edits);
  });

  for (const [index, [outcome, name]] of rows.entries()) {
    it(`${outcome}: ${name}`, () => {
      const { held, evidence, reason } = judged[index];
      if (held === "evidence") assert.ok(reason.includes(outcome) && outcome.includes(" "), reason);
      else assert.equal(held ?? evidence, outcome, reason);
    });
  }
});

it("holds a change to a docstring, alone or with code that the tests run", () => {
  const text = python('    """Pick the top entry."""');
  const project = repository({
    "a.py": text,
    "test_a.py":
      "import unittest\nfrom a import f\n\nclass T(unittest.TestCase):\n    def test_f(self):\n        self.assertEqual(f([1, 2]), 1)\n",
  });
  const edits = [python(""), python("").replace("rows[0]", "rows[1 - 1]")].map((current) => ({
    ...edit("a.py", text, current),
    cat: "tc-19",
  }));
  for (const { held, reason } of project.stage(["verify", "--test", "python3 -m unittest"], edits)) {
    assert.equal(held, "evidence");
    assert.match(reason, /changes the docstring of `f`/);
  }
});

gradeTable("page.jsx", {
  inert: [
    ["narration between elements", "<a>\n  {/* Header */}\n  <Header />\n</a>;", "<a>\n  <Header />\n</a>;"],
  ],
  unproven: [
    ["an empty expression between texts", "<a>\n  one\n  {}\n  two\n</a>;", "<a>\n  one\n  two\n</a>;"],
    ["a space between elements", "<a><b /> <b /></a>;", "<a><b />\n<b /></a>;"],
  ],
});
