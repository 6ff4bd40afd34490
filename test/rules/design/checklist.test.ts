import { code, reportTables } from "./table.ts";

const pair = (name) => `export function used() {}\nexport function ${name}() {}\n`;
const IMPORTER = { "main.js": 'import { used } from "./a.js";\nused();\n' };
const pyPair = (name, above = "") => `def used(): pass\n${above}def ${name}(): pass\n`;
const PY_IMPORTER = { "main.py": "from shop import used\nused()\n" };
const LIBRARY = { "package.json": '{"main": "dist/a.js"}' };
const wrapping = (wrapper, use = "wrap(1, 2);") =>
  `function work(a, b) { return a + b; }\n${wrapper}\n${use}\n`;
const inFunction = (body) => `export function run(first) {\n${body}\n}\n`;
const calling = (name, ...seconds) =>
  `function ${name}(a, unit) { return a + unit; }\n${seconds.map((second) => `${name}(x, ${second});\n`).join("")}`;
const options = (name, more = "") =>
  `export interface Options {\n  size: number;\n  ${name}?: number;\n}\nexport const run = (options: Options) => options.size${more};\n`;
const storing = (name, more = "") =>
  `class Pump:\n    def __init__(self, ${name}=False):\n        self.${name} = ${name}\n    def run(self):\n        return 1${more}\n`;
const named = (name, old) =>
  `// Callers of ${old} get a copy.\nexport function ${name}(id) {\n  return copy(id);\n}\n`;
const shim = (name) =>
  `export const fresh = () => 1;\n// For backward compatibility\nexport const ${name} = fresh;\n`;

