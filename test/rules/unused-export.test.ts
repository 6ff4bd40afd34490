import { table, testRule } from "./support/tester.ts";

const pair = (name) => `export function used() {}\nexport function ${name}() {}\n`;
const IMPORTER = { "main.js": 'import { used } from "./a.js";\nused();\n' };
const APP = { ...IMPORTER, "package.json": '{"private": true}' };
const LIBRARY = { "package.json": '{"main": "dist/a.js"}' };
const pyPair = (name, above = "") => `def used(): pass\n${above}def ${name}(): pass\n`;
const PY_IMPORTER = { "main.py": "from shop import used\nused()\n" };
const commandPackage = (name, more = {}) => ({
  "pyproject.toml": `classifiers = ["Software Development :: Libraries"]\n[build-system]\n[project.scripts]\nx = "${name}.cli:main"\n`,
  [`${name}/__init__.py`]: "",
  [`${name}/cli.py`]: "from .shop import used\ndef main(): used()\n",
  ...more,
});
const inFolder = (name, text) => ({
  "package.json": '{"private": true}',
  "main.js": `import { used } from "./${name}/a.js";\nused();\n${text}\n`,
});
const THROUGH_BARREL = { "main.js": 'import { used } from "./barrel.js";\nused();\n' };

testRule("unused-export", [
  table("a.js", [
    { name: "beside one that is imported", before: pair("orphanA"), beside: IMPORTER, lines: [2] },
    {
      name: "in CommonJS",
      before: "function used() {}\nfunction orphanB() {}\nmodule.exports = { used, orphanB };\n",
      beside: { "main.js": 'const a = require("./a");\na.used();\n' },
      lines: [2],
    },
    {
      name: "behind a barrel",
      before: pair("orphanC"),
      beside: { ...THROUGH_BARREL, "barrel.js": 'export { used, orphanC as other } from "./a.js";\n' },
      lines: [2],
    },
    {
      name: "behind a star",
      before: pair("orphanD"),
      beside: { ...THROUGH_BARREL, "barrel.js": 'export * from "./a.js";\n' },
      lines: [2],
    },
    {
      name: "that only call each other",
      before:
        "export function used() {}\nexport const ping = () => pong();\nexport const pong = () => ping();\n",
      beside: IMPORTER,
      lines: [2],
      says: /`ping` and `pong` only use each other/,
    },
    {
      name: "that only call each other across files",
      before:
        'import { tock } from "./b.js";\nexport function used() {}\nexport const tick = () => tock();\n',
      beside: { ...IMPORTER, "b.js": 'import { tick } from "./a.js";\nexport const tock = () => tick();\n' },
      lines: [3],
    },
    {
      name: "with what only it uses",
      before:
        "export function used() {}\nconst LIMIT = 3;\nexport const clamp = (n) => Math.min(n, LIMIT);\n",
      beside: IMPORTER,
      lines: [3],
      says: /nothing else uses `LIMIT`/,
    },
    {
      name: "that only an unused file imports",
      before: pair("orphanE"),
      beside: {
        ...APP,
        "old.js": 'import { orphanE } from "./a.js";\nexport const old = () => orphanE();\n',
      },
      lines: [2],
      says: /^Only unused files use/,
    },
    {
      name: "a type",
      file: "a.ts",
      before: "export function used() {}\nexport interface Spare {}\n",
      beside: IMPORTER,
      lines: [2],
    },
    {
      name: "in a folder that is only copied",
      file: "assets/a.js",
      before: pair("orphanS"),
      beside: inFolder("assets", 'copy(join(root, "assets"));'),
      lines: [2],
    },
    {
      name: "in a folder that is loaded by computed names",
      file: "jobs/a.js",
      before: pair("orphanT"),
      beside: inFolder("jobs", 'const folder = join(root, "jobs");\nimport(join(folder, name));'),
    },
    {
      name: "in a module that a test spies on",
      before: pair("orphanU"),
      beside: { ...APP, "a.test.js": 'import * as a from "./a.js";\nspyOn(a, "used");\n' },
      lines: [2],
    },
    {
      name: "that a test spies on",
      before: pair("orphanV"),
      beside: { ...APP, "a.test.js": 'import * as a from "./a.js";\nspyOn(a, "orphanV");\n' },
    },
    {
      name: "in a module that a test loads by its path",
      before: pair("orphanW"),
      beside: { ...APP, "a.test.js": 'const { used } = await load("./a.js");\nused();\n' },
      lines: [2],
    },
    {
      name: "that a test reads after loading it by its path",
      before: pair("orphanX"),
      beside: { ...APP, "a.test.js": 'const { orphanX } = await load("./a.js");\norphanX();\n' },
    },
    {
      name: "in a file that a linter's settings name",
      before: pair("orphanY"),
      beside: { ...APP, "eslint.config.js": 'export default [{ files: ["a.js"] }];\n' },
      lines: [2],
    },
    {
      name: "among the helpers of tests",
      file: "test/a.js",
      before: `${pair("orphanZ")}export function teardown() {}\n`,
      beside: { "test/b.test.js": IMPORTER["main.js"] },
      lines: [2],
    },
    { name: "in a test's input", file: "test/input/a.js", before: pair("spareA"), beside: APP },
    {
      name: "in a module that is imported after a line break",
      file: "later.js",
      before: pair("spareB"),
      beside: { ...APP, "main.js": 'const { used } = await import(\n  "./later.js"\n);\nused();\n' },
      lines: [2],
    },
    {
      name: "that only an example in a plan imports",
      before: pair("spareC"),
      beside: { ...APP, "plan.md": '```js\nimport { spareC } from "./a.js";\n```\n' },
      lines: [2],
    },
    {
      name: "that a page of Markdown imports",
      before: pair("spareD"),
      beside: { ...APP, "page.md": '<script setup>\nimport { spareD } from "./a.js";\n</script>\n' },
    },
    {
      name: "that a bundle has a copy of",
      before: pair("spareE"),
      beside: { ...APP, "app.min.js": "function spareE(){}\n" },
      lines: [2],
    },
    { name: "an entry point", before: pair("orphanF"), beside: { ...IMPORTER, ...LIBRARY } },
    {
      name: "a wildcard entry",
      before: pair("orphanG"),
      beside: { ...IMPORTER, "package.json": '{"exports": {"./*": "./dist/*.js"}}' },
    },
    {
      name: "offered by an entry point's star",
      before: pair("orphanH"),
      beside: { ...APP, "index.js": 'export * from "./a.js";\n' },
    },
    {
      name: "in a module that is passed on whole",
      before: pair("orphanI"),
      beside: { ...IMPORTER, "b.js": 'import * as all from "./a.js";\nregister(all);\n' },
    },
    {
      name: "used under another name behind a barrel",
      before: pair("orphanJ"),
      beside: {
        ...IMPORTER,
        "barrel.js": 'export { orphanJ as other } from "./a.js";\n',
        "b.js": 'import { other } from "./barrel.js";\nother();\n',
      },
    },
    {
      name: "named with its file in a setting",
      before: pair("orphanK"),
      beside: { ...IMPORTER, "serverless.yml": "handler: a.orphanK\n" },
    },
    { name: "in a file that nothing imports", before: pair("orphanL") },
    {
      name: "used by a test",
      before: pair("orphanM"),
      beside: { ...APP, "a.test.js": 'import { orphanM } from "./a.js";\norphanM();\n' },
    },
    {
      name: "used by a test through the build's output",
      file: "src/a.ts",
      before: pair("orphanR"),
      beside: {
        "package.json": '{"private": true}',
        "src/main.ts": 'import { used } from "./a";\nused();\n',
        "test/a.test.js": 'const { orphanR } = require("../dist/a");\norphanR();\n',
      },
    },
    {
      name: "used by its own file",
      before: "export const used = () => inner();\nexport const inner = () => 1;\n",
      beside: IMPORTER,
    },
    {
      name: "imported later",
      before: pair("orphanN"),
      beside: { ...IMPORTER, "b.js": 'import("./a.js").then((all) => all.orphanN());\n' },
    },
    {
      name: "imported by a file that does not parse",
      before: pair("orphanO"),
      beside: { ...IMPORTER, "page.astro": '---\nimport { orphanO } from "./a.js";\n---\n' },
    },
    {
      name: "tagged as public",
      before: "export function used() {}\n/** @public */\nexport function orphanP() {}\n",
      beside: IMPORTER,
    },
    {
      name: "silenced",
      before: "export function used() {}\n// tidyline-ignore unused-export\nexport function orphanQ() {}\n",
      beside: IMPORTER,
    },
  ]),
  table("shop.py", [
    { name: "in an application", before: pyPair("orphan_a"), beside: PY_IMPORTER, lines: [2] },
    {
      name: "that a package only passes on",
      file: "store/shop.py",
      before: pyPair("orphan_b"),
      beside: {
        "pyproject.toml": "",
        "store/__init__.py": 'from .shop import orphan_b, used\n\n__all__ = ["orphan_b", "used"]\n',
        "main.py": "import store\nstore.used()\n",
      },
      lines: [2],
    },
    { name: "a constant", before: "def used(): pass\nSPARE = 3\n", beside: PY_IMPORTER, lines: [2] },
    {
      name: "in a library",
      before: pyPair("orphan_c"),
      beside: { ...PY_IMPORTER, "pyproject.toml": "[build-system]\n" },
    },
    {
      name: "in a script that another starts",
      before: `${pyPair("orphan_i")}used()\n`,
      beside: { "pyproject.toml": "", "main.py": 'run(["python", "shop.py"])\n' },
      lines: [2],
    },
    {
      name: "imported from where its module used to be",
      file: "jobs/daily/shop.py",
      before: `${pyPair("orphan_j")}used()\n`,
      beside: { "pyproject.toml": "", "main.py": "from jobs.shop import orphan_j\norphan_j()\n" },
    },
    {
      name: "inside a library that installs commands",
      file: "kiosk/shop.py",
      before: pyPair("orphan_k"),
      beside: commandPackage("kiosk"),
      lines: [2],
    },
    {
      name: "in the __all__ of such a library",
      file: "market/shop.py",
      before: `${pyPair("orphan_l")}__all__ = ["orphan_l"]\n`,
      beside: commandPackage("market"),
    },
    {
      name: "in a module that its reference documents",
      file: "bazaar/shop.py",
      before: pyPair("orphan_m"),
      beside: commandPackage("bazaar", { "docs/api.rst": ".. automodule:: bazaar.shop\n   :members:\n" }),
    },
    {
      name: "in a module that is imported by a literal name",
      file: "depot/shop.py",
      before: `${pyPair("orphan_n")}def read_later(): pass\n`,
      beside: commandPackage("depot", { "main.py": 'import_module("depot.shop").read_later()\n' }),
      lines: [2],
    },
    {
      name: "in a module that a framework is given",
      file: "outlet/shop.py",
      before: pyPair("orphan_o"),
      beside: commandPackage("outlet", { "main.py": 'app.config.from_object("outlet.shop")\n' }),
    },
    {
      name: "in a package whose modules are searched",
      file: "stall/shop.py",
      before: pyPair("orphan_p"),
      beside: commandPackage("stall", { "main.py": "import stall\nrun(iter_modules(stall.__path__))\n" }),
    },
    {
      name: "a helper in a test",
      file: "test_shop.py",
      before:
        "def test_total(): pass\ndef make_order(): pass\nclass TestTill: pass\ndef setup_module(): pass\n",
      lines: [2],
    },
    {
      name: "in a module that has the name of a hidden folder",
      file: "booth/shop.py",
      before: pyPair("orphan_q"),
      beside: commandPackage("booth", { "main.py": 'print(home / ".shop")\n' }),
      lines: [2],
    },
    {
      name: "in a module that is named like its function",
      file: "arcade/used.py",
      before: pyPair("orphan_r"),
      beside: {
        "pyproject.toml": "",
        "arcade/__init__.py": "from .used import used\n",
        "main.py": "from arcade import used\nused()\n",
      },
      lines: [2],
    },
    {
      name: "passed on by a package that holds no command",
      file: "extras/goods.py",
      before: pyPair("orphan_s"),
      beside: {
        "pyproject.toml": '[build-system]\n[project.scripts]\nx = "main:run"\n',
        "extras/__init__.py": "from .goods import orphan_s, used\n",
        "main.py": "from extras import used\nused()\n",
      },
      lines: [2],
    },
    { name: "under a decorator", before: pyPair("orphan_d", "@route\n"), beside: PY_IMPORTER },
    {
      name: "read from the module",
      before: pyPair("orphan_e"),
      beside: { "main.py": "import shop as s\ns.used(s.orphan_e)\n" },
    },
    {
      name: "taken by a star",
      before: pyPair("orphan_f"),
      beside: { "main.py": "from shop import *\nused(orphan_f)\n" },
    },
    {
      name: "patched by a test",
      before: pyPair("orphan_g"),
      beside: { ...PY_IMPORTER, "test_shop.py": 'patch("shop.orphan_g")\n' },
    },
    {
      name: "a class whose base may register it",
      before: "from orm import Model\ndef used(): pass\nclass Order(Model): pass\n",
      beside: PY_IMPORTER,
    },
    {
      name: "in a module that is searched",
      before: pyPair("orphan_h"),
      beside: { "main.py": "import shop\ngetattr(shop, input())()\n" },
    },
  ]),
]);
