// npm run measure comments [OWNER/REPOSITORY=CLONE...]
// Runs `clean --all` on the files that labels.tsv cites, and counts the labelled comments that go.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { diffArrays } from "diff";
import { rulesByName } from "../../scripts/lib/rules/catalogue.ts";
import { groupBy } from "../../scripts/lib/system/collections.ts";
import { unpacked, unpackedWheel } from "../ecosystem/sources.ts";
import { cleanIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const MEASURED = ["narration-comment", "banner-comment"];

const clones = new Map(process.argv.slice(2).map((argument) => argument.split("=")));
const [header, ...records] = readFileSync(join(import.meta.dirname, "labels.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const labels = records.map((record) => Object.fromEntries(header.map((key, at) => [key, record[at]])));

function readerOf(source) {
  const [, name, commit] = /^github:(.+)@(\w+)$/.exec(source) ?? [];
  if (name) {
    assert.ok(clones.has(name), `Clone ${name} from GitHub, and pass ${name}=PATH.`);
    const options = { cwd: clones.get(name), encoding: "utf8" };
    return (path) => execFileSync("git", ["show", `${commit}:${path}`], options);
  }
  const folder = source.startsWith("pypi:") ? unpackedWheel(source.slice(5)) : unpacked(source);
  return (path) => readFileSync(join(folder, path), "utf8");
}

const linesOf = (text) => text.split("\n").map((line) => line.trim());

/** The numbers of the lines that were deleted or changed. */
function linesGone(before, after) {
  const isGone = diffArrays(linesOf(before), linesOf(after))
    .filter(({ added }) => !added)
    .flatMap(({ value, removed }) => value.map(() => removed));
  return new Set(isGone.flatMap((gone, index) => (gone ? index + 1 : [])));
}

// Each file gets a plain folder, since Tidyline leaves a package's `dist/` alone.
const files = [...groupBy(labels, ({ source }) => source)].flatMap(([source, ofSource]) => {
  const read = readerOf(source);
  return [...groupBy(ofSource, ({ path }) => path)].map(([path, rows]) => ({ path, rows, text: read(path) }));
});
const copyOf = ({ path }, index) => `m${index}/${basename(path)}`;
const off = [...rulesByName.keys()].filter((name) => !MEASURED.includes(name)).map((name) => [name, "off"]);
const project = repository({
  ...Object.fromEntries(files.map((file, index) => [copyOf(file, index), file.text])),
  "tidyline.json": JSON.stringify({ rules: Object.fromEntries(off) }),
});
await cleanIn(project, "write");

const outcomes = files.flatMap((file, index) => {
  const gone = linesGone(file.text, project.read(copyOf(file, index)));
  return file.rows.map((row) => {
    const text = linesOf(file.text)[row.line - 1];
    assert.ok(createHash("sha1").update(text).digest("hex").startsWith(row.hash), `${row.path} has changed`);
    return { ...row, text, isGone: gone.has(Number(row.line)) };
  });
});

console.log("| Sample | Place | Noise removed | Either | Worth keeping |\n|---|---|--:|--:|--:|");
for (const [sample, ofSample] of groupBy(outcomes, ({ use }) => use))
  for (const [place, rows] of [...groupBy(ofSample, ({ place }) => place), ["all", ofSample]]) {
    const cells = ["noise", "either", "keep"]
      .map((wanted) => rows.filter(({ label }) => label === wanted))
      .map((labelled) => `${labelled.filter(({ isGone }) => isGone).length} of ${labelled.length}`);
    console.log(`| ${sample} | ${place} | ${cells.join(" | ")} |`);
  }
for (const { source, path, line, text } of outcomes.filter(({ label, isGone }) => label === "keep" && isGone))
  console.log(`Lost: ${source} ${path}:${line} ${text}`);
