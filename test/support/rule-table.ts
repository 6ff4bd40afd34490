import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { once } from "../../scripts/lib/system/collections.ts";
import { Project, repository } from "./project.ts";

export { code } from "../../scripts/lib/rules/rule.ts";

// From the bundle, which starts long before the catalogue's sources would have loaded.
const ruleNames = once(() =>
  [...new Project().ok("explain").stdout.matchAll(/^tc-\d\d +(\S+)/gm)].map(([, name]) => name),
);

/**
 * Runs a table of rows through the real command, with only this rule on. Each row has a folder of its own.
 *
 * - `before`: the file's text. `file` names it, and `beside` adds other files to its folder.
 * - `after`: its exact text after `clean --all`. Without this, it must stay as it was.
 * - `lines`: where the rule reports. Without this, a row with `after` must draw a finding, and any other none.
 * - `says`: a pattern for the first finding's message.
 */
export function ruleTable(rule, defaultFile, rows) {
  describe(`${rule} (${defaultFile})`, () => {
    const pathOf = (index, name) => `row${index}/${name ?? defaultFile}`;
    let [project, findings] = [];

    before(() => {
      assert.ok(ruleNames().includes(rule));
      const others = ruleNames()
        .filter((name) => name !== rule)
        .map((name) => [name, "off"]);
      const files = rows.flatMap((row, index) => [
        [pathOf(index, row.file), row.before],
        ...Object.entries(row.beside ?? {}).map(([name, text]) => [pathOf(index, name), text]),
      ]);
      project = repository({
        ...Object.fromEntries(files),
        "tidyline.json": JSON.stringify({ rules: Object.fromEntries(others) }),
      });
      findings = project.findings();
      assert.doesNotMatch(project.ok("clean", "--all").stderr, /skipped/, "every row must parse");
    });

    for (const [index, row] of rows.entries()) {
      it(row.name, () => {
        const own = findings.filter(({ file }) => file === pathOf(index, row.file));
        assert.equal(project.read(pathOf(index, row.file)), row.after ?? row.before);
        if (row.lines || row.after === undefined)
          assert.deepEqual(
            own.map(({ line }) => line),
            row.lines ?? [],
          );
        else assert.notEqual(own.length, 0);
        if (row.says) assert.match(own[0].smell, row.says);
      });
    }

    if (rows.some(({ after }) => after !== undefined))
      it("has nothing left to do on a second run", () =>
        assert.equal(project.ok("clean", "--all", "--dry-run").stdout, ""));
  });
}
