import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFails, fromJsonl, repository, succeeded } from "../support/project.ts";

const WIDE = '\ufefffirst = 1\r\nname = "😀é"; total = old\r\n';
const project = repository({ "src/a b.py": WIDE, "plain.py": "total = old\n", "n.ipynb": "{}\n" });

const imported = (report, options = {}, args = []) => {
  const { stdout, stderr } = succeeded(
    project.run(["import", ...args], { input: JSON.stringify(report), ...options }),
  );
  return { findings: fromJsonl(stdout), stderr };
};

const result = (region, { uri = "src/a%20b.py", uriBaseId, text = "new", ...more } = {}) => ({
  ruleId: "X1",
  message: { text: "old is old" },
  locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId }, region } }],
  fixes: [
    {
      artifactChanges: [
        {
          artifactLocation: { uri, uriBaseId },
          replacements: [{ deletedRegion: region, insertedContent: { text } }],
        },
      ],
    },
  ],
  ...more,
});

const sarif = (results, { name = "tool", rules, ...run } = {}) => ({
  version: "2.1.0",
  runs: [{ tool: { driver: { name, rules } }, results, ...run }],
});

const columns = (startColumn, startLine = 2) => ({ startLine, startColumn, endColumn: startColumn + 3 });

describe("import of SARIF", () => {
  for (const [unit, run, region] of [
    ["code points", { columnKind: "unicodeCodePoints" }, columns(22)],
    ["UTF-16 units", { columnKind: "utf16CodeUnits" }, columns(23)],
    ["Ruff's unstated code points", { name: "ruff" }, columns(22)],
    ["ESLint's unstated UTF-16 units", { name: "ESLint" }, columns(23)],
    ["character offsets", { columnKind: "unicodeCodePoints" }, { charOffset: 32, charLength: 3 }],
    ["byte offsets", {}, { charOffset: -1, byteOffset: 39, byteLength: 3 }],
  ]) {
    it(`reads ${unit}`, () => {
      const [{ edits, line, column, end_column }] = imported(sarif([result(region)], run)).findings;
      assert.deepEqual([edits[0].old_string, edits[0].offset], ["old", 33]);
      assert.deepEqual([line, column, end_column], [2, 23, 26]);
    });
  }

  it("places an unknown tool's fix only where every unit agrees", () => {
    const { findings, stderr } = imported(
      sarif([result(columns(22)), result(columns(9, 1), { uri: "plain.py" })]),
    );
    assert.deepEqual(
      findings.map(({ edits }) => edits?.[0].old_string),
      [undefined, "old"],
    );
    assert.match(stderr, /left out fixes that cannot be placed with certainty: src\/a b\.py:2/);
  });

  for (const [what, region, uri] of [
    ["past the line", columns(90)],
    ["past the file", columns(1, 9)],
    ["that runs backwards", { startLine: 1, startColumn: 5, endColumn: 2 }],
    ["inside a character", { byteOffset: 23, byteLength: 1 }],
    ["in a notebook", { startLine: 1, startColumn: 1, endColumn: 2 }, "n.ipynb"],
    ["in a file that is gone", columns(1, 1), "gone.py"],
  ]) {
    it(`keeps the finding and drops a fix ${what}`, () => {
      const { findings } = imported(sarif([result(region, { uri })], { name: "ruff" }));
      assert.deepEqual(
        findings.map(({ smell, edits }) => [smell, edits]),
        [["old is old", undefined]],
      );
    });
  }

  it("finds a file by its URL, its base or the current folder", () => {
    const rootUrl = pathToFileURL(project.root).href;
    const originalUriBaseIds = {
      SRC: { uri: "src", uriBaseId: "ROOT" },
      ROOT: { uri: rootUrl, uriBaseId: "SRC" },
    };
    const places = [
      { uri: `${rootUrl}/src/a%20b.py` },
      { uri: "a%20b.py", uriBaseId: "SRC" },
      { uri: "a b.py" },
      {},
    ];
    const results = places.map((place) => result(columns(1), place));
    const { findings } = imported(sarif(results, { originalUriBaseIds }), { cwd: "src" });
    assert.deepEqual(
      findings.map(({ file }) => file),
      places.map(() => "src/a b.py"),
    );
  });

  it("says which results it leaves out, and is silent on suppressed and passed ones", () => {
    const { findings, stderr } = imported(
      sarif([
        result(columns(1), { uri: "../other.py" }),
        result(columns(1), { uri: "https://example.test/a.py" }),
        { ruleId: "X2", message: { text: "about the project" } },
        result(columns(1), { suppressions: [{ kind: "inSource" }] }),
        result(columns(1), { kind: "pass" }),
      ]),
    );
    assert.deepEqual(findings, []);
    assert.match(stderr, /outside the project: \.\.\/other\.py.*example\.test.*\n.*name no file: X2\n$/);
  });

  it("takes the level and the message from the rule, and classify keeps the level", () => {
    const rules = [
      { id: "X1", defaultConfiguration: { level: "note" }, messageStrings: { m: { text: "{0} is old" } } },
    ];
    const results = [
      result(columns(1), { message: { id: "m", arguments: ["$&"] } }),
      result(columns(2), { level: "error" }),
    ];
    const classified = project.stage(["classify"], imported(sarif(results, { rules })).findings);
    assert.deepEqual(
      classified.map(({ cat, sev, smell, rule, source }) => [cat, sev, smell, rule, source]),
      [
        ["tc-24", "low", "$& is old", "X1", "tool"],
        ["tc-24", "high", "old is old", "X1", "tool"],
      ],
    );
  });

  it("makes a fix that two results share once, and keeps the bytes around it", () => {
    const own = repository({ "src/a b.py": WIDE });
    const insertion = result({ startLine: 2, startColumn: 1, endColumn: 1 }, { text: "# Note\n" });
    succeeded(
      own.shell("tidyline import | tidyline apply", { input: JSON.stringify(sarif([insertion, insertion])) }),
    );
    assert.equal(own.read("src/a b.py"), WIDE.replace("name", "# Note\r\nname"));
  });

  it("leaves out a dismissed finding", () => {
    const own = repository({ "src/a b.py": WIDE });
    const options = { input: JSON.stringify(sarif([result(columns(1))])) };
    const [{ id }] = fromJsonl(own.run(["import"], options).stdout);
    own.ok("dismiss", id, "--why", "it is meant");
    assert.equal(succeeded(own.run(["import"], options)).stdout, "");
  });
});

