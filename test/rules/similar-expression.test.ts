import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const listing = (write, ...values) => inFunction(`return [${values.map(write).join(",\n")}];`);
const size = (key) => `(job.${key} / 1024 / 1024).toFixed(2) + " MB"`;
const SIZES = listing(size, "heap", "stack", "free");
const OLD = listing(size, "x", "y", "z");

testRule("similar-expression", [
  addedTable("a.js", [
    {
      name: "one calculation on three members",
      before: SIZES,
      lines: [2],
      says: /3 times but for one value/,
    },
    {
      name: "a long one twice",
      before: listing(
        (rows) => `${rows}.map((row) => JSON.stringify(row)).join("\\n") + "\\n"`,
        "job.old",
        "job.fresh",
      ),
      lines: [2],
    },
    { name: "a short one twice", before: listing(size, "total", "used") },
    {
      name: "two values differ",
      before: listing((key, at) => `${size(key)} + ${at}`.replace("(2)", `(${at + 5})`), "a", "b", "c"),
    },
    {
      name: "other calls",
      before: listing((name) => `${name}(job.size / 1024 / 1024, job.unit, 2)`, "f", "g", "h", "i"),
    },
    {
      name: "a schema",
      before: listing((text) => `z.string().optional().describe("${text}")`, "a", "b", "c", "d"),
    },
    { name: "old code", was: OLD, before: `${OLD}run();\n` },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef(
        `return [${["a", "b", "c"].map((key) => `job.get("${key}", "").strip().lower() == "on"`)}]`,
      ),
      lines: [2],
    },
  ]),
]);
