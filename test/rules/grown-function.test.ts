import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const steps = (length, name = "step") => Array.from({ length }, (_, index) => `${name}${index}(job);`);

testRule("grown-function", [
  addedTable("a.js", [
    { name: "a new one", before: inFunction(...steps(55)), lines: [1], says: /57 lines .* wrote all/ },
    {
      name: "one that grew",
      was: inFunction(...steps(40)),
      before: inFunction(...steps(40), ...steps(30, "more")),
      lines: [1],
      says: /wrote 30 of them/,
    },
    ...["return", "yield"].map((word) => ({
      name: `names no step with a ${word}`,
      before: inFunction(
        "if (job) {",
        ...steps(12),
        `${word} 1;`,
        "}",
        "if (job.late) {",
        ...steps(12),
        "}",
        ...steps(30),
      ).replace("function", "function*"),
      lines: [1],
      advises: /with lines 17 to 30\.$/,
    })),
    {
      name: "names no step that is too long itself",
      before: inFunction("if (job) {", ...steps(55), "}", ...steps(55)),
      lines: [1],
      advises: /with a name\.$/,
    },
    { name: "an old long one", was: inFunction(...steps(60)), before: `${inFunction(...steps(60))}run();\n` },
    {
      name: "two short ones",
      before: inFunction(...steps(30)) + inFunction(...steps(30)).replace("run", "walk"),
    },
    { name: "a long test", file: "a.test.js", before: inFunction(...steps(55)) },
    { name: "a short one", before: inFunction(...steps(45)) },
    { name: "a small change to a long one", was: inFunction(...steps(90)), before: inFunction(...steps(95)) },
    {
      name: "a table",
      before: inFunction("return [", ...steps(60).map((step) => step.replace(";", ",")), "];"),
    },
  ]),
  addedTable("a.py", [
    { name: "in Python", before: inDef(...steps(55)), lines: [1] },
    {
      name: "a new one with many branches",
      before: inDef("for row in job:", ...steps(14).flatMap((step) => ["    if row:", `        ${step}`])),
      lines: [1],
      says: /deeply branching/,
    },
    { name: "comments do not count", before: inDef(...steps(30).flatMap((step) => ["# Next", step])) },
  ]),
]);
