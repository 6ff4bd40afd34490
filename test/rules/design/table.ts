import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { fromJsonl, repository, succeeded } from "../../support/project.ts";

export { code } from "../../../scripts/lib/rules/rule.ts";

/**
 * Tables for rules that only report. All rows share one repository and one review, so a name that a rule looks
 * for in other files must be the row's own.
 *
 * - `text`: the file. `file` names it, and `beside` adds other files to its folder.
 * - `was`: its text at the last commit. With this, the row is reviewed as a diff.
 * - `lines`: where the rule reports; by default nowhere. `says` and `sev` are about the first finding.
 */
export function reportTables(tables) {
  const rows = Object.entries(tables).flatMap(([rule, list]) =>
    list.map((row, index) => {
      const folder = `${rule}-${index}`;
      return { ...row, rule, folder, path: `${folder}/${row.file ?? "a.js"}` };
    }),
  );
  const findings = {};

  before(() => {
    const committed = rows.flatMap(({ folder, path, text, was = text, beside = {} }) => [
      [path, was],
      ...Object.entries(beside).map(([name, other]) => [`${folder}/${name}`, other]),
    ]);
    const project = repository(Object.fromEntries(committed));
    project.write(Object.fromEntries(rows.map(({ path, text }) => [path, text])));
    const { stdout, stderr } = succeeded(project.shell("tidyline enumerate | tidyline review-wave"));
    assert.doesNotMatch(stderr, /skipped/, "every row must parse");
    findings.audit = fromJsonl(stdout);
    findings.diff = project.findings("--changed");
  });

  for (const rule of Object.keys(tables)) {
    describe(rule, () => {
      for (const { name, path, was, lines = [], says, sev } of rows.filter((row) => row.rule === rule)) {
        it(name, () => {
          const all = was === undefined ? findings.audit : findings.diff;
          const own = all.filter((found) => found.rule === rule && found.file === path);
          assert.deepEqual(
            own.map(({ line }) => line),
            lines,
          );
          if (says) assert.match(own[0].smell, says);
          if (sev) assert.equal(own[0].sev, sev);
        });
      }
    });
  }
}
