import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const pyramid = (depth, end = "}") =>
  inFunction(
    ...Array.from({ length: depth }, (_, at) => `if (job.steps[${at}]) { start(${at});`),
    end,
    "}".repeat(depth - 1),
  );

testRule("nested-ifs", [
  addedTable("a.js", [
    { name: "three", before: pyramid(3), lines: [2], says: /^3 `if`s .* on lines 2, 3 and 4$/ },
    { name: "five are one finding", before: pyramid(5), lines: [2] },
    { name: "two", before: pyramid(2) },
    { name: "one has an else", before: pyramid(3, "} else stop();") },
    { name: "work after the innermost", before: pyramid(3, "} finish();") },
    { name: "another `if` on the way", before: pyramid(3).replace("start(1);", "if (job.isLate) return;") },
    { name: "a new one around old ones", was: pyramid(2), before: pyramid(3) },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef("if job:", "  if job.a:", "    b = job.a.b", "    if b:", "      go(b)"),
      lines: [2],
    },
  ]),
]);
