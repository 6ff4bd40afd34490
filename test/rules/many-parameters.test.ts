import { table, testRule } from "./support/tester.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;

testRule("many-parameters", [
  table("a.js", [
    { name: "eight", before: fn("", "a, b, c, d, e, f, g, h"), lines: [1] },
    {
      name: "optional ones do not count",
      file: "a.ts",
      before: fn("", "this: T, z, a, b, c, d, e, f, g?, h = 1, ...rest"),
    },
    {
      name: "nor does self",
      file: "a.py",
      before: "def run(self, z, a, b: int, c, d, e, f, g=1, *rest: int, **more): ...\n",
    },
    {
      name: "a method",
      before: "export class A {\n  run(a, b, c, d, e, f, g, h) {}\n}\n",
      lines: [2],
      says: /takes 8 required/,
    },
    { name: "eight in Python", file: "a.py", before: "def run(a, b, c, d, e, f, g, h): ...\n", lines: [1] },
    { name: "seven", before: fn("", "a, b, c, d, e, f, g") },
    { name: "seven and the type of this", file: "a.ts", before: fn("", "this: A, a, b, c, d, e, f, g") },
  ]),
]);
