import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { formats } from "../../../scripts/lib/stages/render.ts";
import { edit, finding, toJsonl } from "../../support/project.ts";
import { Arena } from "./harness.ts";

// Inputs that random mutation never reaches: so long that quadratic work is a hang, or so deep that recursion overflows.

const LONG = 1_500_000;
const spaces = " ".repeat(LONG);
const nested = "[".repeat(100_000) + "]".repeat(100_000);
const ROWS = 200_000;

const arena = new Arena({
  "same.txt": "a\n".repeat(ROWS),
  "wide.txt": "é\n".repeat(ROWS),
  "face.txt": "😀\n",
  "data.json": "{}\n",
});
arena.git("switch", "--quiet", "--create", "work");
arena
  .write({ [`${"a".repeat(200)}.txt`]: "new\n" })
  .commit()
  .save();

const sarif = (results, more = {}) =>
  JSON.stringify({ runs: [{ tool: { driver: { name: "eslint" } }, results, ...more }] });
const at = (uri, region) => ({
  message: { text: "x" },
  locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
});
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const patch = (hunks) => `--- a/same.txt\n+++ b/same.txt\n${hunks}`;
const slices = (fields) => ({ "s.json": JSON.stringify([{ slug: "a", title: "A", ...fields }]) });

const blank = finding({ file: "src/a.js", smell: `a${spaces}b`, suggested: `a${spaces}b\n` });

const APPLY = "apply --min-evidence unproven";
const BUILD = "stack build main HEAD s.json";
const ASK = "clean --all --reviewer";

/** The command, its stdin or the files that it reads, its exit code, and what it says. */
const CASES = {
  "a record nested too deeply": [
    "dedup",
    `${JSON.stringify(finding()).slice(0, -1)},"x":${nested}}`,
    1,
    /line 1: nested/,
  ],
  "a record of many bad edits": [
    "dedup",
    toJsonl([finding({ edits: many(ROWS, () => 0) })]),
    1,
    /line 1: too many wrong/,
  ],
  "many bad lines": ["dedup", "{\n".repeat(ROWS), 1, /200,000 bad lines/],
  "a file name too long": [APPLY, toJsonl([edit("x".repeat(300), null, "a\n")]), 0, /1 held/],
  "a path too deep": [APPLY, toJsonl([edit(`${"a/".repeat(LONG / 10)}b`, null, "a\n")]), 0, /1 held/],
  "half a character": [APPLY, toJsonl([edit("face.txt", "\ude00", "")]), 0, /1 held/],
  "a NUL": [APPLY, toJsonl([edit("face.txt", "😀", "\0")]), 0, /1 held/],
  "an edit nested too deeply": [APPLY, toJsonl([edit("data.json", "{}", `// Deep\n${nested}`)]), 0, /1 held/],
  ...Object.fromEntries(
    formats.map((format) => [
      `blanks in a ${format} report`,
      [`render --format ${format}`, toJsonl([blank]), 0, /^$/],
    ]),
  ),
  "a deep path in SARIF": ["import", sarif([at(`${"a/".repeat(LONG)}b`)]), 0, /left out/],
  "SARIF nested too deeply": ["import", `{"runs":${nested}}`, 2, /is not SARIF/],
  "many places in SARIF, by line": [
    "import",
    sarif(many(40_000, (n) => at("same.txt", { startLine: ROWS - n }))),
    0,
    /^$/,
  ],
  "many places in SARIF, by byte": [
    "import",
    sarif(many(40_000, (n) => at("wide.txt", { byteOffset: ROWS - n }))),
    0,
    /^$/,
  ],
  "many places in SARIF, by character": [
    "import",
    sarif(many(40_000, (n) => at("same.txt", { charOffset: ROWS - n }))),
    0,
    /^$/,
  ],
  "a hunk that nearly fits everywhere": [
    "import",
    patch(`@@ -1,50001 +1,50001 @@\n${" a\n".repeat(50_000)}-b\n+c\n`),
    0,
    /^$/,
  ],
  "many hunks that fit nowhere": [
    "import",
    patch(many(10_000, (n) => `@@ -${n + 1} +${n + 1} @@\n-b\n+c\n`).join("")),
    0,
    /^$/,
  ],
  "blanks in a diff's header": [
    "import",
    `diff --git a/x${spaces}b/y\n--- a${spaces}x\n+++ b${spaces}\tx\n@@${spaces}x\n`,
    0,
    /left out/,
  ],
  "a diff that ends after its header": ["import", patch(""), 0, /has no hunk for: same\.txt/],
  "a diff with CR for line ends": [
    "import",
    patch("@@ -1 +1 @@\n-a\n+b\n").replaceAll("\n", "\r"),
    2,
    /its lines end in a carriage return alone/,
  ],
  "the same behind git's header": [
    "import",
    `diff --git a/same.txt b/same.txt\r${patch("@@ -1 +1 @@\n-a\n+b\n").replaceAll("\n", "\r")}`,
    2,
    /its lines end in a carriage return alone/,
  ],
  "a NUL in the hook's folder": ["hook run", JSON.stringify({ cwd: "\0" }), 0, /cwd: expected a path/],
  "records laid out over several lines": [
    "dedup",
    JSON.stringify([edit("same.txt", "a", "b")], null, 2),
    1,
    /line 1: not one JSON value \(put each record on one line, as `jq -c` does\)/,
  ],
  "a long line that is no diff": [
    "import",
    patch(`@@ -1 +1 @@\n${"x".repeat(LONG)}\n`),
    2,
    /the diff is broken/,
  ],
  "blanks after a fence": [ASK, { answer: `\`\`\`${spaces}!` }, 2, /not JSON/],
  "an answer nested too deeply": [ASK, { answer: nested }, 2, /wrong shape/],
  "a long title of two lines": [BUILD, slices({ title: `${"a".repeat(LONG)}\nb` }), 2, /one line/],
  "a glob of many stars": [BUILD, slices({ globs: [`${"*a".repeat(12)}*b`] }), 1, /aaa\.txt/],
  "a long glob": [BUILD, slices({ globs: [`*${"a".repeat(LONG)}`] }), 2, /globs\.0/],
  "settings nested too deeply": [
    "enumerate",
    { "tidyline.json": `{"ignore":${nested}}` },
    2,
    /tidyline\.json.*nested/,
  ],
  "a long pattern to ignore": [
    "enumerate",
    { "tidyline.json": JSON.stringify({ ignore: ["a".repeat(LONG)] }) },
    2,
    /ignore\.0/,
  ],
  "a long unknown key": [
    "enumerate",
    { "tidyline.json": JSON.stringify({ ["a".repeat(LONG)]: 1 }) },
    2,
    /Unrecognized key/,
  ],
};

describe("a result or a clear error", () => {
  for (const [name, [command, given, code, said]] of Object.entries(CASES)) {
    it(name, () => {
      const isInput = typeof given === "string";
      arena.restore().write(isInput ? {} : given);
      const args = [...command.split(" "), ...(command === ASK ? ["cmd:cat answer"] : [])];
      const result = arena.attempt(args, isInput ? given : "");
      assert.equal(result.code, code, result.stderr);
      assert.match(result.stderr, said);
    });
  }
});
