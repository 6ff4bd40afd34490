import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { formats } from "../../scripts/lib/stages/render.ts";
import { assertFails, edit, finding, fromJsonl, repository, succeeded, toJsonl } from "../support/project.ts";
import { messyJs } from "../support/samples.ts";
import { sarifRun } from "../support/sarif.ts";

const render = (project, format, records) =>
  succeeded(project.run(["render", "--format", format], { input: toJsonl(records) })).stdout;

const passed = (record) => ({ ...record, evidence: "proven" });

const ODD_PATH = "src/a b,c:100%#é.js";
const BOM = "\ufeff";

describe("places and messages", () => {
  const project = repository({
    [ODD_PATH]: `${BOM}f("😀é", bad);\r\n  next();\r\n`,
    "latin.js": Buffer.from('f("é", bad);\n', "latin1"),
    "long.js": "step();\n".repeat(40),
  });
  const cite = (file, line, grep, more) => finding({ file, line, falsifiable: true, grep, ...more });
  const records = [
    cite(ODD_PATH, 1, "bad", {
      column: 10,
      end_column: 13,
      id: "abc",
      rule: "x,y",
      smell: "100% {0} [a](b)\r\n::error::no\u001b[2J",
      related: [1, 1].map((line) => ({ file: "long.js", line, cat: "tc-12" })),
    }),
    cite(ODD_PATH, 2, "next", { sev: "medium" }),
    cite("latin.js", 1, "bad", { column: 8, end_line: 99, end_column: 99 }),
    cite("long.js", 2, "step", { sev: "high", end_line: 4 }),
    cite("long.js", 5, "step", { sev: "high", end_line: 40 }),
    cite("long.js", 1, "changed since", { column: 3, end_column: 5 }),
    finding({ file: "./gone.js", line: 7, smell: "", suggested: "" }),
    finding({ file: "./gone.js", line: 9, smell: "", suggested: "" }),
  ];

  it("are escaped for GitHub, worst first", () => {
    const file = "file=src/a b%2Cc%3A100%25#é.js";
    const [title, said] = ["title=Tidyline (tc-23)", "smell%0Asuggested"];
    assert.deepEqual(render(project, "github", records).split("\n"), [
      `::error file=long.js,line=5,${title}::long.js:5: ${said}`,
      `::error file=long.js,line=2,endLine=4,${title}::long.js:2: ${said}`,
      `::warning ${file},line=2,endLine=2,col=3,endColumn=10,${title}::src/a b,c:100%25#é.js:2: ${said}`,
      `::notice file=latin.js,line=1,endLine=1,col=8,endColumn=13,${title}::latin.js:1: ${said}`,
      `::notice ${file},line=1,endLine=1,col=10,endColumn=13,title=Tidyline (x%2Cy)::src/a b,c:100%25#é.js:1: 100%25 {0} [a](b)%0A::error::no\\u{1b}[2J%0Asuggested`,
      `::notice file=long.js,line=1,${title}::long.js:1: ${said}`,
      `::notice file=gone.js,line=7,${title}::./gone.js:7: tc-23`,
      `::notice file=gone.js,line=9,${title}::./gone.js:9: tc-23`,
      "",
    ]);
  });

  it("are valid SARIF, with all that GitHub requires", () => {
    const text = render(project, "sarif", records);
    const { results, tool } = sarifRun(text);
    const places = results.map(({ locations }) => locations[0].physicalLocation);
    assert.equal(places[0].artifactLocation.uri, "src/a%20b%2Cc%3A100%25%23%C3%A9.js");
    assert.deepEqual(
      places.map(({ region }) => Object.values(region).join()),
      ["1,10,1,13", "2,3,2,10", "1,8,1,13", "2,1,4,8", "5,1,40,8", "1", "7", "9"],
    );
    assert.deepEqual(
      results.slice(0, 4).map(({ level }) => level),
      ["note", "warning", "note", "error"],
    );
    assert.match(results[0].message.text, /^100% \{\{0\}\} \\\[a\\\]\(b\)\n/);
    assert.equal(results[0].relatedLocations.length, 2);
    assert.ok(
      results.every(
        ({ ruleId, message }) => message.text && tool.driver.rules.some(({ id }) => id === ruleId),
      ),
    );
    for (const { id, shortDescription, fullDescription, help } of tool.driver.rules)
      assert.ok(
        help.text && [shortDescription, fullDescription].every(({ text }) => /^.{1,1024}$/.test(text)),
        id,
      );
    assert.throws(() => sarifRun(text.replace('"level":"error"', '"level":"high"')), /enum/);
  });

  it("count bytes for reviewdog", () => {
    const diagnostics = fromJsonl(render(project, "rdjsonl", records));
    assert.deepEqual(diagnostics[1], {
      message: "smell\nsuggested",
      original_output: `${ODD_PATH}:2: smell (tc-23)`,
      location: { path: ODD_PATH, range: { start: { line: 2, column: 3 }, end: { line: 2, column: 10 } } },
      severity: "WARNING",
      source: { name: "tidyline" },
      code: { value: "tc-23" },
    });
    const columns = diagnostics.map(({ location: { range } }) => [range.start.column, range.end?.column]);
    assert.deepEqual(
      [columns[0], columns[2], columns[5]],
      [
        [16, 19],
        [8, 13],
        [undefined, undefined],
      ],
    );
  });

  it("have fingerprints for GitLab that are unique, and stay when lines move", () => {
    const issues = JSON.parse(render(project, "gitlab", records));
    assert.deepEqual(
      issues.slice(0, 4).map(({ severity }) => severity),
      ["minor", "major", "minor", "critical"],
    );
    const { fingerprint, ...last } = issues.at(-1);
    assert.deepEqual(last, {
      description: "tc-23",
      check_name: "tc-23",
      severity: "minor",
      location: { path: "gone.js", lines: { begin: 9 } },
    });
    const prints = (list) => list.map((issue) => issue.fingerprint);
    assert.equal(new Set(prints(issues)).size, records.length);
    const moved = records.map((record) => ({ ...record, line: record.line + 1 }));
    assert.deepEqual(prints(JSON.parse(render(project, "gitlab", moved))), prints(issues));
  });

  it("are an empty report when there are no findings", () => {
    assert.deepEqual(
      ["github", "rdjsonl", "gitlab"].map((format) => render(project, format, [])),
      ["", "", "[]\n"],
    );
    assert.deepEqual(sarifRun(render(project, "sarif", [])).results, []);
  });
});

