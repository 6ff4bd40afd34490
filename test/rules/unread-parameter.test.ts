import { table, testRule } from "./support/tester.ts";

const LIBRARY = { "package.json": '{"main": "dist/a.js"}' };

testRule("unread-parameter", [
  table("a.js", [
    {
      name: "a parameter",
      before: "function scaleA(size, factor) { return size; }\nscaleA(1, 2);\n",
      lines: [1],
      says: /never reads `factor`/,
    },
    {
      name: "a private method",
      file: "a.py",
      before:
        "class A:\n    def _scale_b(self, size, factor):\n        return size\n    def run(self):\n        self._scale_b(1, 2)\n",
      lines: [2],
    },
    { name: "a callback", before: "function scaleC(size, factor) { return factor; }\nrows.map(scaleC);\n" },
    {
      name: "read through arguments",
      before: "function scaleD(size, factor) { return size + arguments[1]; }\nscaleD(1, 2);\n",
    },
    {
      name: "read through locals()",
      file: "a.py",
      before: "def scale_e(size, factor):\n    return size % locals()\n",
    },
    {
      name: "read in an f-string",
      file: "a.py",
      before: 'def scale_f(size, factor):\n    return size + f"{factor}"\n',
    },
    {
      name: "left out of the rest",
      before: "export function scaleG({ factor, ...rest }) { return rest; }\n",
    },
    {
      name: "handlers with one signature",
      before: ["server", "input", "server + input"]
        .map((used, at) => `export function handleKind${at}(server, input) { return ${used}; }\n`)
        .join(""),
    },
    { name: "a public method", before: "export class A { scale(size, factor) { return size; } }\n" },
    {
      name: "a library's export",
      before: "export function scaleH(size, factor) { return size; }\n",
      beside: LIBRARY,
    },
    {
      name: "two in a private function",
      before:
        "function tag(text, colour, size) {\n  return text.trim();\n}\nexport const all = (a) => tag(a, 1, 2);\n",
      lines: [1],
      says: /never reads `colour` and `size`/,
    },
  ]),
]);
