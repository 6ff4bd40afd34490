import { table, testRule } from "./support/tester.ts";

const heir = (name, base) =>
  `export class ${name}${base ? ` extends ${base}` : ""} { run() { return 1; } }\n`;
const tower = (...names) => names.map((name, at) => heir(name, names[at - 1])).join("");
const pyTower = (...names) =>
  names.map((name, at) => `class ${name}(${names[at - 1] ?? ""}):\n    def run(self): pass\n`).join("");

testRule("deep-inheritance", [
  table("a.js", [
    {
      name: "a fourth level",
      before: tower("A1", "A2", "A3", "A4"),
      lines: [4],
      says: /A3, A2, A1/,
      sev: "low",
    },
    { name: "three levels", before: tower("B1", "B2", "B3") },
    {
      name: "across files",
      file: "a.ts",
      before: `import { C3 as Base3 } from "./c3.js";\n${heir("C4", "Base3")}`,
      beside: {
        "c3.ts": `import * as low from "./c2.js";\n${heir("C3", "low.C2")}`,
        "c2.ts": tower("C1", "C2"),
      },
      lines: [2],
    },
    {
      name: "across Python modules",
      file: "a.py",
      before: "from .towers import D3\nclass D4(D3):\n    def run(self): pass\n",
      beside: { "towers.py": pyTower("D1", "D2", "D3") },
      lines: [2],
    },
    {
      name: "another package's class of the same name",
      before: `import { E3 } from "lib";\n${heir("E4", "E3")}`,
      beside: { "e.js": tower("E1", "E2", "E3") },
    },
    { name: "errors", before: tower("AppError", "IoError", "DiskError", "FullError") },
    {
      name: "a framework's many heirs",
      before: tower("F1", "F2", "F3") + ["F4", "F5", "F6", "F7"].map((name) => heir(name, "F3")).join(""),
    },
    { name: "a cycle", before: heir("G1", "G2") + heir("G2", "G1") },
  ]),
]);
