import { code, table, testRule } from "./support/tester.ts";

const named = (name, old) =>
  `// Callers of ${old} get a copy.\nexport function ${name}(id) {\n  return copy(id);\n}\n`;

testRule("half-done-rename", [
  table("a.js", [
    {
      name: "left in a comment",
      was: named("getRowA", "getRowA"),
      before: named("copyRowA", "getRowA"),
      lines: [2],
      says: /`getRowA` became `copyRowA`.*a\.js:1/,
    },
    {
      name: "left in another file",
      was: named("getRowB", "this"),
      before: named("copyRowB", "this"),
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
      before: code`
        def run(rows):
            amount = sum(rows)
            return total`,
      lines: [2],
    },
    { name: "finished", was: named("getRowC", "getRowC"), before: named("copyRowC", "copyRowC") },
    {
      name: "in the changelog",
      was: named("getRowD", "this"),
      before: named("copyRowD", "this"),
      beside: { "CHANGELOG.md": "Add getRowD.\n" },
    },
    { name: "a plain word in prose", was: named("read", "read"), before: named("duplicate", "read") },
    {
      name: "kept as an alias",
      was: named("getRowE", "this"),
      before: `${named("copyRowE", "this")}export const getRowE = copyRowE;\n`,
    },
    {
      name: "another file has its own",
      was: named("getRowF", "this"),
      before: named("copyRowF", "this"),
      beside: { "b.js": "function getRowF() {}\ngetRowF();\n" },
    },
  ]),
]);
