import { table, testRule } from "./support/tester.ts";

const fn = (body, parameters = "a") => `export function run(${parameters}) {\n${body}}\n`;

testRule("long-function", [
  table("a.js", [
    { name: "over the limit", before: fn("use(a);\n".repeat(79)), lines: [1], says: /81 lines/ },
    { name: "at the limit, with comments and blank lines", before: fn("use(a);\n// why\n\n".repeat(78)) },
    { name: "a table", before: fn(`return [\n${"1,\n".repeat(200)}];\n`) },
    {
      name: "steps beside entries of data",
      before: fn(`${"use(a);\n".repeat(50)}return {\n${'key: "text",\n'.repeat(50)}};\n`),
    },
    { name: "a long string", before: fn(`return \`${"text\n".repeat(200)}\`;\n`) },
    {
      name: "named inner functions",
      before: fn(`function inner() {\n${"use(a);\n".repeat(50)}}\n`.repeat(3)),
    },
    {
      name: "a decorated method",
      file: "a.py",
      before: `class A:\n    @cached\n    def run(self):\n${"        use()\n".repeat(90)}`,
      lines: [3],
    },
    {
      name: "an arrow function",
      before: `export const run = (a) => {\n${"use(a);\n".repeat(90)}};\n`,
      lines: [1],
      says: /`run` has 92 lines/,
    },
  ]),
]);
