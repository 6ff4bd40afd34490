import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { it } from "node:test";
import fc from "fast-check";
import * as z from "zod/mini";
import { FileRecord, Finding } from "../../../schemas/records.ts";
import { dedup } from "../../../scripts/lib/engine/dedup.ts";
import { classify } from "../../../scripts/lib/stages/classify.ts";
import { formats, render } from "../../../scripts/lib/stages/render.ts";
import { reviewWave } from "../../../scripts/lib/stages/review-wave.ts";
import { verify } from "../../../scripts/lib/stages/verify.ts";
import { parseJsonl } from "../../../scripts/lib/system/jsonl.ts";
import { plain } from "../../../scripts/lib/system/terminal.ts";
import { viewOf } from "../../../scripts/lib/workspace/project.ts";
import { edit } from "../../support/project.ts";
import { Arena, fuzz, givesResult, SOURCE } from "./harness.ts";
import { asJsonl, mostlyValid, mutatedBytes } from "./mutants.ts";

const arena = new Arena().save();
const FINDINGS = [
  arena.findings("--all")[0],
  {
    ...edit("src/a.js", "😀", "🙂", { offset: SOURCE.indexOf("😀") }),
    related: [{ file: "src/b.py", line: 2, cat: "tc-01" }],
  },
  edit("new.txt", null, "new\n"),
  edit("notes.txt", "one\ntwo\n", null),
];
const FILES = [
  {
    path: "src/a.js",
    kind: "app",
    language: "javascript",
    changed: [[2, 4]],
    base: arena.git("rev-parse", "HEAD"),
  },
  { path: "src/b.py", kind: "test" },
];

const read = (chunks, schema = z.unknown()) => parseJsonl("stdin", chunks, schema);
const cutAt = (bytes, cuts) => [0, ...cuts].map((start, index) => bytes.subarray(start, cuts[index]));

it("frames a BOM, CRLF, a wide character and an open last line the same in every chunking", async () => {
  const bytes = Buffer.from('\ufeff"é"\r\n\n{\n1');
  const places = Array.from({ length: bytes.length - 1 }, (_, index) => index + 1);
  for (let choice = 0; choice < 2 ** places.length; choice += 1) {
    const { records, problems } = await read(
      cutAt(
        bytes,
        places.filter((_, bit) => (choice >> bit) & 1),
      ),
    );
    assert.deepEqual(records, ["é", 1]);
    assert.match(problems.join("\n"), /^stdin line 3: not one JSON value[^\n]*$/);
  }
});

/** The records and the numbers of the bad lines, by the plainest reading. */
function plainly(bytes) {
  const [records, bad] = [[], []];
  for (const [index, raw] of bytes.toString("latin1").split("\n").entries()) {
    const line = Buffer.from(raw, "latin1");
    try {
      assert.ok(isUtf8(line));
      if (String(line).trim()) records.push(JSON.parse(String(line).trim()));
    } catch {
      bad.push(index + 1);
    }
  }
  return { records, bad };
}

const lines = mutatedBytes('{"a":"é😀"}\r\n\n[1,2]\n"three"\n{"b":{"c":null}}');
fuzz("JSONL framing", 2000, fc.tuple(lines, fc.array(fc.nat(60))), async ([bytes, cuts]) => {
  const { records, problems } = await read(
    cutAt(
      bytes,
      cuts.toSorted((a, b) => a - b),
    ),
  );
  const bad = problems.map((problem) => Number(/^stdin line (\d+): ./.exec(problem)[1]));
  assert.deepEqual({ records, bad }, plainly(bytes));
  return records.length > 0;
});

fuzz(
  "findings, through the stages and every report",
  60,
  mostlyValid(FINDINGS, z.array(Finding), asJsonl),
  async (bytes) => {
    const { records, problems } = await read([bytes], Finding);
    const project = await arena.open();
    const worked = await givesResult(async () => {
      const findings = classify(dedup(records).findings, project.config);
      const judged = await verify(findings, project, { minEvidence: "unproven" });
      for (const { path, after } of project.tree.changes())
        assert.ok(after?.text.isWellFormed() ?? true, `${path} would not be written as it was graded`);
      const openTree = async () => viewOf(project).tree;
      for (const format of formats)
        for (const given of [records, judged]) await render(given, format, { paint: plain, openTree });
    });
    return worked && problems.length === 0;
  },
);

fuzz(
  "file records, through the review",
  30,
  mostlyValid(FILES, z.array(FileRecord), asJsonl),
  async (bytes) => {
    const { records, problems } = await read([bytes], FileRecord);
    const context = { project: await arena.open(), concurrency: 1, builtin: true };
    return (await givesResult(() => reviewWave(records, context))) && problems.length === 0;
  },
);

fuzz(
  "findings, through the real apply and undo",
  4,
  mostlyValid(FINDINGS, z.array(Finding), asJsonl),
  (bytes) => {
    const { code } = arena.restore().attempt(["apply", "--min-evidence", "unproven"], bytes);
    arena.attempt(["undo"]);
    assert.equal(arena.git("status", "--porcelain"), "");
    return code === 0;
  },
);
