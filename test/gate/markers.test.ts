import assert from "node:assert/strict";
import { it } from "node:test";
import { gradeTable } from "../support/grade-table.ts";
import { edit, repository } from "../support/project.ts";

const around = (comment) => `first();\n${comment}\nsecond();`;
const deleting = (comment, beside) => [comment, around(comment), around(""), beside];

gradeTable("a.js", {
  protected: [
    ...[
      "// #ifdef MP-WEIXIN",
      "/// #if DEBUG",
      "/* @if NODE_ENV='test' */",
      "/* develblock:start */",
      "//removeIf(production)",
      "// tag::setup[]",
      "// ANCHOR: setup",
      "// highlight-next-line",
      "/* PLOP_INJECT_IMPORT */",
      "// <snippet_setup>",
      "// [!code focus]",
      "// knip-ignore",
      "// renovate: datasource=npm",
      '// t("status.open")',
      "// i18next-extract-mark-ns-start common",
      "// TRANSLATORS: a verb",
      "/**\n * @openapi\n * /rows:\n */",
    ].map((comment) => deleting(comment)),
    ["one of a pair", `// BEGIN routes\n${around("// END routes")}`, `// BEGIN routes\n${around("")}`],
    ["a string's language", "use(/* GraphQL */ `{ a }`);", "use(`{ a }`);"],
    ["code out of a region", "// #ifdef A\na();\nb();\n// #endif", "// #ifdef A\na();\n// #endif\nb();"],
    ["markers in another order", "// #ifdef A\na();\n// #endif", "// #endif\na();\n// #ifdef A"],
    deleting("// Add the routes", { "gen.js": 'text.replace("  // Add the routes\\n", more);\n' }),
    deleting("// Add the models", { "gen.sh": "sed -n '/\\/\\/ Add the models/,$p' *.js\n" }),
    deleting("// Open the shop now", {
      "a.rst": ".. literalinclude:: a.js\n   :start-after: Open the shop\n",
    }),
    [
      "code across a named comment",
      "a();\n// Shut the shop\nb();",
      "// Shut the shop\na();\nb();",
      { "a.md": '{% include "a.js" start="Shut the shop" %}\n' },
    ],
  ],
  inert: [
    ["layout in a region", "// #ifdef A\na(1,\n2);\n// #endif", "// #ifdef A\na(1, 2);\n// #endif"],
    deleting('// console.log("rows");', { "copy.js": '// console.log("rows");\n' }),
    deleting('// console.log("cols");', { "a.md": 'In a.js:\n\n```js\n// console.log("cols");\n```\n' }),
  ],
});

gradeTable("plot_a.py", {
  protected: [
    ...[
      "# COMMAND ----------",
      '# sphinx_gallery_thumbnail_path = "a.png"',
      "#| echo: false",
      "# --8<-- [start:a]",
    ].map((comment) => deleting(comment)),
    ["a cell's text", "# Databricks notebook source\n# MAGIC select 1", "# Databricks notebook source"],
    ["a prose cell", "# %% [markdown]\n# Load the rows", "# %% [markdown]"],
    ["a gallery's ruler", `"""\nA\n===\n"""\n${around("#".repeat(30))}`, `"""\nA\n===\n"""\n${around("")}`],
  ],
  inert: [deleting("#".repeat(30))],
});

const STAYS = {
  "named.py": "def demo():\n    # Close the connection\n    connection.close()\n",
  "guide.rst": ".. literalinclude:: named.py\n   :end-before: # Close the connection\n",
  "numbered.py":
    'def report(f):\n    # Section 1: Summary\n    f.write("1. Summary section")\n\n    # Section 2: Costs (see B2)\n    f.write("2")\n',
  "spread.js":
    "export function a() {\n  // Step 1: Save the user\n  save(user);\n}\nexport function b() {\n  // Step 2: twice, since one is lost\n  save(user);\n}\n",
  "reason.py":
    'def check(carrier, code):\n    # Validate code only for carriers that require it\n    if carrier in ["dhl"]:\n        validate(code)\n',
  "shape.py": 'def first(response):\n    # response = {"items": [{"id": 7}]}\n    return load()\n',
  "setting.py": '# LOG_LEVEL = "DEBUG"\n\nrun()\n',
  "result.py": 'def spans(text):\n    # split("a b") == [(0, 1), (2, 3)]\n    return find(text)\n',
  "usage.py": '# slugify("Hello World")\ndef slugify(title):\n    return title\n',
  "off.js":
    "export function price(order) {\n  if (false) {\n    // Off because the partner rejects discounts\n    order.total *= 0.9;\n  }\n  return order.total;\n}\n",
  "kept.js": "export const a = 1;\n\n// Kept for the rollback plan\nfunction old() {}\n",
};

it("keeps the comments that say something, and the dead code that one accounts for", () => {
  const project = repository({
    ...STAYS,
    "dead.js":
      "export const a = 1;\n\nfunction copy(rows) {\n  // Because sort works in place\n  return [...rows];\n}\n",
  });
  project.ok("clean", "--all");
  assert.equal(project.git("diff", "--name-only"), "dead.js");
});

const steps = (...marks) =>
  `export function f() {\n${marks[0]}  save(user);\n\n${marks[1]}  load(user);\n}\n`;
const STEPS = ["  // Step 1: Save the user\n", "  // Step 2: Load the user\n"];

it("leaves a new heading whose count began before the diff", () => {
  const project = repository({ "a.js": steps(STEPS[0], "") }).write({ "a.js": steps(...STEPS) });
  project.ok("clean");
  assert.equal(project.read("a.js"), steps(...STEPS));
  project.ok("clean", "--all");
  assert.equal(project.read("a.js"), steps("", ""));
});

it("keeps a reviewer from deleting a shape, or a heading whose count goes on in one that must stay", () => {
  const shape = '    # response = {"items": [{"id": 7}]}\n';
  const project = repository({
    "a.js": steps(STEPS[0], "  // Step 2: Load, because the cache is stale\n"),
    "b.js": steps(...STEPS),
    "c.py": STAYS["shape.py"],
  });
  const edits = [edit("a.js", STEPS[0], ""), edit("b.js", STEPS[0], ""), edit("c.py", shape, "")];
  const judged = project.stage(
    ["verify"],
    edits.map((one) => ({ ...one, cat: "tc-18" })),
  );
  assert.deepEqual(
    judged.map(({ evidence }) => evidence),
    ["unproven", "inert", "unproven"],
  );
});
