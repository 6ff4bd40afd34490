import { go, inGo } from "./support/outline-languages.ts";
import { table, testRule } from "./support/tester.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;

const at = (line, says) => ({ lines: [line], says });

testRule("stub", [
  table("a.js", [
    {
      name: "an admission, once",
      before: fn(
        "// In a real implementation this would ask the bank\n// For now, return true\nreturn true;\n",
      ),
      lines: [2],
    },
    {
      name: "code kept for a future",
      before: fn("// Reserved for future use\nuse(a);\n"),
      lines: [2],
      says: /keeps code for a future/,
    },
    {
      name: "a stopgap with a reason",
      before: fn("// We cannot throw, because plugins rely on this.\n// Just skip it for now.\nuse(a);\n"),
    },
    { name: "a test to write", file: "a.test.js", before: fn("// TODO: implement narrowing\nuse(a);\n") },
    { name: "a function that refuses", before: fn('throw new Error("Not implemented");\n'), lines: [1] },
    {
      name: "a method that promises",
      file: "a.py",
      before: 'class A:\n    def run(self):\n        raise NotImplementedError("not yet")\n',
      lines: [2],
    },
    {
      name: "an abstract method",
      file: "a.py",
      before: "class A:\n    def run(self):\n        raise NotImplementedError\n",
    },
    {
      name: "other uses of the words",
      before: fn("// Replace each placeholder with its value\n// The lock is enough for now\nuse(a);\n"),
    },
  ]),
  table("a.go", [
    go("a stand-in", inGo("\t// In a real implementation, this would save\n\tping()"), at(4)),
    go("a reserved value", "// Mode is reserved for future use.\ntype Mode int"),
  ]),
]);
