import assert from "node:assert/strict";
import { it } from "node:test";
import { diffArrays } from "diff";
import fc from "fast-check";
import { rowsOf } from "../../../scripts/lib/web/review/diff/rows.ts";
import { changedSpans, pairLines } from "../../../scripts/lib/web/review/diff/words.ts";
import { anchorAt, follow, vicinityOf } from "../../../scripts/lib/web/review-shared/anchors.ts";

it("follows a comment's lines, and never moves it to a look-alike", () => {
  const rows = [
    ["a b c", [2, 2], "x a b c", [3, 3]],
    ["a b c", [2, 2], "c a x", undefined],
    ["a b c d", [2, 3], "a b x c d", [2, 4]],
    ["a b c d", [2, 3], "a b d", undefined],
    ["f r g h i j k r l", [8, 8], "j k r l f r g h i", [3, 3]],
    ["f r g h i j k r l", [8, 8], "f r g h i j k l", undefined],
  ];
  for (const [before, [start, end], after, expected] of rows) {
    const found = follow(anchorAt(before.split(" "), "new", "", { start, end }), after.split(" "));
    assert.deepEqual(found && [found.start, found.end], expected, `${before} → ${after}`);
  }
  const anchor = anchorAt(["a", "b", "c"], "new", "", { start: 2, end: 2 });
  assert.deepEqual(
    ["x a B c", "x a B", "x y"].map((text) => vicinityOf(anchor, text.split(" "))?.end),
    [3, 3, undefined],
  );
});

function editsBetween(old, current) {
  const edits = [];
  let [oldAt, newAt, isOpen] = [0, 0, false];
  for (const { added, removed, count } of diffArrays(old, current)) {
    if ((added || removed) && !isOpen) edits.push({ oldAt, newAt, removed: 0, added: 0 });
    isOpen = added || removed;
    if (isOpen) edits.at(-1)[added ? "added" : "removed"] += count;
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return edits;
}

it("lays out every line once and in order, and hides only unchanged ones", () => {
  const fates = fc.array(fc.constantFrom(..."kkkkkkkkkkkadc"), { maxLength: 80, size: "max" });
  fc.assert(
    fc.property(fates, fc.boolean(), fc.nat(80), (all, isSplit, pin) => {
      const old = all.flatMap((fate, index) => (fate === "a" ? [] : `let v${index} = 0`));
      const current = all.flatMap((fate, index) =>
        fate === "d" ? [] : `let v${index} = ${Number(fate === "c")}`,
      );
      const [edits, join] = [
        editsBetween(old, current),
        (lines) => lines.map((line) => `${line}\n`).join(""),
      ];
      const rows = rowsOf(
        { old: join(old), new: join(current) },
        edits,
        [{ side: "old", start: pin, end: pin }],
        isSplit,
      );
      const side = (name) =>
        rows.flatMap((row) =>
          row.hidden ? current.slice(row.hidden.start - 1, row.hidden.end) : (row[name]?.text ?? []),
        );
      assert.deepEqual([side("old"), side("new")], [old, current]);
      assert.ok(rows.every((row) => !row.old || row.old.text === old[row.old.number - 1]));
      assert.equal(
        rows.filter((row) => row.new?.isChanged).length,
        all.filter((fate) => "ac".includes(fate)).length,
      );
      assert.equal(
        rows.some((row) => row.old?.number === pin),
        pin >= 1 && pin <= old.length,
      );
      assert.ok(rows.every((row, index) => index === 0 || row.position > rows[index - 1].position));
    }),
    { numRuns: 500 },
  );
});

it("pairs a line with its new version, and marks the words that differ", () => {
  assert.deepEqual(pairLines(["gone()", "return round(sum)"], ["let fresh", "more()", "return floor(sum)"]), [
    [1, 2],
  ]);
  assert.deepEqual(changedSpans("return round(sum)", "return floor(sum, 2)", "new"), [
    { start: 7, end: 12 },
    { start: 16, end: 19 },
  ]);
});
