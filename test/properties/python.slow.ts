import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { chunk } from "../../scripts/lib/system/collections.ts";
import { repository } from "../support/project.ts";
import { observe } from "./python-behaviour.ts";
import { PRELUDE, programs } from "./python-programs.ts";

const RUNS = Number(process.env.TIDYLINE_PROPERTY_RUNS ?? 120);
const SEED = Number(process.env.TIDYLINE_PROPERTY_SEED ?? 1);
const BATCH = 125;

describe(`generated Python programs (seed ${SEED})`, () => {
  for (const [number, batch] of chunk(fc.sample(programs, { numRuns: RUNS, seed: SEED }), BATCH).entries()) {
    it(`behave the same after clean (batch ${number + 1})`, () => {
      const files = Object.fromEntries(batch.map((text, index) => [`program_${index}.py`, text]));
      const project = repository({ ...files, "prelude.py": PRELUDE });
      const before = observe(project);
      project.ok("clean", "--all");
      const after = observe(project);

      const valid = Object.keys(files).filter((name) => before[name] !== "invalid\n");
      for (const name of valid) {
        if (after[name] === before[name]) continue;
        assert.fail(`${name} behaves differently:\n${project.git("diff", "--function-context", name)}`);
      }
      const firstFunctionOn = (text) => text.slice(text.indexOf("def first"));
      const edited = valid.filter(
        (name) => firstFunctionOn(project.read(name)) !== firstFunctionOn(files[name]),
      );
      assert.ok(edited.length > batch.length * 0.7, `only ${edited.length} of ${batch.length} were edited`);
      assert.equal(project.ok("clean", "--all", "--dry-run").stdout, "");
    });
  }
});
