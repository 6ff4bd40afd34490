import { PROJECTS } from "../../ecosystem/projects.ts";

/** A project of the ecosystem test, with the code in it that operations edit. */
const project = (name, tries, paths) => {
  const entry = PROJECTS.find((one) => one.name === name);
  return { ...entry, paths: paths ?? entry.paths, tries };
};

/** For the full form. Each language gets more than 500 tries of each operation. */
export const FULL = {
  javascript: [
    project("minimist", 100, ["index.js"]),
    project("qs", 500, ["lib"]),
    project("avvio", 400, ["index.js", "lib"]),
    project("fastify", 900, ["fastify.js", "lib"]),
    project("zod", 500, ["src/v3", "src/v4"]),
    project("rxjs", 400, ["src/internal"]),
  ],
  python: ["argparse", "configparser", "difflib", "enum", "textwrap", "tomllib", "json", "_pydecimal"].map(
    (name) => project(name, 330),
  ),
};

/** For `test:slow`: the projects whose checks are quickest. */
export const SHORT = [
  project("minimist", 50, ["index.js"]),
  project("qs", 100, ["lib"]),
  project("rxjs", 50, ["src/internal/operators"]),
  project("configparser", 75),
  project("textwrap", 50),
];
