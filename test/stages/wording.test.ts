import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { createPatch } from "diff";
import { describeFlag } from "../../scripts/lib/gate/compared/javascript/runtime/wording.ts";
import { explanationOfTerm } from "../../scripts/lib/reports/gate-terms.ts";
import { excerptOf } from "../../scripts/lib/reports/refactor/excerpt.ts";
import { requireKnownName } from "../../scripts/lib/rules/names.ts";

describe("a card's excerpt without the moved lines", () => {
  const excerpt = (before, after) =>
    excerptOf(createPatch("a", before, after, "", "", { context: 99 }), "moved lines");

  it("closes its braces, and marks what it leaves out", () => {
    const [moved, rest] = ["  one();\n  two();\n", "  a();\n  b();\n  c();\n  d();\n}\n"];
    const call = "  if (part()) {\n    return;\n  }\n";
    assert.deepEqual(
      excerpt(
        `function f() {\n${moved}${rest}`,
        `function f() {\n${call}${rest}\nfunction part() {\n${moved}  return 0;\n}\n`,
      ),
      ["+  if (part()) {", "+    return;", "+  }", "⋮", "+function part() {", "⋮", "+  return 0;", "+}"],
    );
  });

  it("gives one line to a block that is all moved", () =>
    assert.deepEqual(excerpt("one();\na();\nb();\n", "a();\nb();\nfunction part() {\n  one();\n}\n"), [
      "+function part() { … }",
    ]));

  it("marks a body that is cut off at the end", () =>
    assert.deepEqual(excerpt("one()\na()\nb()\n", "a()\nb()\ndef part():\n    one()\n"), [
      "+def part():",
      "⋮",
    ]));
});

it("says in words which call of a counterexample fails", () => {
  for (const [path, call] of [
    ["db.save(…)", "the call to db.save"],
    ["db.save(…)#12", "the 12th call to db.save"],
    ["z.string(…)#3.default(…)", "the call to .default on the result of the 3rd call to z.string"],
    ["(await open(…)#2).read(…)", "the call to .read on the result of the 2nd call to open"],
    ["order.ready", "order.ready"],
  ])
    assert.equal(describeFlag(`${path} fails`), `an error comes from ${call}`);
});

it("explains each grade and hold code of the manual, and hides no rule or category", () => {
  const page = readFileSync(new URL("../../docs/evidence.md", import.meta.url), "utf8");
  const cells = page.slice(0, page.indexOf("## The type checker")).match(/^\| `(?!held`).*? \|/gm);
  const terms = cells.join().match(/[a-z][a-z-]+/g);
  assert.ok(terms.includes("proven") && terms.includes("front-matter"));
  for (const term of terms) {
    assert.match(explanationOfTerm(term), new RegExp(`^# ${term}\n`));
    assert.throws(() => requireKnownName(term));
  }
});
