import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { chunk } from "../../scripts/lib/system/collections.ts";
import { repository, succeeded } from "../support/project.ts";
import { PRELUDE, programs } from "./python-programs.ts";

const RUNS = Number(process.env.TIDYLINE_PROPERTY_RUNS ?? 120);
const SEED = Number(process.env.TIDYLINE_PROPERTY_SEED ?? 1);
const BATCH = 500;

/** Calls each program's functions on awkward values, and prints what each program did as JSON. */
const DRIVER = `
import contextlib, glob, io, json, warnings
from prelude import Fickle, Odd, finish, shown
warnings.simplefilter("ignore")
PAIRS = [(None, None), (None, 1), (0, 1), (1, 0), (2, 2), (1, None), ({1}, {2}), (float("nan"), 1), (Odd(), "s")]

def observe(path):
    names = {}
    exec(compile(open(path).read(), path, "exec"), names)
    for function in (names["first"], names["second"], names["third"]):
        print(function.__doc__)
        for pair in [*PAIRS, (Fickle(), 1), (0, Fickle())]:
            try:
                print(shown(finish(function(*pair))))
            except Exception as error:
                print(type(error), error, type(error.__context__))
            print(names["x"], names["total"])

seen = {}
for path in glob.glob("program_*.py"):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            observe(path)
        except SyntaxError:
            print("invalid")
    seen[path] = output.getvalue()
print(json.dumps(seen))
`;

const observe = (project) => JSON.parse(succeeded(project.exec("python3", ["-c", DRIVER])).stdout);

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
