import { table, testRule } from "./support/tester.ts";

const pair = (name) => `export function used() {}\nexport function ${name}() {}\n`;
const IMPORTER = { "main.js": 'import { used } from "./a.js";\nused();\n' };
const pyPair = (name, above = "") => `def used(): pass\n${above}def ${name}(): pass\n`;
const PY_IMPORTER = { "main.py": "from shop import used\nused()\n" };
const LIBRARY = { "package.json": '{"main": "dist/a.js"}' };

testRule("unused-export", [
  table("a.js", [
    { name: "beside one that is imported", before: pair("orphanA"), beside: IMPORTER, lines: [2] },
    {
      name: "in CommonJS",
      before: "function used() {}\nfunction orphanB() {}\nmodule.exports = { used, orphanB };\n",
      beside: { "main.js": 'const { used } = require("./a");\n' },
      lines: [2],
    },
    {
      name: "in a Python application",
      file: "shop.py",
      before: pyPair("orphan_c"),
      beside: PY_IMPORTER,
      lines: [2],
    },
    {
      name: "in a Python library",
      file: "shop.py",
      before: pyPair("orphan_d"),
      beside: { ...PY_IMPORTER, "pyproject.toml": "[build-system]\n" },
    },
    {
      name: "under a decorator",
      file: "shop.py",
      before: pyPair("orphan_e", "@route\n"),
      beside: PY_IMPORTER,
    },
    { name: "an entry point", before: pair("orphanF"), beside: { ...IMPORTER, ...LIBRARY } },
    {
      name: "a wildcard entry",
      before: pair("orphanG"),
      beside: { ...IMPORTER, "package.json": '{"exports": {"./*": "./dist/*.js"}}' },
    },
    {
      name: "re-exported with a star",
      before: pair("orphanH"),
      beside: { ...IMPORTER, "index.js": 'export * from "./a.js";\n' },
    },
    {
      name: "imported whole",
      before: pair("orphanI"),
      beside: { ...IMPORTER, "b.js": 'import * as all from "./a.js";\n' },
    },
    {
      name: "named in the docs",
      before: pair("orphanJ"),
      beside: { ...IMPORTER, "README.md": "Call orphanJ.\n" },
    },
    { name: "a file that nothing imports", before: pair("orphanK") },
  ]),
]);
