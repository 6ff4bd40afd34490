import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadParser } from "../../scripts/lib/languages/python/parser.ts";
import { applyReplacements, Lines } from "../../scripts/lib/languages/text.ts";

const MODULE = `import os

class Cart:
    """Holds é and 😀."""

    def total(self, items):
        # Add them up
        result = 0
        for item in items:
            if item.price > 0:
                result += item.price  # in cents
            else:
                log(f"free: {item.name!r}")
        # That is all

        return (result +
                self.fee)

try:
    import json
except ImportError:
    json = None
`;

const CHANGES = [
  () => "",
  (lines) => lines.replace(/^ {4}/gm, ""),
  (lines) => lines.replace(/^(?=.)/gm, "    "),
  (lines) => `  # note\n${lines}`,
  (lines) => `${/^ */.exec(lines)[0]}if ready:\n${lines.replace(/^(?=.)/gm, "    ")}`,
  (lines) => lines.replace("result", "'😀'"),
];

const shapeOf = ({ reason, nodes, comments }) =>
  reason ?? [
    nodes.map(({ type, field, start, end, parent }) => [type, field, start, end, parent?.start]),
    comments,
  ];

test("an edited Python file has the same tree whether or not the earlier tree is reused", async () => {
  const [reusing, fresh] = [await loadParser(), await loadParser()];
  const edit = fc.tuple(fc.nat(22), fc.nat(4), fc.constantFrom(...CHANGES));
  let [runs, valid] = [0, 0];
  const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
    // A new first line keeps the parser from answering out of its cache.
    let earlier = `# ${runs++}\n${MODULE}`;
    reusing(earlier);
    for (const [line, more, change] of edits) {
      const span = new Lines(earlier).spanOf(line + 2, line + 2 + more);
      const replacements = [{ ...span, text: change(earlier.slice(span.start, span.end)) }];
      const text = applyReplacements(earlier, replacements);
      const tree = reusing(text, { earlier, replacements });
      assert.deepEqual(shapeOf(tree), shapeOf(fresh(text)));
      if (!tree.reason) valid += 1;
      earlier = text;
    }
  });
  fc.assert(property, { numRuns: 150, seed: 1 });
  assert.ok(valid > 50, `only ${valid} edited files were valid`);
});
