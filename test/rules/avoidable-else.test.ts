import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const choice = (first) => ["if (job.late) {", `  ${first}`, "} else {", "  return job.next;", "}"];
const BALANCED = inFunction(...choice("return job.last;"));
const inPython = (test) => inDef(`if ${test}:`, "    return job.last", "else:", "    return job.next");

testRule("avoidable-else", [
  addedTable("a.js", [
    { name: "two branches of equal weight", before: BALANCED, lines: [4], says: /on line 4$/ },
    {
      name: "one finding for a file",
      before: BALANCED + BALANCED.replace("run", "walk"),
      lines: [4],
      says: /on lines 4 and 11$/,
    },
    {
      name: "giving up after the main work",
      before: inFunction(...choice(`const late = 1;\n${"wait(late);\n".repeat(8)}`), "done(late);"),
      lines: [13],
      says: /only gives up/,
    },
    { name: "a branch that goes on", before: inFunction(...choice("wait();")) },
    { name: "old code", was: BALANCED, before: `${BALANCED}run();\n` },
    {
      name: "one that needless-else removes",
      before: inFunction("if (!job) {", "  return;", "} else {", "  start(job);", "  finish(job);", "}"),
    },
    {
      name: "a chain of cases",
      before: inFunction("if (job.a) return 1;", "else if (job.b) return 2;", "else return 3;"),
    },
  ]),
  addedTable("a.py", [
    { name: "in Python", before: inPython("job.late"), lines: [4] },
    { name: "a test that type checkers evaluate", before: inPython('sys.platform == "win32"') },
    {
      name: "the else of a loop",
      before: inDef("for one in job:", "    return one", "else:", "    return 0"),
    },
  ]),
]);