describe("import of ESLint's JSON", () => {
  const TEXT = 'export function f(a) {\n  let face = "😀";\n  return a == face;\n}\n';
  const at = (old, text) => ({ range: [TEXT.indexOf(old), TEXT.indexOf(old) + old.length], text });
  const message = (more) => ({ ruleId: "rule", severity: 1, message: "no", line: 2, column: 3, ...more });
  const applied = (messages, more = {}) => {
    const own = repository({ "a.js": `\ufeff${TEXT}` });
    const input = JSON.stringify([{ filePath: own.path("a.js"), messages, ...more }]);
    const { stdout } = succeeded(own.shell("tidyline import | tidyline apply", { input }));
    return { outcomes: fromJsonl(stdout).map(({ outcome }) => outcome), text: own.read("a.js") };
  };

  it("writes the safe fix and holds the unsafe one", () => {
    const strict = { desc: "Use ===", fix: at("==", "===") };
    const { outcomes, text } = applied([
      message({ fix: at("let", "const") }),
      message({ line: 3, suggestions: [strict] }),
      message({ line: 3, suggestions: [strict, strict] }),
      message({ ruleId: null, fatal: true, line: 0, column: 0, fix: { range: [-1, 0], text: "" } }),
    ]);
    assert.deepEqual(outcomes, ["applied", "held", "no-edit", "no-edit"]);
    assert.equal(text, `\ufeff${TEXT.replace("let", "const")}`);
  });

  it("calls a fix stale when the file has changed since ESLint read it", () => {
    const { outcomes } = applied([message({ fix: at("let", "const") })], { source: `${TEXT}f(1);\n` });
    assert.deepEqual(outcomes, ["stale"]);
  });
});

describe("import of bad input", () => {
  for (const [input, message] of [
    ["hello\n", /stdin is not in a format that `import` reads/],
    ['{"runs": [', /not one JSON value/],
    ['{"runs": [{"results": []}]}', /not SARIF \(runs\.0\.tool: /],
    ['[{"code": "F401"}]', /not ESLint's JSON \(0\.filePath: /],
    [Buffer.from("[]", "utf16le"), /not UTF-8/],
    ["--- a/plain.py\n+++ b/plain.py\n@@ -1,3 +1,3 @@\n-total = old\n", /the diff is broken/],
  ]) {
    it(`refuses ${JSON.stringify(input.toString())}`, () => {
      const refused = project.run(["import"], { input });
      assertFails(refused, 2, message);
      assert.equal(refused.stdout, "");
    });
  }

  it("takes an empty report for no findings", () => {
    for (const input of ["", "\ufeff[]\r\n", '{"runs": []}'])
      assert.equal(succeeded(project.run(["import"], { input })).stdout, "");
  });
});
