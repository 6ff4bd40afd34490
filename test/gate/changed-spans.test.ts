import assert from "node:assert/strict";
import { it } from "node:test";
import { changedSpans } from "../../scripts/lib/gate/tested/changed-spans.ts";
import { testedLanguageOf } from "../../scripts/lib/gate/tested/languages.ts";
import { loadPython } from "../../scripts/lib/languages/python/source.ts";

const parse = await loadPython();
const INSIDE = "def f(rows):\n    for row in rows:\n        add(row)\n        save()\n";
const OUTSIDE = INSIDE.replace("        save", "    save");

/** The text of what the first draft changed, in the first or the last of a file's versions. */
function changedBy(texts, side) {
  const sources = texts.map((text) => parse("a.py", text));
  const history = sources.slice(1).map((after, index) => ({ before: sources[index], after }));
  const source = sources.at(side === "before" ? 0 : -1);
  return changedSpans(testedLanguageOf("a.py"), history, 0, side).map((span) => source.textOf(span));
}

it("counts a Python statement that leaves its block as changed", () => {
  assert.deepEqual(changedBy([INSIDE, OUTSIDE], "before"), [":", "save"]);
  assert.deepEqual(changedBy([INSIDE, OUTSIDE], "after"), ["save"]);
});

it("follows that statement through a later draft", () => {
  assert.deepEqual(changedBy([INSIDE, OUTSIDE, `import os\n${OUTSIDE}`], "after"), ["save"]);
});

it("counts no change where only the width of indentation differs", () => {
  assert.deepEqual(changedBy([INSIDE, INSIDE.replaceAll("    ", "  ")], "after"), []);
});
