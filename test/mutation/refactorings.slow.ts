import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import fc from "fast-check";
import { applyReplacements } from "../../scripts/lib/languages/text.ts";
import { chunk, groupBy } from "../../scripts/lib/system/collections.ts";
import { behaviourOf, isUsable } from "../properties/javascript-behaviour.ts";
import { programs as javaScriptPrograms } from "../properties/javascript-programs.ts";
import { observe } from "../properties/python-behaviour.ts";
import { PRELUDE, programs as pythonPrograms } from "../properties/python-programs.ts";
import { edit, Project, repository, succeeded } from "../support/project.ts";
import { hastyEdits } from "./javascript-refactorings.ts";

const RUNS = Number(process.env.TIDYLINE_PROPERTY_RUNS ?? 120);
const SEED = Number(process.env.TIDYLINE_PROPERTY_SEED ?? 1);
const BATCH = 500;

const sample = (arbitrary) => fc.sample(arbitrary, { numRuns: RUNS, seed: SEED, unbiased: true });

function refactored(text, [kind, place]) {
  const kinds = [...groupBy(hastyEdits("program.cjs", text), (one) => one.kind).values()];
  const edits = kinds[kind % kinds.length] ?? [];
  return edits.length > 0 ? applyReplacements(text, [edits[place % edits.length]]) : text;
}

function javaScriptPairs() {
  const choices = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 2 });
  return sample(fc.tuple(javaScriptPrograms.filter(isUsable), choices))
    .map(([text, chosen]) => [text, chosen.reduce(refactored, text)])
    .filter(([before, after]) => before !== after && isUsable(after));
}

function pythonPairs() {
  const args = ["-I", "-W", "ignore", join(import.meta.dirname, "refactorings.py"), `${SEED}`];
  return chunk(sample(pythonPrograms), BATCH).flatMap((batch) =>
    JSON.parse(succeeded(new Project().exec("python3", args, { input: JSON.stringify(batch) })).stdout),
  );
}

const LANGUAGES = {
  JavaScript: {
    extension: "cjs",
    pairs: javaScriptPairs,
    run: (files) => Object.fromEntries(files.map(([path, text]) => [path, behaviourOf(text)])),
  },
  Python: {
    extension: "py",
    pairs: pythonPairs,
    run: (files) => observe(new Project({ ...Object.fromEntries(files), "prelude.py": PRELUDE })),
  },
};

/** Only those that the gate vouches for are run: another may never end. */
function vouchedFor(pairs, extension) {
  const cases = pairs.map(([before, after], index) => ({
    path: `program_${index}.${extension}`,
    before,
    after,
  }));
  const project = repository(Object.fromEntries(cases.map(({ path, before }) => [path, before])));
  const judged = project.stage(
    ["verify"],
    cases.map(({ path, before, after }) => edit(path, before, after)),
  );
  return cases.filter((_, index) => !judged[index].held);
}

describe(`the gate on hasty refactorings of generated programs (seed ${SEED})`, () => {
  for (const [language, { extension, pairs, run }] of Object.entries(LANGUAGES)) {
    it(`vouches only for those that behave as before, in ${language}`, (test) => {
      const all = pairs();
      let accepted = 0;
      for (const batch of chunk(all, BATCH)) {
        const cases = vouchedFor(batch, extension);
        const [old, current] = ["before", "after"].map((version) =>
          run(cases.map((one) => [one.path, one[version]])),
        );
        const [broken] = cases
          .filter(({ path }) => old[path] !== current[path])
          .sort((a, b) => a.before.length - b.before.length);
        assert.ok(!broken, `${broken?.before}\nbehaves differently as\n${broken?.after}`);
        accepted += cases.length;
      }
      assert.ok(accepted > 0.15 * all.length && accepted < 0.85 * all.length, `${accepted} of ${all.length}`);
      test.diagnostic(`${language}: ${all.length} edits, ${accepted} vouched for and run`);
    });
  }
});
