import assert from "node:assert/strict";
import { it } from "node:test";
import { diffArrays } from "diff";
import fc from "fast-check";
import { splitByFunction, withVerdicts } from "../../../scripts/lib/web/review/diff/functions.ts";
import { rowsOf } from "../../../scripts/lib/web/review/diff/rows.ts";
import { changedSpans, pairLines } from "../../../scripts/lib/web/review/diff/words.ts";
import { anchorAt, follow } from "../../../scripts/lib/web/review-shared/anchors.ts";

it("maps a comment's lines through the diff, and never to a look-alike", () => {
  // Spaces part the lines, and dots the words of one. A 1 marks a thread that is outdated.
  const rows = [
    ["a b c", [2, 2], "x a b c", [3, 3, 0]],
    ["a b c", [2, 2], "x a B c", [3, 3, 1]],
    ["a b c d", [2, 3], "a b x c d", [2, 4, 0]],
    ["a b c d", [2, 3], "a b d", [2, 2, 1]],
    ["a b c d e", [2, 4], "a b C d e", [2, 4, 1]],
    ["a b", [1, 1], "b", [1, 1, 1]],
    ["a r.s.t z", [2, 2], "a k l m n r.s.u o z", [6, 6, 1]],
    ["e f g h i j k r l", [8, 8], "j k r l e f g h i", [3, 3, 0]],
    ["f r g h i j k r l", [8, 8], "f r g h i j k l", [7, 7, 1]],
    ["f r.s g h i j k", [2, 2], "f r.t g h i j k x r.s y", [2, 2, 1]],
  ];
  for (const [before, [start, end], after, expected] of rows) {
    const [old, current] = [before.split(" "), after.split(" ")];
    const found = follow(anchorAt(old, "new", "", { start, end }), current, editsBetween(old, current));
    assert.deepEqual([found.start, found.end, Number(found.isOutdated)], expected, `${before} → ${after}`);
  }
});

it("goes by a line's words and neighbours when the diff is not known", () => {
  const anchor = anchorAt("f r.s g h r.s i".split(" "), "new", "", { start: 5, end: 5 });
  assert.equal(follow(anchor, "x y f r.s g j k l h r.s i".split(" "), undefined).start, 10);
});

it("folds a function and none of its neighbour, even when one hunk holds both", () => {
  const at = (line) => ({ old: { start: line, end: line }, new: { start: line, end: line } });
  const [same, differs] = ["same", "differs"].map((verdict, index) => ({ verdict, lines: at(index + 1) }));
  const edits = splitByFunction([{ oldAt: 0, removed: 3, newAt: 0, added: 3 }], [same, differs]);
  const shown = (isSplit) =>
    withVerdicts(
      rowsOf({ old: "f\ng\nh\n", new: "F\nG\nH\n" }, edits, [], isSplit),
      [same, differs],
      [same],
    ).map((row) => row.behaviour?.verdict ?? [row.old?.text, row.new?.text].join(""));
  assert.deepEqual(shown(false), ["same", "differs", "g", "G", "h", "H"]);
  assert.deepEqual(shown(true), ["same", "differs", "gG", "hH"]);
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
