import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const MIXED = 'job.tries < job.limit && (job.type === "busy" || job.type === "slow" || job.isLate)';
const tested = (test) => inFunction(`if (${test}) retry(job);`);

testRule("long-condition", [
  addedTable("a.js", [
    { name: "four parts, mixed", before: tested(MIXED), lines: [2], says: /4 parts/ },
    { name: "in a loop", before: inFunction(`while (${MIXED}) retry(job);`), lines: [2] },
    { name: "named", before: inFunction(`const mayRetry = ${MIXED};`, "return mayRetry;") },
    { name: "four parts of one kind", before: tested(MIXED.replaceAll("||", "&&")) },
    { name: "short parts", before: tested("a && b && c && d && e") },
    { name: "old code", was: tested(MIXED), before: `${tested(MIXED)}run();\n` },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef(
        `if ${MIXED.replace("&&", "and").replaceAll("||", "or").replaceAll("===", "==")}:`,
        "    retry(job)",
      ),
      lines: [2],
    },
  ]),
]);