describe("fixes", () => {
  /** The text before, its edits as [old, new], and the text after. */
  const ROWS = [
    ["a\n😀 b c\nd\n", [["b", "é"]], "a\n😀 é c\nd\n"],
    ["a\nb\nc\n", [["b\n", ""]], "a\nc\n"],
    ["a\nb\n", [["b\n", ""]], "a\n"],
    ["a\nb\nc\n", [["b", ""]], "a\n\nc\n"],
    ["a\nb\n", [["b", ""]], "a\n\n"],
    ["a\nb\nc\n", [["a\n", "a "]], "a b\nc\n"],
    [
      "a\nb\nc\nd",
      [
        ["d", "y"],
        ["a", "x"],
      ],
      "x\nb\nc\ny",
    ],
    [`${BOM}a\r\nb\r\n`, [["a\r\n", ""]], `${BOM}b\r\n`],
    ["a\r\nb\r\nc\r\n", [["b", "x\ny"]], "a\r\nx\r\ny\r\nc\r\n"],
  ];
  const files = Object.fromEntries(ROWS.map(([before], index) => [`${index}.txt`, before]));
  const project = repository({ ...files, "a.txt": "a\n", "b.txt": "b\n" });
  const together = (...records) => ({ ...records[0], edits: records.flatMap(({ edits }) => edits) });
  const records = ROWS.map(([, edits], index) =>
    passed(together(...edits.map((pair) => edit(`${index}.txt`, ...pair)))),
  );
  const expected = ROWS.map(([, , after]) => after);

  it("in SARIF make the same edits when read back", () => {
    const copy = repository(files).write({ "in.sarif": render(project, "sarif", records) });
    succeeded(copy.shell("tidyline import in.sarif | tidyline apply --min-evidence unproven"));
    assert.deepEqual(
      Object.keys(files).map((name) => copy.read(name)),
      expected,
    );
  });

  it("for reviewdog are one suggestion of whole lines", () => {
    const accepted = fromJsonl(render(project, "rdjsonl", records)).map(({ location, suggestions }) => {
      assert.equal(suggestions.length, 1);
      const [{ range, text }] = suggestions;
      const lines = files[location.path].split(/(?<=\n)/);
      const [lineBreak] = /\r?\n$|$/.exec(lines[range.end.line - 1]);
      return lines
        .toSpliced(range.start.line - 1, range.end.line - range.start.line + 1, text && text + lineBreak)
        .join("");
    });
    assert.deepEqual(accepted, expected);
  });

  it("are withheld unless the gate passed them and they can be said whole", () => {
    const change = edit("a.txt", "a", "x");
    const doubtful = [
      change,
      { ...change, evidence: "unproven", held: "evidence" },
      { ...passed(change), outcome: "applied" },
      passed(edit("a.txt", "a", "x", { file_hash: "of another version" })),
      passed(together(change, edit("new.txt", null, "new\n"))),
      passed(edit("a.txt", "a\n", null)),
      passed(together(change, edit("b.txt", "b", "y"))),
    ];
    assert.doesNotMatch(render(project, "rdjsonl", doubtful), /"suggestions"/);
    assert.deepEqual(
      sarifRun(render(project, "sarif", doubtful)).results.map(
        ({ fixes }) => fixes?.[0].artifactChanges.length ?? 0,
      ),
      [0, 0, 0, 0, 0, 0, 2],
    );
  });
});

