import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import fc from "fast-check";
import { loadParserFor } from "../../scripts/lib/languages/registry.ts";
import { applyReplacements } from "../../scripts/lib/languages/text.ts";
import { rules } from "../../scripts/lib/rules/catalogue.ts";
import { runRules } from "../../scripts/lib/rules/run.ts";
import { chunk } from "../../scripts/lib/system/collections.ts";
import { NO_CONFIG } from "../../scripts/lib/workspace/config/config.ts";
import { fileRecord } from "../../scripts/lib/workspace/paths.ts";
import { viewOf } from "../../scripts/lib/workspace/project.ts";
import { noStore } from "../../state/store.ts";
import { repository } from "../support/project.ts";
import { behaviourOf, isUsable } from "./javascript-behaviour.ts";
import { programs } from "./javascript-programs.ts";

const RUNS = Number(process.env.TIDYLINE_PROPERTY_RUNS ?? 100);
const SEED = Number(process.env.TIDYLINE_PROPERTY_SEED ?? 1);
const BATCH = 500;

const codeRules = rules.filter(({ family, fixes }) => family === "javascript" && fixes);
const onlyFixes = JSON.stringify({
  rules: Object.fromEntries(rules.filter(({ fixes }) => !fixes).map(({ name }) => [name, "off"])),
});

/** The gate takes these on trust when it looks for a normal form, however they read. */
function certainFixes(view, path) {
  const source = view.tree.source(path);
  return runRules(view, fileRecord(path), source, codeRules, { skipUglyFixes: false }).flatMap(({ fix }) =>
    fix && !fix.doubt && !fix.needsProof ? applyReplacements(source.text, fix.replacements) : [],
  );
}

function assertSameBehaviour(results, versionsOf) {
  const broken = results.flatMap((result) => {
    const expected = behaviourOf(result.text);
    return versionsOf(result)
      .filter((version) => !isUsable(version) || behaviourOf(version) !== expected)
      .map((version) => `${result.text}\nwhich became\n${version}`);
  });
  const [smallest] = broken.sort((a, b) => a.length - b.length);
  assert.equal(broken.length, 0, `${broken.length} changed, such as\n${smallest}`);
}

describe(`clean on ${RUNS} generated JavaScript programs (seed ${SEED})`, () => {
  const results = [];
  const reports = [];
  const held = [];
  const secondRuns = [];

  before(async () => {
    await loadParserFor("program.cjs");
    const texts = fc.sample(programs.filter(isUsable), { numRuns: RUNS, seed: SEED, unbiased: true });
    for (const batch of chunk(texts, BATCH)) {
      const files = batch.map((text, index) => [`p${index}.cjs`, text]);
      const project = repository({ ...Object.fromEntries(files), "tidyline.json": onlyFixes });
      const view = viewOf({ root: project.root, config: NO_CONFIG, cache: noStore });
      const steps = files.map(([path]) => certainFixes(view, path));
      reports.push(project.ok("clean", "--all", "--notes", "notes.jsonl").stdout);
      secondRuns.push(project.ok("clean", "--all", "--dry-run").stdout);
      held.push(...project.read("notes.jsonl").split("\n"));
      results.push(
        ...files.map(([path, text], index) => ({ text, cleaned: project.read(path), steps: steps[index] })),
      );
    }
  });

  it("changes nothing that they log, return or throw", (test) => {
    const edited = results.filter(({ text, cleaned }) => text !== cleaned);
    assertSameBehaviour(edited, ({ cleaned }) => [cleaned]);
    assert.ok(edited.length > RUNS * 0.6);
    test.diagnostic(`${edited.length} of ${RUNS} programs edited and run`);
  });

  it("changes nothing with any one fix, when style is set aside", (test) => {
    assertSameBehaviour(results, ({ steps }) => steps);
    const count = results.reduce((sum, { steps }) => sum + steps.length, 0);
    assert.ok(count > RUNS);
    test.diagnostic(`${count} fixes made one at a time and run`);
  });

  it("uses every rule that they have code for", () => {
    const unseen = codeRules
      .map(({ name }) => name)
      .filter((name) => !reports.some((report) => new RegExp(`\\d ${name}`).test(report)));
    assert.deepEqual(unseen, ["unused-import", "unused-field", "duplicate-import", "needless-assertion"]);
  });

  it("proposes no edit that the gate finds invalid", () => {
    assert.deepEqual(held.filter((note) => /"held":"(invalid|unsettled)"/.test(note)).slice(0, 2), []);
  });

  it("has nothing left to do on a second run", () => assert.equal(secondRuns.join(""), ""));
});
