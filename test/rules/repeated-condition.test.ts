import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const twice = (first, second, body = "show();") =>
  inFunction(`if (${first}) { ${body} }`, `if (${second}) send();`);

testRule("repeated-condition", [
  addedTable("a.js", [
    { name: "the same test", before: twice("job", "job"), lines: [3], says: /lines 2 and 3/ },
    { name: "and one more", before: twice("job.late", "job.late && loud"), lines: [3] },
    { name: "or another", before: twice("job", "job && loud || late") },
    { name: "a longer name", before: twice("job", "job.late") },
    { name: "assigned between", before: twice("job", "job", "job = next();") },
    { name: "an object that is passed on", before: twice("job.late", "job.late", "retry(job);") },
    { name: "a call", before: twice("job.next()", "job.next()") },
    { name: "an else", before: inFunction("if (job) show(); else hide();", "if (job) send();") },
    { name: "old code", was: twice("job", "job"), before: `${twice("job", "job")}run();\n` },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef("if job:", "    show()", "if job and loud:", "    send()"),
      lines: [4],
    },
  ]),
]);
