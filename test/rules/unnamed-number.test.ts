import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const DELAY = inFunction("setTimeout(job, 3000);");

testRule("unnamed-number", [
  addedTable("a.js", [
    { name: "a delay", before: DELAY, lines: [2], says: /^The number 3000 has no name/ },
    {
      name: "one note for a limit and a factor",
      before: inFunction("if (job.size > 250) return;", "show(job.share * 1.19);"),
      lines: [2],
      says: /250 and 1.19 have no name, on lines 2 and 3/,
    },
    { name: "old code", was: DELAY, before: `${DELAY}run();\n` },
    { name: "a constant", before: "export const lease = 45 * MINUTE;\n" },
    {
      name: "limits on a length",
      before: inFunction("if (job.length > 100) return job.slice(0, 97);"),
      lines: [2],
      says: /100 and 97/,
    },
    { name: "a position", before: inFunction("return job.slice(0, 10);") },
    { name: "a unit", before: inFunction("return job.time / 1000;") },
    { name: "a status", before: inFunction("return job.status === 404;") },
    { name: "a comment on its line", before: inFunction("setTimeout(job, 300); // The fade's length") },
    { name: "a wait that only yields", before: inFunction("setTimeout(job, 0);") },
  ]),
  addedTable("a.py", [{ name: "in Python", before: inDef("time.sleep(2.5)"), lines: [2] }]),
]);