reportTables({
  "unused-export": [
    { name: "beside one that is imported", text: pair("orphanA"), beside: IMPORTER, lines: [2] },
    {
      name: "in CommonJS",
      text: "function used() {}\nfunction orphanB() {}\nmodule.exports = { used, orphanB };\n",
      beside: { "main.js": 'const { used } = require("./a");\n' },
      lines: [2],
    },
    {
      name: "in a Python application",
      file: "shop.py",
      text: pyPair("orphan_c"),
      beside: PY_IMPORTER,
      lines: [2],
    },
    {
      name: "in a Python library",
      file: "shop.py",
      text: pyPair("orphan_d"),
      beside: { ...PY_IMPORTER, "pyproject.toml": "[build-system]\n" },
    },
    { name: "under a decorator", file: "shop.py", text: pyPair("orphan_e", "@route\n"), beside: PY_IMPORTER },
    { name: "an entry point", text: pair("orphanF"), beside: { ...IMPORTER, ...LIBRARY } },
    {
      name: "a wildcard entry",
      text: pair("orphanG"),
      beside: { ...IMPORTER, "package.json": '{"exports": {"./*": "./dist/*.js"}}' },
    },
    {
      name: "re-exported with a star",
      text: pair("orphanH"),
      beside: { ...IMPORTER, "index.js": 'export * from "./a.js";\n' },
    },
    {
      name: "imported whole",
      text: pair("orphanI"),
      beside: { ...IMPORTER, "b.js": 'import * as all from "./a.js";\n' },
    },
    {
      name: "named in the docs",
      text: pair("orphanJ"),
      beside: { ...IMPORTER, "README.md": "Call orphanJ.\n" },
    },
    { name: "a file that nothing imports", text: pair("orphanK") },
  ],
  "forwarding-wrapper": [
    {
      name: "an arrow",
      text: wrapping("const wrap = (a, b) => work(a, b);"),
      lines: [2],
      says: /on to `work`/,
    },
    {
      name: "in Python",
      file: "a.py",
      text: "def work(a): print(a)\ndef wrap(a):\n    return work(a)\n",
      lines: [2],
    },
    { name: "other order", text: wrapping("const wrap = (a, b) => work(b, a);") },
    { name: "a default", text: wrapping("const wrap = (a, b = 1) => work(a, b);") },
    { name: "using the result", text: wrapping("const wrap = (a, b) => work(a, b).length;") },
    {
      name: "a callback that drops arguments",
      text: wrapping("const wrap = (a) => work(a);", "rows.map(wrap);"),
    },
    { name: "a builtin", text: wrapping("const wrap = (a, b) => parseInt(a, b);") },
    {
      name: "a library's export",
      text: wrapping("export const wrap = (a, b) => work(a, b);"),
      beside: LIBRARY,
    },
  ],
  "pure-alias": [
    { name: "of a parameter", text: inFunction("const second = first;\nuse(second, second);"), lines: [2] },
    {
      name: "kept from before a change",
      text: inFunction("const second = first;\nfirst = next();\nuse(second);"),
    },
    { name: "changed later", text: inFunction("let second = first;\nsecond += 1;\nuse(second);") },
    { name: "a cast", file: "a.ts", text: inFunction("const second = first as Row;\nuse(second);") },
    {
      name: "awaited",
      file: "a.py",
      text: "async def run(first):\n    second = await first\n    use(second)\n",
    },
  ],
  "constant-argument": [
    {
      name: "three equal literals",
      text: calling("sizeA", '"px"', '"px"', '"px"'),
      lines: [1],
      says: /All 3 calls/,
    },
    {
      name: "by keyword",
      file: "a.py",
      text: "def _size_b(a, unit): return a + unit\n_size_b(1, 2)\n_size_b(2, unit=2)\n_size_b(3, 2)\n",
      lines: [1],
    },
    { name: "one differs", text: calling("sizeC", '"px"', '"px"', '"em"') },
    { name: "a variable", text: calling("sizeD", "unit", "unit", "unit") },
    { name: "exported", text: `export ${calling("sizeE", 1, 1, 1)}` },
    { name: "also passed around", text: `${calling("sizeF", 1, 1, 1)}rows.map(sizeF);\n` },
  ],
  "identical-branches": [
    { name: "if and else", text: inFunction("if (first) {\n  go(1);\n} else {\n  go(1);\n}"), lines: [2] },
    { name: "a conditional expression", file: "a.py", text: "size = 1 if big else 1\n", lines: [1] },
    {
      name: "blocks in Python",
      file: "a.py",
      text: "if big:\n    go()\n    stop()\nelse:\n    go()\n    stop()\n",
      lines: [1],
    },
    {
      name: "the same words, indented otherwise",
      file: "a.py",
      text: "if big:\n    for a in b:\n        go()\n        stop()\nelse:\n    for a in b:\n        go()\n    stop()\n",
    },
    { name: "a different literal", text: inFunction('return first ? "a b" : "a  b";') },
    {
      name: "the last of a row of cases",
      text: inFunction("if (first > 1) go(2);\nelse if (first) go(1);\nelse go(1);"),
    },
    {
      name: "picking an overload",
      file: "a.ts",
      text: inFunction('return typeof first === "string" ? go(first) : go(first);'),
    },
  ],
  "unread-parameter": [
    {
      name: "a parameter",
      text: "function scaleA(size, factor) { return size; }\nscaleA(1, 2);\n",
      lines: [1],
      says: /never reads `factor`/,
    },
    {
      name: "a private method",
      file: "a.py",
      text: "class A:\n    def _scale_b(self, size, factor):\n        return size\n    def run(self):\n        self._scale_b(1, 2)\n",
      lines: [2],
    },
    { name: "a callback", text: "function scaleC(size, factor) { return factor; }\nrows.map(scaleC);\n" },
    {
      name: "read through arguments",
      text: "function scaleD(size, factor) { return size + arguments[1]; }\nscaleD(1, 2);\n",
    },
    {
      name: "read through locals()",
      file: "a.py",
      text: "def scale_e(size, factor):\n    return size % locals()\n",
    },
    {
      name: "read in an f-string",
      file: "a.py",
      text: 'def scale_f(size, factor):\n    return size + f"{factor}"\n',
    },
    { name: "left out of the rest", text: "export function scaleG({ factor, ...rest }) { return rest; }\n" },
    { name: "a public method", text: "export class A { scale(size, factor) { return size; } }\n" },
    {
      name: "a library's export",
      text: "export function scaleH(size, factor) { return size; }\n",
      beside: LIBRARY,
    },
  ],
  "unread-option": [
    {
      name: "set and documented, never read",
      file: "a.ts",
      text: options("jitterA"),
      beside: { "b.ts": "run({ size: 1, jitterA: 2 });\n", "README.md": "Set `jitterA`.\n" },
      lines: [3],
    },
    { name: "read here", file: "a.ts", text: options("jitterB", " + options.jitterB") },
    { name: "read by a key", file: "a.ts", text: options("jitterC", ' + options["jitterC"]') },
    {
      name: "read elsewhere",
      file: "a.ts",
      text: options("jitterD"),
      beside: { "b.ts": "use(options.jitterD);\n" },
    },
    { name: "only stored", file: "a.py", text: storing("loud_e"), lines: [3] },
    { name: "stored and read", file: "a.py", text: storing("loud_f", " + self.loud_f") },
  ],
  "needless-shim": [
    { name: "for a name that never was", was: "", text: shim("staleA"), lines: [3] },
    {
      name: "in a docstring",
      file: "a.py",
      was: "",
      text: 'def stale_b():\n    """Deprecated: use fresh."""\n    return fresh()\n',
      lines: [1],
    },
    { name: "for the old name", was: "export const staleC = () => 1;\n", text: shim("staleC") },
    {
      name: "for a name that another file uses",
      was: "",
      text: shim("staleD"),
      beside: { "b.js": "staleD();\n" },
    },
    { name: "without a diff", text: shim("staleE") },
  ],
  "half-done-rename": [
    {
      name: "left in a comment",
      was: named("getRowA", "getRowA"),
      text: named("copyRowA", "getRowA"),
      lines: [2],
      says: /`getRowA` became `copyRowA`.*a\.js:1/,
    },
    {
      name: "left in another file",
      was: named("getRowB", "this"),
      text: named("copyRowB", "this"),
      beside: { "README.md": "\nCall getRowB.\n" },
      lines: [2],
      says: /README\.md:2/,
    },
    {
      name: "a use that has lost its definition",
      file: "a.py",
      was: code`
        def run(rows):
            total = sum(rows)
            return total`,
      text: code`
        def run(rows):
            amount = sum(rows)
            return total`,
      lines: [2],
    },
    { name: "finished", was: named("getRowC", "getRowC"), text: named("copyRowC", "copyRowC") },
    {
      name: "in the changelog",
      was: named("getRowD", "this"),
      text: named("copyRowD", "this"),
      beside: { "CHANGELOG.md": "Add getRowD.\n" },
    },
    { name: "a plain word in prose", was: named("read", "read"), text: named("duplicate", "read") },
    {
      name: "kept as an alias",
      was: named("getRowE", "this"),
      text: `${named("copyRowE", "this")}export const getRowE = copyRowE;\n`,
    },
    {
      name: "another file has its own",
      was: named("getRowF", "this"),
      text: named("copyRowF", "this"),
      beside: { "b.js": "function getRowF() {}\ngetRowF();\n" },
    },
  ],
});
