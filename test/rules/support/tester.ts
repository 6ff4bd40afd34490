// Runs a rule's rows in this process, through the functions that `review-wave` and `clean` call.
import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { languageOf } from "../../../scripts/lib/languages/registry.ts";
import { rulesByName } from "../../../scripts/lib/rules/catalogue.ts";
import { cleanIn, reviewIn } from "../../support/in-process.ts";
import { repository } from "../../support/project.ts";

export { code } from "../../../scripts/lib/rules/rule.ts";

const FEWEST_ACTED_ON = 3;

/**
 * Rows that share one repository, with a folder each. So a name that the rule looks for in other files must be
 * the row's own.
 *
 * - `before`: the file's text. `file` names it, and `beside` adds other files to its folder.
 * - `was`: its text at the last commit. With this, the row is reviewed as a diff.
 * - `after`: its exact text after `clean --all`. Without this, it must stay as it was.
 * - `lines`: where the rule reports. Without this, a row with `after` must draw a finding, and any other none.
 * - `says`, `advises` and `sev`: patterns for the first finding's message and advice, and its severity.
 */
export const table = (defaultFile, rows) => ({
  defaultFile,
  rows: rows.map((row, index) => ({
    ...row,
    folder: `row${index}`,
    path: `row${index}/${row.file ?? defaultFile}`,
  })),
});

function projectFor(rule, rows) {
  const others = [...rulesByName.keys()].filter((name) => name !== rule).map((name) => [name, "off"]);
  const committed = rows.flatMap(({ folder, path, before, was = before, beside = {} }) => [
    [path, was],
    ...Object.entries(beside).map(([name, text]) => [`${folder}/${name}`, text]),
  ]);
  return repository({
    ...Object.fromEntries(committed),
    "tidyline.json": JSON.stringify({ rules: Object.fromEntries(others) }),
  }).write(Object.fromEntries(rows.map(({ path, before }) => [path, before])));
}

function assertReported(findings, { after, lines, says, advises, sev }) {
  if (lines || after === undefined)
    assert.deepEqual(
      findings.map(({ line }) => line),
      lines ?? [],
    );
  else assert.notEqual(findings.length, 0);
  if (says) assert.match(findings[0].smell, says);
  if (advises) assert.match(findings[0].suggested, advises);
  if (sev) assert.equal(findings[0].sev, sev);
}

function runTable(rule, rows) {
  let [project, inAudit, inDiff] = [];

  before(async () => {
    project = projectFor(rule, rows);
    const { findings, coverage } = await reviewIn(project, "audit");
    const isSourceOfRow = ({ path }) => languageOf(path) && rows.some((row) => row.path === path);
    assert.deepEqual(coverage.files_skipped.filter(isSourceOfRow), [], "every row must parse");
    inAudit = findings;
    if (rows.some(({ was }) => was !== undefined)) inDiff = (await reviewIn(project, "changed")).findings;
    const { unread } = await cleanIn(project, "write");
    assert.deepEqual(unread.filter(isSourceOfRow), [], "every row must parse");
  });

  for (const row of rows) {
    it(row.name, () => {
      assert.equal(project.read(row.path), row.after ?? row.before);
      const findings = row.was === undefined ? inAudit : inDiff;
      assertReported(
        findings.filter(({ file }) => file === row.path),
        row,
      );
    });
  }

  if (rows.some(({ after }) => after !== undefined))
    it("has nothing left to do on a second run", async () =>
      assert.deepEqual((await cleanIn(project, "dry-run")).edits, []));
}

/** Tests a rule with only that rule on. */
export function testRule(rule, tables) {
  describe(rule, () => {
    it("has as many rows that it must leave alone as rows that it acts on", () => {
      const fixes = rulesByName.get(rule).some(({ fixes }) => fixes);
      const rows = tables.flatMap(({ rows }) => rows);
      const actedOn = rows.filter(({ after, lines }) => (fixes ? after !== undefined : lines?.length > 0));
      assert.ok(actedOn.length >= FEWEST_ACTED_ON, `it acts on only ${actedOn.length} rows`);
      assert.ok(rows.length >= 2 * actedOn.length, `it acts on ${actedOn.length} of ${rows.length} rows`);
    });

    for (const { defaultFile, rows } of tables) describe(defaultFile, () => runTable(rule, rows));
  });
}
