import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const attempt = (body, handler, ending = "job.stop();") =>
  inFunction(`try { ${body} }`, `catch { ${handler} }`, `finally { ${ending} }`);
const IN_HANDLER = attempt("work();", "job.stop(); return 1;");

testRule("repeated-cleanup", [
  addedTable("a.js", [
    { name: "in a handler", before: IN_HANDLER, lines: [3] },
    { name: "at the end of the try", before: attempt("work(); job.stop();", "warn();"), lines: [2] },
    { name: "before another step", before: attempt("work();", "job.stop(); warn();") },
    { name: "another argument", before: attempt("work();", "job.stop(1);") },
    { name: "before a call that is returned", before: attempt("job.stop(); return work();", "warn();") },
    {
      name: "before a step of the finally",
      before: attempt("work();", "job.stop();", "flush(); job.stop();"),
    },
    { name: "old code", was: IN_HANDLER, before: `${IN_HANDLER}run();\n` },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef(
        "try:",
        "    work()",
        "except OSError:",
        "    job.stop()",
        "    raise",
        "finally:",
        "    job.stop()",
      ),
      lines: [5],
    },
  ]),
]);
