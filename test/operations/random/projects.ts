import { mypyTypes, pytestTests } from "../../ecosystem/checks.ts";
import { PROJECTS } from "../../ecosystem/projects.ts";
import { wheelPackage, withPythonTools } from "../../ecosystem/sources.ts";

/** A project of the ecosystem test, with the code in it that operations edit. */
const project = (name, tries, paths) => {
  const entry = PROJECTS.find((one) => one.name === name);
  return { ...entry, paths: paths ?? entry.paths, tries };
};

/** Two of tomllib's tests count stack frames exactly, and every new function adds one. */
const withoutFrameCounts = (check) => ({
  ...check,
  run(folder) {
    const { passed, failed, output } = check.run(folder);
    const counts = (name) => !name.includes("_recursion_limit");
    return { passed: passed.filter(counts), failed: failed.filter(counts), output };
  },
});

const MYPY = "ignore_missing_imports = True\nstrict_bytes = False\nexclude = /tests/";
const STRICT_MYPY = `${MYPY}\nstrict = True\nwarn_unused_ignores = False`;

/** A typed package. Few wheels have their tests. */
const typed = (spec, settings, ...checks) => ({
  name: spec.split("=")[0],
  fetch: () => withPythonTools(wheelPackage(spec), settings),
  paths: ["src"],
  checks: [...checks, mypyTypes(`src/${spec.split("=")[0]}`)],
  tries: 50,
});

const tomllib = project("tomllib", 50);

/** For the full form, with the tries of each operation. In each language they come to more than 500. */
export const FULL = {
  javascript: [
    project("minimist", 20, ["index.js"]),
    project("qs", 90, ["lib"]),
    project("avvio", 80, ["index.js", "lib"]),
    project("fastify", 160, ["fastify.js", "lib"]),
    project("zod", 80, ["src/v3", "src/v4"]),
    project("rxjs", 90, ["src/internal"]),
  ],
  python: [
    ...["argparse", "configparser", "difflib", "enum", "textwrap", "json", "_pydecimal"].map((name) =>
      project(name, 66),
    ),
    { ...tomllib, checks: tomllib.checks.map(withoutFrameCounts) },
    typed("h11==0.14.0", STRICT_MYPY, pytestTests("src/h11/tests -k 'not against_stdlib_http'")),
    typed("packaging==24.2", STRICT_MYPY),
    typed("click==8.1.8", MYPY),
  ],
};

/** For `test:slow`: the projects whose checks are quickest, with the tries of all operations together. */
export const SHORT = [
  project("minimist", 50, ["index.js"]),
  project("qs", 100, ["lib"]),
  project("rxjs", 50, ["src/internal/operators"]),
  project("configparser", 75),
  project("textwrap", 50),
];
