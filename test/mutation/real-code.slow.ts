import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import fc from "fast-check";
import { groupBy } from "../../scripts/lib/system/collections.ts";
import { CHECKOUT, edit, Project, repository, succeeded } from "../support/project.ts";
import { breakingEdits } from "./javascript.ts";

const PER_KIND = Number(process.env.TIDYLINE_MUTANTS_PER_KIND ?? 8);
const SEED = Number(process.env.TIDYLINE_PROPERTY_SEED ?? 1);
const KINDS = ["operator", "literal", "condition", "order", "name"];
const LONGEST_FILE = 30_000;
const PYTHON_MODULES = `base64 bisect calendar cmd colorsys csv difflib fnmatch fractions getopt glob graphlib heapq
  netrc posixpath pprint queue quopri sched shlex string textwrap`;

/** Mutants that behave as the original does, so that the gate may vouch for them. Each has been read,
 * and is known by how its code starts. */
const EQUIVALENT = [
  // A class is never falsy.
  "tag?.nodeClass || YAMLSeq.YAMLSeq",
  // No operand has an effect or guards another, and only the truth of the whole is used.
  "ch === '\\t' || ch === ' '",
  "up !== ctorProto && up",
  "(tagName === YAMLSeq.YAMLSeq.tagName && expType === 'seq') ||",
];

function filesOf(folder, isWanted, prefix) {
  const names = readdirSync(folder).filter(isWanted).sort();
  const files = names.map((name) => [`${prefix}/${name}`, readFileSync(join(folder, name), "utf8")]);
  return files.filter(([, text]) => text.length < LONGEST_FILE);
}

const inPackage = (folder, prefix) =>
  filesOf(join(CHECKOUT, "node_modules", folder), (name) => /^[^.]+\.[jt]s$/.test(name), prefix);

const ofScripts = (project, files) =>
  files.flatMap(([path]) => breakingEdits(path, project.read(path)).map((mutant) => ({ path, ...mutant })));

function standardLibrary() {
  const folder = new Project().exec("python3", ["-c", "import os; print(os.path.dirname(os.__file__))"]);
  const wanted = PYTHON_MODULES.split(/\s+/).map((name) => `${name}.py`);
  return filesOf(folder.stdout.trim(), (name) => wanted.includes(name), "lib").filter(
    ([, text]) => Buffer.byteLength(text) === text.length,
  );
}

function ofPython(project, files) {
  const script = join(import.meta.dirname, "breaking.py");
  const { stdout } = succeeded(project.exec("python3", ["-I", script, ...files.map(([path]) => path)]));
  return Object.entries(JSON.parse(stdout)).flatMap(([path, own]) =>
    own.map((mutant) => ({ path, ...mutant })),
  );
}

const CORPUS = {
  JavaScript: [
    () => [
      ...inPackage("commander/lib", "commander"),
      ...inPackage("picomatch/lib", "picomatch"),
      ...inPackage("yaml/dist/compose", "yaml"),
    ],
    ofScripts,
  ],
  TypeScript: [
    () => [...inPackage("zod/src/v4/core", "zod"), ...inPackage("zod/src/v3/helpers", "zod3")],
    ofScripts,
  ],
  Python: [standardLibrary, ofPython],
};

describe(`the gate on mutants of real code (seed ${SEED})`, () => {
  for (const [language, [filesFor, mutantsOf]] of Object.entries(CORPUS)) {
    it(`vouches for none that changes behaviour in ${language}`, (test) => {
      const files = filesFor();
      const project = repository(Object.fromEntries(files));
      const byKind = groupBy(mutantsOf(project, files), ({ kind }) => kind);
      const mutants = KINDS.flatMap((kind) => {
        const length = Math.min(PER_KIND, byKind.get(kind).length);
        return fc.sample(fc.shuffledSubarray(byKind.get(kind), { minLength: length, maxLength: length }), {
          seed: SEED,
          numRuns: 1,
        })[0];
      });
      const judged = project.stage(
        ["verify"],
        mutants.map(({ kind, path, start, end, text }) => ({
          ...edit(path, project.read(path).slice(start, end), text, { offset: start }),
          rule: kind,
        })),
      );

      const vouchedFor = judged.filter(({ held }) => !held).map(({ edits: [one] }) => one.new_string);
      assert.deepEqual(
        vouchedFor.filter((code) => !EQUIVALENT.some((start) => code.startsWith(start))),
        [],
      );
      // A mutant that a rail stops says nothing about the evidence.
      const graded = judged.filter(({ evidence, held }) => evidence || held === "differs");
      const differing = graded.filter(({ held }) => held === "differs");
      assert.deepEqual([...new Set(graded.map(({ rule }) => rule))], KINDS);
      assert.ok(
        graded.length > 0.7 * mutants.length,
        `only ${graded.length} of ${mutants.length} were graded`,
      );
      test.diagnostic(
        `${language}: ${mutants.length} mutants, ${graded.length} past the rails, ${differing.length} differ, ${vouchedFor.length} equivalent`,
      );
    });
  }
});
