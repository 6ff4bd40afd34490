import { table, testRule } from "./support/tester.ts";

const far = (first, last) => `export function run() {\n  ${first}\n${"  step();\n".repeat(50)}  ${last}\n}\n`;

testRule("vague-name", [
  table("a.js", [
    {
      name: "far from its definition",
      before: far("const tmp = load();", "use(tmp);"),
      lines: [2],
      sev: "low",
    },
    { name: "exported", file: "a.py", before: "def do_stuff():\n    pass\n", lines: [1], sev: "medium" },
    { name: "close to its definition", before: far("const tmp = load(); use(tmp);", "") },
    { name: "a lone letter", before: far("const d = load();", "use(d);"), lines: [2] },
    { name: "one of a series", before: far("const [b, c] = load(); const d = load(b, c);", "use(d);") },
    { name: "a coordinate", before: far("const x = load();", "use(x);") },
    { name: "a scratch variable", before: far("let tmp = load();", "tmp = load(); use(tmp);") },
  ]),
]);