it("gives the same reports through audit and clean, and still fails as asked", () => {
  const project = repository({ "a.js": messyJs(), "broken.js": "function (" });
  const audited = project.run(["audit", "--format", "sarif", "--fail-on", "low"]);
  assertFails(audited, 1, /at or above low/);
  const { results, invocations } = sarifRun(audited.stdout);
  assert.ok(results.length > 0 && results.every(({ fixes }) => fixes));
  assert.match(JSON.stringify(invocations[0].toolExecutionNotifications), /Not reviewed.*broken\.js/);

  const checked = project.run(["clean", "--all", "--check", "--format", "sarif"]);
  assert.equal(checked.code, 1);
  assert.deepEqual(sarifRun(checked.stdout).results, results);

  assert.match(project.ok("audit", "--format", "html", "--out", "r.html").stdout, /^Report: r\.html$/m);
  assert.match(project.read("r.html"), /^<!doctype html>/);
  const cleaned = fromJsonl(project.ok("clean", "--all", "--format", "rdjsonl").stdout);
  assert.deepEqual(
    cleaned.map(({ message, suggestions }) => [/^Fixed /m.test(message), suggestions]),
    results.map(() => [true, undefined]),
  );
});

it("does not take a name in its own saved output for a use of it", () => {
  const project = repository({
    "a.js":
      "function spare() {\n  return 1;\n}\nfunction pick(first, unread) {\n  return first;\n}\nexport const b = pick(1, 2);\n",
    "a.py": "def _idle():\n    return 1\n\n\nprint(2)\n",
  });
  const found = project.findings();
  assert.equal(found.filter(({ rule, edits }) => rule === "unused-function" && edits).length, 2);
  assert.ok(found.some(({ rule }) => rule === "unread-parameter"));
  for (const format of formats.filter((name) => name !== "diff"))
    project.write({ [`saved-${format}`]: render(project, format, found) });
  assert.deepEqual(project.write({ "saved.jsonl": toJsonl(found) }).findings(), found);
  assert.notDeepEqual(project.write({ "jobs.json": '{"run": ["spare", "_idle"]}' }).findings(), found);
});
