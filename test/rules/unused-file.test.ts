import assert from "node:assert/strict";
import { it } from "node:test";
import { repository } from "../support/project.ts";
import { table, testRule } from "./support/tester.ts";

const MODULE = "export const spare = 1;\n";
const app = (main = "", manifest = {}) => ({
  "package.json": JSON.stringify({ private: true, ...manifest }),
  "src/main.js": `${main}\nconsole.log(1);\n`,
});
const PY_MODULE = "def spare():\n    return 1\n";
const pyApp = (main = "", settings = "") => ({
  "pyproject.toml": settings,
  "main.py": `${main}\nprint(1)\n`,
});

testRule("unused-file", [
  table("src/old.js", [
    { name: "that nothing imports", before: MODULE, beside: app(), lines: [1], says: /`old.js`/ },
    {
      name: "that only an unused file imports",
      before: MODULE,
      beside: { ...app(), "src/older.js": 'export { spare } from "./old.js";\n' },
      lines: [1],
      says: /Only unused files/,
    },
    { name: "that a comment names", before: MODULE, beside: app("// See old.js."), lines: [1] },
    {
      name: "that a sentence in data names",
      file: "src/noted.js",
      before: MODULE,
      beside: { ...app(), "todo.json": '{"next": "Move the old helpers to src/noted.js"}' },
      lines: [1],
    },
    {
      name: "among scripts, though it only exports",
      file: "scripts/spare.js",
      before: MODULE,
      beside: app(),
      lines: [1],
    },
    {
      name: "a component that only describes itself",
      file: "src/badge.js",
      before: 'export const Badge = () => 1;\nBadge.displayName = "Badge";\n',
      beside: app(),
      lines: [1],
    },
    { name: "a task runner's task", file: "tasks/pack.js", before: MODULE, beside: app() },
    { name: "that may be a tool's by its name", file: "src/karma-conf.js", before: MODULE, beside: app() },
    {
      name: "deep in a folder that is only served",
      file: "src/client/parts/badge.js",
      before: MODULE,
      beside: app('serve(join(__dirname, "client"));'),
      lines: [1],
    },
    { name: "that is imported", before: MODULE, beside: app('import "./old.js";') },
    { name: "of a project whose start is not known", before: MODULE },
    { name: "a script", file: "src/job.js", before: "console.log(2);\n", beside: app() },
    {
      name: "whose build a script runs",
      file: "src/nightly.ts",
      before: MODULE,
      beside: app("", { scripts: { night: "node dist/nightly.js" } }),
    },
    { name: "a command", file: "src/count.js", before: MODULE, beside: app("", { bin: "src/count.js" }) },
    {
      name: "a worker",
      file: "src/hasher.js",
      before: MODULE,
      beside: app('new Worker(new URL("./hasher.js", import.meta.url));'),
    },
    {
      name: "a plugin",
      file: "src/addons/one.js",
      before: MODULE,
      beside: app('await import("./addons/" + process.argv[2]);'),
    },
    {
      name: "a framework's page",
      file: "src/app/shop/page.jsx",
      before: MODULE,
      beside: app("", { dependencies: { next: "15" } }),
    },
    { name: "a tool's settings", file: "vite.config.js", before: MODULE, beside: app() },
    {
      name: "that a test imports",
      before: MODULE,
      beside: { ...app(), "test/old.js": 'import "../src/old.js";\n' },
    },
  ]),
  table("shop/marc_import.py", [
    { name: "that nothing imports", before: PY_MODULE, beside: pyApp(), lines: [1] },
    {
      name: "of a package that only installs commands",
      before: PY_MODULE,
      beside: { ...pyApp("", '[build-system]\n[project.scripts]\ns = "main:run"\n'), "shop/__init__.py": "" },
      lines: [1],
    },
    { name: "of a library", before: PY_MODULE, beside: pyApp("", "[build-system]\n") },
    { name: "a script", before: `${PY_MODULE}if __name__ == "__main__":\n    spare()\n`, beside: pyApp() },
    {
      name: "a command",
      file: "shop/remind.py",
      before: PY_MODULE,
      beside: pyApp("", '[project.scripts]\nr = "shop.remind:spare"\n'),
    },
    {
      name: "that a server is pointed at",
      file: "shop/web.py",
      before: PY_MODULE,
      beside: { ...pyApp(), Procfile: "web: gunicorn shop.web:spare\n" },
    },
    {
      name: "loaded by a computed name",
      file: "shop/styles/plain.py",
      before: PY_MODULE,
      beside: pyApp('import importlib\nimportlib.import_module(f"shop.styles.{input()}")'),
    },
  ]),
]);

it("does not take the plan of an earlier audit for an importer", () => {
  const project = repository({
    "package.json": '{ "private": true }',
    "main.js": "start();\n",
    "old.js": 'import { older } from "./older.js";\nexport const old = () => older;\n',
    "older.js": "export const older = 1;\n",
  });
  const unused = () =>
    project.findings(".").flatMap(({ rule, file }) => (rule === "unused-file" ? file : []));
  assert.deepEqual(unused(), ["old.js", "older.js"]);
  project.ok("audit");
  assert.deepEqual(unused(), ["old.js", "older.js"]);
});
