import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import fc from "fast-check";
import { Finding } from "../../../schemas/records.ts";
import { importReports } from "../../../scripts/lib/stages/import.ts";
import { render } from "../../../scripts/lib/stages/render.ts";
import { verify } from "../../../scripts/lib/stages/verify.ts";
import { plain } from "../../../scripts/lib/system/terminal.ts";
import { succeeded } from "../../support/project.ts";
import { Arena, fuzz, givesResult, SOURCE } from "./harness.ts";
import { mutatedBytes, mutatedJson, mutatedLines } from "./mutants.ts";

const arena = new Arena({ "old.txt": "gone\n" }).save();
const ANY = { minEvidence: "unproven" };
const FACE = SOURCE.indexOf("😀");

const location = { uri: "a.js", uriBaseId: "SRC" };
const result = (region) => ({
  ruleId: "R1",
  ruleIndex: 0,
  message: { id: "say", arguments: ["it"] },
  locations: [{ physicalLocation: { artifactLocation: { index: 0 }, region } }],
  fixes: [
    {
      artifactChanges: [
        {
          artifactLocation: location,
          replacements: [{ deletedRegion: region, insertedContent: { text: "x" } }],
        },
      ],
    },
  ],
});
const SARIF = {
  runs: [
    {
      tool: { driver: { name: "lint", rules: [{ id: "R1", messageStrings: { say: { text: "Fix {0}" } } }] } },
      columnKind: "utf16CodeUnits",
      originalUriBaseIds: { SRC: { uri: "src/" } },
      artifacts: [{ location }],
      results: [
        result({ startLine: 2, startColumn: 6, endLine: 2, endColumn: 7 }),
        result({ charOffset: FACE, charLength: 2 }),
        result({ byteOffset: 16, byteLength: 1 }),
      ],
    },
  ],
};

const message = {
  ruleId: "r",
  severity: 2,
  message: "Fix it",
  line: 8,
  column: 22,
  endLine: 8,
  endColumn: 24,
};
const ESLINT = [
  {
    filePath: "src/a.js",
    source: SOURCE,
    messages: [
      { ...message, fix: { range: [FACE, FACE + 2], text: "x" } },
      { ...message, suggestions: [{ desc: "Drop it", fix: { range: [31, 55], text: "" } }] },
    ],
  },
];

function diffOf(files, ...flags) {
  for (const [path, text] of Object.entries(files))
    if (text === null) rmSync(arena.path(path), { force: true });
    else arena.write({ [path]: text });
  arena.git("add", "--all");
  return succeeded(arena.exec("git", ["diff", "--cached", ...flags])).stdout;
}

const DIFF = diffOf(
  {
    "src/a.js": SOURCE.replace("Initialize", "Start").replace("😀", "🙂"),
    "src/b.py": null,
    "src/c.py": `${arena.read("src/b.py")}# End`,
    "notes.txt": "\ufeffone\r\nthree",
    "old.txt": null,
    "new.txt": "new\n",
  },
  "--unified=1",
);
arena.restore();

async function judged(bytes) {
  const project = await arena.open();
  const { findings } = await importReports([{ name: "stdin", bytes }], project, {});
  for (const finding of findings) assert.equal(Finding.safeParse(finding).error, undefined);
  return { findings: await verify(findings, project, ANY), tree: project.tree };
}

const INPUTS = {
  SARIF: mutatedJson(SARIF),
  "ESLint's JSON": mutatedJson(ESLINT),
  diffs: fc.oneof(mutatedLines(DIFF), mutatedBytes(DIFF)),
};

for (const [name, inputs] of Object.entries(INPUTS)) {
  fuzz(`${name}, through import and the gate`, 150, inputs, (bytes) =>
    givesResult(async () => {
      for (const { path, after } of (await judged(bytes)).tree.changes())
        assert.ok(after?.text.isWellFormed() ?? true, `${path} would not be written as it was graded`);
    }),
  );
}

fuzz("reports, through the real import and apply", 6, fc.oneof(...Object.values(INPUTS)), (bytes) => {
  const { code, stdout } = arena.restore().attempt(["import"], bytes);
  assert.equal(arena.attempt(["apply", "--min-evidence", "unproven"], stdout).code, 0);
  return code === 0;
});

// Few different lines, so that hunks are alike, and some that look like a diff's own.
const line = fc.constantFrom(
  "a",
  "b",
  "",
  " ",
  "é😀",
  "-- a/x",
  "++ b/x",
  "@@ -1 +1 @@",
  "\\ No newline",
  "diff --git a b",
);
const versions = fc
  .record({
    name: fc.constantFrom("t.txt", "with space.txt", "é.txt", 'q"uote.txt', "a/b.txt", "tab\t.txt"),
    rows: fc.array(fc.tuple(line, fc.option(fc.array(line, { maxLength: 2 }), { freq: 2 })), {
      maxLength: 25,
      size: "max",
    }),
    bom: fc.constantFrom("", "", "\ufeff"),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    ends: fc.tuple(fc.boolean(), fc.boolean()),
    context: fc.constantFrom(0, 1, 3),
  })
  .map(({ name, rows, bom, lineEnd, ends, context }) => {
    const sides = [
      rows.map(([old]) => old),
      rows.flatMap(([old, other], index) => (index % 3 === 0 && other) || old),
    ];
    const [before, after] = sides.map(
      (lines, side) => bom + lines.join(lineEnd) + (ends[side] ? lineEnd : ""),
    );
    return { name, before, after, context };
  });

fuzz(
  "git's diff gives git's result, and git applies the diff made of it",
  60,
  versions,
  async ({ name, before, after, context }) => {
    arena
      .restore()
      .write({ [name]: before })
      .commit();
    const diff = diffOf({ [name]: after }, `--unified=${context}`);
    arena.write({ [name]: before });
    if (!diff) return false;
    const { findings, tree } = await judged(Buffer.from(diff));
    assert.equal(tree.document(name).wholeText, after);
    const openTree = async () => (await arena.open()).tree;
    const input = await render(findings, "diff", { paint: plain, openTree });
    succeeded(arena.exec("git", ["apply"], { input }));
    assert.equal(arena.read(name), after);
    return true;
  },
);
