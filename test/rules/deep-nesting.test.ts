import { table, testRule } from "./support/tester.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;
const nested = (depth, opener = "if (a) {\n") => `${opener.repeat(depth)}use(a);\n${"}\n".repeat(depth)}`;

testRule("deep-nesting", [
  table("a.js", [
    {
      name: "five levels, once, at the deepest",
      before: fn(nested(5) + nested(5)),
      lines: [6],
      says: /`run` nests 5 levels/,
    },
    { name: "four levels", before: fn(nested(4)) },
    { name: "a chain of else-if", before: fn(`if (a) use();\n${"else if (a) use();\n".repeat(8)}`) },
    {
      name: "a callback starts afresh",
      before: fn(`${"if (a) {\n".repeat(3)}each(() => {\n${nested(3)}});\n${"}\n".repeat(3)}`),
    },
    {
      name: "a chain of elif",
      file: "a.py",
      before: `if a:\n    use()\n${"elif a:\n    use()\n".repeat(8)}`,
    },
    { name: "loops count like branches", before: fn(nested(5, "for (const b of a) {\n")), lines: [6] },
    {
      name: "in Python",
      file: "a.py",
      before: `${[0, 1, 2, 3, 4].map((depth) => `${"  ".repeat(depth)}if a:\n`).join("")}          use(a)\n`,
      lines: [5],
    },
    { name: "a try adds no level", before: fn(`try {\n${nested(4)}} finally {\nuse(a);\n}\n`) },
  ]),
]);
