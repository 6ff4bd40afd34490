import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { rules, rulesByName } from "../../scripts/lib/rules/catalogue.ts";
import { categories } from "../../scripts/lib/rules/rubric.ts";
import { CHECKOUT } from "../support/project.ts";

it("has a test file for each rule, named like the rule, and no other", () => {
  const tested = readdirSync(import.meta.dirname)
    .filter((name) => name.endsWith(".test.ts") && name !== "catalogue.test.ts")
    .map((name) => {
      const [, rule] =
        /^testRule\("(.+?)"/m.exec(readFileSync(join(import.meta.dirname, name), "utf8")) ?? [];
      return `${name} tests ${rule}`;
    });
  const expected = [...rulesByName.keys()].map((rule) => `${rule}.test.ts tests ${rule}`);
  assert.deepEqual(tested.sort(), expected.sort());
});

for (const family of ["javascript", "python"]) {
  it(`has a ${family} rule for every category but those of models and diagnostics`, () => {
    const covered = new Set(rules.filter((rule) => (rule.family ?? family) === family).map(({ cat }) => cat));
    assert.deepEqual(
      Object.keys(categories()).filter((cat) => !covered.has(cat)),
      ["tc-22", "tc-24"],
    );
  });
}

it("tells models about every category that they can report", () => {
  const rows = ["principles.md", "checklist.md"].flatMap((name) =>
    readFileSync(join(CHECKOUT, "references", name), "utf8").match(/(?<=^\| )tc-\d\d [^|]+(?= \|)/gm),
  );
  const expected = Object.entries(categories()).map(([cat, { name }]) => `${cat} ${name}`);
  assert.deepEqual([...new Set(rows)], expected.slice(0, -1));
});
