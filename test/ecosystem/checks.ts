import { join } from "node:path";
import { execaSync } from "execa";
import { ENV } from "../support/project.ts";

// A check runs a command in a project and gives the names of what passed and what failed. The names
// hold no line numbers or timings, so that two runs can be compared.

const TAP_RESULT = /^ *(not ok|ok) \d+ (?:- )?(.*)$/gm;
const TYPE_ERROR = /^(?:(\S+)\(\d+,\d+\): )?error (TS\d+: .*)$/gm;
const TIMEOUT_MINUTES = 20;

/** Runs a shell line in a project, with Tidyline and the project's own tools on the PATH. */
export const run = (project, line) =>
  execaSync("bash", ["-c", line], {
    cwd: project.root,
    env: { ...ENV, PATH: `${project.path("node_modules/.bin")}:${ENV.PATH}`, NO_COLOR: "1" },
    extendEnv: false,
    input: "",
    all: true,
    reject: false,
    timeout: TIMEOUT_MINUTES * 60_000,
  });

/** A command that prints TAP. */
export const tests = (line) => ({
  unit: "tests",
  run(project) {
    const output = run(project, line).all;
    const results = [...output.matchAll(TAP_RESULT)].filter(([, , name]) => !/# (SKIP|TODO)/i.test(name));
    const named = (verdict) => results.filter((result) => result[1] === verdict).map(nameOf);
    return { passed: named("ok"), failed: named("not ok"), output };
  },
});

/** Some tests put a port or a duration in their name. */
const nameOf = ([, , name]) => name.replace(/ # time=.*/, "").replace(/\d+/g, "0");

/** The project's own TypeScript. Every source file that it reads passes, and every error fails. */
export const types = (flags) => ({
  unit: "files typed",
  run(project) {
    const output = run(project, `node_modules/.bin/tsc --noEmit --pretty false --listFiles ${flags}`).all;
    const failed = [...output.matchAll(TYPE_ERROR)].map(([, file, message]) => `${file}: ${message}`);
    const passed = output.split("\n").filter((line) => line.startsWith(`${project.root}/`));
    return { passed, failed, output };
  },
});

const PYTHON_TAP = join(import.meta.dirname, "tap.py");

export const pythonTests = (module, suite) =>
  tests(`PYTHONPATH="$PWD/src" python3 "${PYTHON_TAP}" test ${module} ${suite}`);

export const pythonCompiles = { ...tests(`python3 "${PYTHON_TAP}" compile src`), unit: "files compile" };

export const pytestTests = (flags) =>
  tests(
    `PYTHONPATH=.tools:src python3 -m pytest -p no:cacheprovider -q -rA ${flags} | sed -E 's/^PASSED /ok 1 - /; s/^(FAILED|ERROR) /not ok 1 - /'`,
  );

/** mypy names no file that passes, so the files are counted. */
export const mypyTypes = (paths) => ({
  unit: "files typed",
  run(project) {
    const output = run(project, `PYTHONPATH=.tools python3 -m mypy ${paths}`).all;
    const failed = [...output.matchAll(/^(\S+?):\d+: error: (.*)$/gm)].map(
      ([, file, text]) => `${file}: ${text}`,
    );
    return {
      passed: Array(Number(/(\d+) source file/.exec(output)?.[1] ?? 0)).fill("a file"),
      failed,
      output,
    };
  },
});

/** A few tests need what a tarball lacks. They must then fail afterwards too. */
const MOST_FAILING = 0.02;

export function baseline(project, check) {
  const result = check.run(project);
  const { passed, failed, output } = result;
  if (passed.length > 0 && failed.length <= passed.length * MOST_FAILING) return result;
  throw new Error(`no baseline (${tally(check, result)}):\n${output.slice(-2000)}`);
}

export const tally = ({ unit }, { passed, failed }) =>
  `${passed.length} ${unit}${failed.length > 0 ? ` (${failed.length} fail)` : ""}`;

/** The names in one list that another lacks. A name may be there several times. */
function missing(names, others) {
  const left = new Map();
  for (const name of others) left.set(name, (left.get(name) ?? 0) + 1);
  return names.filter((name) => left.set(name, (left.get(name) ?? 0) - 1).get(name) < 0);
}

export const differences = (before, after) => [
  ...missing(after.failed, before.failed).map((name) => `now fails: ${name}`),
  ...missing(before.failed, after.failed).map((name) => `no longer fails: ${name}`),
  ...missing(before.passed, after.passed).map((name) => `no longer passes: ${name}`),
];
