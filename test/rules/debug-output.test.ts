import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const MARKED = 'console.log("DEBUG: got", job);';

testRule("debug-output", [
  addedTable("a.js", [
    {
      name: "marked messages",
      before: inFunction(MARKED, "go();", MARKED),
      lines: [2],
      says: /lines 2 and 4/,
    },
    { name: "a value under its own code", before: inFunction('console.log("job.id:", job.id);'), lines: [2] },
    { name: "in a component", file: "a.jsx", before: inFunction('console.log("Saved");'), lines: [2] },
    { name: "an error in a component", file: "a.jsx", before: inFunction('console.error("Not saved");') },
    { name: "a message for the user", before: inFunction('console.log("Job:", job.id);') },
    { name: "advice on a setting", before: inFunction('console.log("Set DEBUG=1 for more");') },
    { name: "allowed for the linter", before: inFunction("// eslint-disable-next-line no-console", MARKED) },
    { name: "behind a switch", before: inFunction(`if (job.verbose) ${MARKED}`) },
    { name: "a logger's own method", before: `export function debug(job) {\n  ${MARKED}\n}\n` },
    { name: "old code", was: inFunction(MARKED), before: `${inFunction(MARKED)}run();\n` },
  ]),
  addedTable("a.py", [
    { name: "in Python", before: inDef('print(f"[DEBUG] {job}")'), lines: [2] },
    { name: "a breakpoint", before: inDef("breakpoint()"), lines: [2] },
    { name: "the debug level", before: inDef('logger.debug(f"DEBUG: {job}")') },
  ]),
]);
