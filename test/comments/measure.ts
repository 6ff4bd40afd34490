// npm run measure comments [OWNER/REPOSITORY=CLONE...]
// Runs `clean --all` on the files that labels.tsv cites, and counts the labelled comments that go or are noted.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { diffArrays } from "diff";
import { rulesByName } from "../../scripts/lib/rules/catalogue.ts";
import { groupBy } from "../../scripts/lib/system/collections.ts";
import { unpacked, unpackedWheel } from "../ecosystem/sources.ts";
import { cleanIn, reviewIn } from "../support/in-process.ts";
import { repository } from "../support/project.ts";

const NOTING = ["likely-narration", "section-marker"];
const MEASURED = ["narration-comment", "banner-comment", ...NOTING];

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
const project = repository({ "tidyline.json": JSON.stringify({ rules: Object.fromEntries(off) }) });
// The files stay uncommitted, since `likely-narration` reads only a diff.
project.write(Object.fromEntries(files.map((file, index) => [copyOf(file, index), file.text])));
const noted = new Set(
  (await reviewIn(project, "changed")).findings
    .filter(({ rule }) => NOTING.includes(rule))
    .flatMap((finding) => [finding, ...(finding.related ?? [])])
    .map(({ file, line }) => `${file}:${line}`),
);
project.commit();
await cleanIn(project, "write");

const outcomes = files.flatMap((file, index) => {
  const gone = linesGone(file.text, project.read(copyOf(file, index)));
  return file.rows.map((row) => {
    const text = linesOf(file.text)[row.line - 1];
    assert.ok(createHash("sha1").update(text).digest("hex").startsWith(row.hash), `${row.path} has changed`);
    const isGone = gone.has(Number(row.line));
    return { ...row, text, isGone, isNoted: !isGone && noted.has(`${copyOf(file, index)}:${row.line}`) };
  });
});

const tally = (rows) =>
  `${rows.filter(({ isGone }) => isGone).length} removed and ${rows.filter(({ isNoted }) => isNoted).length} noted of ${rows.length}`;

console.log("| Sample | Place | Noise | Either | Worth keeping |\n|---|---|--:|--:|--:|");
for (const [sample, ofSample] of groupBy(outcomes, ({ use }) => use))
  for (const [place, rows] of [...groupBy(ofSample, ({ place }) => place), ["all", ofSample]]) {
    const cells = ["noise", "either", "keep"].map((wanted) =>
      tally(rows.filter(({ label }) => label === wanted)),
    );
    console.log(`| ${sample} | ${place} | ${cells.join(" | ")} |`);
  }
for (const { source, path, line, text } of outcomes.filter(({ label, isGone }) => label === "keep" && isGone))
  console.log(`Lost: ${source} ${path}:${line} ${text}`);
