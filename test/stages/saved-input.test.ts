import assert from "node:assert/strict";
import { it } from "node:test";
import { sha256 } from "../../scripts/lib/system/hash.ts";
import { assertFails, finding, fromJsonl, repository, succeeded, toJsonl } from "../support/project.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

it("reads a diff, records and settings as a shell saved them", () => {
  const project = repository({ "a.js": 'use("é");\n' }).write({ "a.js": 'use("😀");\n' });
  const [plain, coloured] = ["never", "always"].map((when) => `${project.git("diff", `--color=${when}`)}\n`);
  project.git("checkout", ".");
  const imported = (input) => fromJsonl(succeeded(project.run(["import"], { input })).stdout);
  const expected = imported(plain);
  assert.match(expected[0].edits[0].new_string, /😀/);
  for (const input of [utf16(plain), utf16(coloured).swap16(), coloured])
    assert.deepEqual(imported(input), expected);
  assert.ok(imported(plain.replace("😀", "\u001b[31m"))[0].edits[0].new_string.includes("\u001b[31m"));
  assert.deepEqual(fromJsonl(project.run(["dedup"], { input: utf16(toJsonl(expected)) }).stdout), expected);

  project.write({ "é.js": "", "tidyline.json": utf16('{ "ignore": ["e\u0301.js"] }') });
  const { stdout, stderr } = project.ok("enumerate");
  assert.deepEqual([fromJsonl(stdout).map(({ path }) => path), stderr], [["a.js"], ""]);
  project.write({ "tidyline.json": Buffer.from("{}", "utf16le") });
  assertFails(project.run(["enumerate"]), 2, /tidyline.json is not UTF-8/);
});

it("reads SARIF's braces, its failures, and its signs that a file has changed", () => {
  const project = repository({ "a.js": "one();\n" });
  const artifactLocation = { uri: "a.js" };
  const result = (region = {}) => ({
    message: { text: "Use {{}} or {{0}}, not {0}", arguments: ["{{x}}"] },
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: 1, ...region } } }],
    fixes: [
      {
        artifactChanges: [
          { artifactLocation, replacements: [{ deletedRegion: { charOffset: 0, charLength: 3 } }] },
        ],
      },
    ],
  });
  const run = (fields) => ({ tool: { driver: { name: "lint" } }, results: [result()], ...fields });
  const importing = (...runs) => project.run(["import"], { input: JSON.stringify({ runs }) });
  const hashed = (text) => ({
    artifacts: [{ location: artifactLocation, hashes: { "sha-256": sha256(text) } }],
  });
  const quoting = (text) => ({ results: [result({ snippet: { text } })] });
  for (const [fields, hasFix] of [
    [hashed("one();\n"), true],
    [hashed("two();\n"), false],
    [quoting("one"), true],
    [quoting("two"), false],
  ]) {
    const [{ smell, edits }] = fromJsonl(importing(run(fields)).stdout);
    assert.deepEqual([smell, edits !== undefined], ["Use {} or {0}, not {{x}}", hasFix]);
  }
  const invocations = [
    { executionSuccessful: false, toolExecutionNotifications: [{ message: { text: "No parser" } }] },
  ];
  assert.match(succeeded(importing(run({ invocations }))).stderr, /lint failed \(No parser\)/);
  assertFails(
    importing(run({ invocations, results: [] })),
    2,
    /no results, because lint failed \(No parser\)/,
  );
});

it("writes the fingerprint that GitHub computes, and warns of the results that it would drop", () => {
  const project = repository({ "a.txt": " a\r\nb\n  \t\tc\n d" });
  const findings = Array.from({ length: 5001 }, (_, index) =>
    finding({ file: "a.txt", line: (index % 4) + 1 }),
  );
  const { stdout, stderr } = project.run(["render", "--format", "sarif"], { input: toJsonl(findings) });
  assert.deepEqual(
    JSON.parse(stdout)
      .runs[0].results.slice(0, 4)
      .map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash),
    ["271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"],
  );
  assert.match(stderr, /GitHub keeps only the 5,000 most severe of these 5,001/);
});
