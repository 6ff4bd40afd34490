import assert from "node:assert/strict";
import { it } from "node:test";
import { importersOf } from "../../scripts/lib/graph/importers.ts";
import { importsIn } from "../../scripts/lib/graph/neighbours.ts";
import { resolve } from "../../scripts/lib/graph/resolution.ts";
import { openProject } from "../../scripts/lib/workspace/project.ts";
import { draftOf } from "../../scripts/lib/workspace/tree.ts";
import { repository } from "../support/project.ts";

process.chdir(
  repository({
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "@/*": ["./new/*", "./old/*"] } } }),
    "main.ts": 'import "@/cart";\nimport "./old/cart";\n',
    "old/cart.ts": "",
    "main.py": "import cart\n",
    "cart.py": "",
    "pyproject.toml": "",
    "shared/prices.py": "",
  }).root,
);

const create = ({ tree }, path) => tree.accept(draftOf(path, undefined, [{ start: 0, end: 0, text: "\n" }]));
const remove = ({ tree }, path) =>
  tree.accept({ path, before: tree.document(path), after: undefined, replacements: [] });
const importers = ({ index }, path) => importersOf(index, [path], () => true);

it("follows an alias to a file that an edit creates, and back when one deletes it", async () => {
  const project = await openProject({ cache: false });
  const file = () => resolve(project.index, "main.ts", "@/cart").file;
  assert.deepEqual([file(), importers(project, "new/cart.ts")], ["old/cart.ts", []]);
  create(project, "new/cart.ts");
  assert.deepEqual([file(), importers(project, "new/cart.ts")], ["new/cart.ts", ["main.ts"]]);
  remove(project, "new/cart.ts");
  assert.deepEqual([file(), importers(project, "new/cart.ts")], ["old/cart.ts", []]);
});

it("is no longer certain of a path once an edit adds a second file that it can mean", async () => {
  const project = await openProject({ cache: false });
  assert.equal(resolve(project.index, "main.ts", "./old/cart").isCertain, true);
  create(project, "old/cart.js");
  assert.deepEqual(resolve(project.index, "main.ts", "./old/cart"), {
    file: undefined,
    isCertain: false,
    candidates: ["old/cart.js", "old/cart.ts"],
  });
});

it("lets a Python package that an edit creates hide a module", async () => {
  const project = await openProject({ cache: false });
  assert.equal(resolve(project.index, "main.py", "cart").file, "cart.py");
  create(project, "cart/__init__.py");
  assert.equal(resolve(project.index, "main.py", "cart").file, "cart/__init__.py");
  assert.deepEqual(importers(project, "cart/__init__.py"), ["main.py"]);
});

it("follows an edit to the settings of a Python project, and one to a file's own imports", async () => {
  const project = await openProject({ cache: false });
  const { index, tree } = project;
  const append = (path, text) => {
    const end = tree.document(path).text.length;
    tree.accept(draftOf(path, tree.document(path), [{ start: end, end, text }]));
  };
  const seen = () => [resolve(index, "main.py", "prices").file, importsIn(index, "cart.py")];
  assert.deepEqual(seen(), [undefined, []]);
  append("cart.py", "import main\n");
  assert.deepEqual(seen(), [undefined, ["main.py"]]);
  append("pyproject.toml", '[tool.pytest]\npythonpath = ["shared"]\n');
  assert.deepEqual(seen(), ["shared/prices.py", ["main.py"]]);
  tree.reset();
  assert.deepEqual(seen(), [undefined, []]);
});

for (const [way, field] of Object.entries({
  exports: { exports: { ".": "./base.json" } },
  tsconfig: { tsconfig: "base.json" },
}))
  for (const home of ["packages/config", "node_modules/@shop/config"])
    it(`keeps an import that a base configuration keeps, found by "${way}" in ${home}`, () => {
      const importer = 'import { ready } from "./register.js";\nexport const a = 1;\n';
      const project = repository({
        "package.json": JSON.stringify({ private: true, workspaces: ["packages/*"] }),
        "tsconfig.json": JSON.stringify({ extends: "@shop/config", include: ["src"] }),
        "src/a.ts": importer,
        "src/register.ts": 'console.log("registered");\nexport const ready = 1;\n',
        [`${home}/package.json`]: JSON.stringify({ name: "@shop/config", ...field }),
        [`${home}/base.json`]: JSON.stringify({
          compilerOptions: { module: "esnext", verbatimModuleSyntax: true },
        }),
        [`${home}/tsconfig.json`]: JSON.stringify({ compilerOptions: { module: "esnext" } }),
      });
      project.ok("clean", "--all");
      assert.equal(project.read("src/a.ts"), importer);
    });

it("removes the import of a quiet #name only when no condition can make it fail", () => {
  const importing = (name) => `import { z } from "${name}";\nexport const y = 1;\n`;
  const imports = { "#always": "./quiet.js", "#browser": { browser: "./quiet.js" } };
  const project = repository({
    "package.json": JSON.stringify({ private: true, type: "module", imports }),
    "quiet.js": "export const z = 1;\n",
    "a.js": importing("#always"),
    "b.js": importing("#browser"),
  });
  project.ok("clean", "--all");
  assert.deepEqual(
    [project.read("a.js"), project.read("b.js")],
    ["export const y = 1;\n", importing("#browser")],
  );
});
