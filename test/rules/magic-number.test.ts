import { table, testRule } from "./support/tester.ts";

const thrice = (expression) =>
  ["a", "b", "c"].map((name) => `export const ${name} = (x) => ${expression};\n`).join("");

testRule("magic-number", [
  table("a.js", [
    { name: "three times", before: thrice("x * 1.19"), lines: [1], says: /lines 1, 2 and 3/ },
    { name: "twice", before: thrice("x * 1.19").replace("1.19", "1.07") },
    { name: "units and powers of two", before: thrice("x * 1000 + x / 1024 - 1") },
    { name: "seconds in a day", before: thrice("x * 86400") },
    {
      name: "in Python",
      file: "a.py",
      before: ["encode", "decode", "check"].map((name) => `def ${name}(x): return x * 85\n`).join(""),
      lines: [1],
    },
    {
      name: "in the function's name",
      file: "a.py",
      before: ["encode", "decode", "check"].map((name) => `def b85${name}(x): return x * 85\n`).join(""),
    },
    { name: "a status", before: thrice("x.status === 404") },
    { name: "character codes", before: thrice("x.charCodeAt(0) === 47") },
    { name: "a mask", before: thrice("x & 224") },
    {
      name: "in comparisons",
      before:
        "export const a = (age) => age > 67;\nexport const b = (age) => age === 67;\nexport const c = (age) => age < 67;\n",
      lines: [1],
      says: /67 .* lines 1, 2 and 3/,
    },
  ]),
]);
