import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const ADD = "job.parts.push(line);";
const chain = (second) => inFunction(`if (job.a) ${ADD}`, `else if (job.b) ${second}`, "else skip();");
const guards = (body, between = []) => inFunction(`if (job.a) ${body}`, ...between, `if (job.b) ${body}`);
const cases = (last) =>
  inFunction(
    "switch (job.kind) {",
    '  case "a":',
    "    return job.size;",
    `  ${last}:`,
    "    return job.size;",
    "}",
  );

testRule("repeated-branch", [
  addedTable("a.js", [
    { name: "if and else if", before: chain(ADD), lines: [2], says: /on lines 2 and 3 have the same body/ },
    { name: "two guards", before: guards("return fallback(job);"), lines: [2] },
    { name: "two cases", before: cases('case "b"'), lines: [3] },
    { name: "another argument", before: chain("job.parts.push(word);") },
    { name: "old code", was: chain(ADD), before: `${chain(ADD)}run();\n` },
    { name: "two ifs that can both run", before: guards(ADD) },
    { name: "a checklist", before: guards("return false;") },
    { name: "a step between", before: guards("return fallback(job);", ["load(job);"]) },
    {
      name: "a reason for each",
      before: guards("return fallback(job);", [
        "// Otherwise the queue would drop these without telling anyone.",
      ]),
    },
    { name: "the default case", before: cases("default") },
  ]),
  addedTable("a.py", [
    {
      name: "a row of three",
      before: inDef(...["if job.a:", "elif job.b:", "elif job.c:"].flatMap((head) => [head, "    add(job)"])),
      lines: [2],
      says: /lines 2, 4 and 6/,
    },
    {
      name: "a last case that the else covers",
      before: inDef("if job.a:", "    skip()", "elif job.b:", "    add(job)", "else:", "    add(job)"),
      lines: [4],
    },
    {
      name: "two handlers",
      before: inDef("try:", "    job()", "except KeyError:", "    skip()", "except OSError:", "    skip()"),
      lines: [4],
    },
    {
      name: "another case between",
      before: inDef("if job.a:", "    add(job)", "elif job.b:", "    skip()", "elif job.c:", "    add(job)"),
    },
  ]),
]);
