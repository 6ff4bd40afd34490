import assert from "node:assert/strict";
import { it } from "node:test";
import { repository } from "../support/project.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");

// More than the passes of one round, so that one fix a pass would leave some undone.
const MANY = 250;
const SHAPES = {
  "names in one import": [
    "a.mjs",
    `import {\n${times(MANY, (n) => `  a${n},\n`)}  rm,\n} from "node:fs";\nrm();\n`,
    'import {\n  rm,\n} from "node:fs";\nrm();\n',
  ],
  "names in one Python import": [
    "a.py",
    `from os import (\n${times(MANY, (n) => `    a${n},\n`)}    sep,\n)\nprint(sep)\n`,
    "from os import (\n    sep,\n)\nprint(sep)\n",
  ],
  "statements at the top level": [
    "a.js",
    times(MANY, (n) => `if (a${n}) {\n  if (b) {\n    go();\n  }\n}\n`),
    times(MANY, (n) => `if (a${n} && b) {\n  go();\n}\n`),
  ],
};

for (const [shape, [file, before, after]] of Object.entries(SHAPES))
  it(`fixes hundreds of ${shape} in one round`, () => {
    const project = repository({ [file]: before });
    project.ok("clean", "--all", "--max-iterations", "1");
    assert.equal(project.read(file), after);
  });

it("applies every fix of a file in which each depends on its neighbours", () => {
  const project = repository({ "a.mjs": `${times(20, (n) => `const a${n} = ${n};\n`)}go();\n` });
  const applied = project.stage(["apply"], project.findings());
  assert.deepEqual(new Set(applied.map(({ outcome }) => outcome)), new Set(["applied"]));
  assert.equal(project.read("a.mjs"), "go();\n");
});

it("lets the earlier of two fixes to the same text win, though it must wait for a third", () => {
  const body = "  if (a) {\n    return 1;\n  } else {\n    // Save the user\n    saveUser();\n  }\n";
  const project = repository({
    "a.js": `export function f(a) {\n  // Load the user\n  loadUser();\n${body}}\n`,
  });
  const graded = project.stage(["verify"], project.findings());
  assert.deepEqual(
    graded.map(({ rule, held, evidence }) => [rule, held ?? evidence]),
    [
      ["narration-comment", "inert"],
      ["needless-else", "proven"],
      ["narration-comment", "overlap"],
    ],
  );
});

it("reads a file with thousands of imports", () => {
  const imports = times(6000, (n) => `import importedName${n} from "a-module";\n`);
  const project = repository({
    "a.mjs": `${imports}export default [${times(6000, (n) => `\n  importedName${n},`)}];\n`,
  });
  assert.match(project.ok("clean", "--all").stdout, /^(Nothing|No edits)/);
});
