import assert from "node:assert/strict";
import { it } from "node:test";
import { onceForEachClone } from "../../scripts/lib/engine/copies.ts";

const place = ([line, end_line]) => ({ file: "a.js", line, end_line, cat: "tc-12" });
const copyOf = (own, original) => ({ ...place(own), smell: "A copy", related: [place(original)] });

it("gives one note for a chain of copies that are cut at different lines", () => {
  const notes = onceForEachClone([copyOf([5, 16], [75, 85]), copyOf([78, 89], [171, 182])]);
  assert.deepEqual(
    notes.map(({ smell }) => smell),
    ["A copy; it is also at a.js:171"],
  );
});

it("keeps apart two copies that only touch", () => {
  assert.equal(onceForEachClone([copyOf([5, 16], [75, 85]), copyOf([84, 95], [171, 182])]).length, 2);
});

it("does not add a place that the first note names already", () => {
  const first = { ...copyOf([5, 5], [97, 97]), related: [place([97, 97]), place([100, 100])] };
  assert.deepEqual(onceForEachClone([first, copyOf([100, 100], [5, 5])]), [first]);
});
