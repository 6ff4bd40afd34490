import { table, testRule } from "./support/tester.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;
const nested = (depth, opener = "if (a) {\n") => `${opener.repeat(depth)}use(a);\n${"}\n".repeat(depth)}`;

testRule("complex-function", [
  table("a.js", [
    { name: "nesting counts", before: fn(nested(8)), lines: [1], says: /complexity of 36/ },
    {
      name: "each run of operators counts once",
      before: fn("if (a && a && a || a) use();\n".repeat(12)),
      lines: [1],
      says: /of 36/,
    },
    { name: "a long switch counts once", before: fn(`switch (a) {\n${"case 1: return 1;\n".repeat(60)}}\n`) },
    {
      name: "36 branches in a row",
      before: fn("if (a) use(a);\n".repeat(36)),
      lines: [1],
      says: /complexity of 36/,
    },
    { name: "35 branches in a row", before: fn("if (a) use(a);\n".repeat(35)) },
    { name: "defaults with ??", before: fn("use(a ?? 0);\n".repeat(40)) },
    {
      name: "a named inner function is measured by itself",
      before: fn(`${"if (a) use(a);\n".repeat(20)}function inner() {\n${"if (a) use(a);\n".repeat(20)}}\n`),
    },
  ]),
]);
