import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const LOWER = "job.error.message.toLowerCase()";
const thrice = inFunction(
  `if (${LOWER} === a) return 1;`,
  `const text = ${LOWER};`,
  `return [text, ${LOWER}];`,
);
const OLD = inFunction(`return [${"job.name.trim().at(0), ".repeat(3)}];`);
const TITLE = "job.document?.title || nameOf(job.id.slice(0, 8))";

testRule("repeated-expression", [
  addedTable("a.js", [
    { name: "a short one three times", before: thrice, lines: [2], says: /3 times, on lines 2, 3 and 4/ },
    {
      name: "a long one twice, and not its parts",
      before: inFunction(`show(${TITLE});`, `return [${TITLE}];`),
      lines: [2],
    },
    { name: "a short one twice", before: inFunction("show(job.name.trim());", "return [job.name.trim()];") },
    {
      name: "one that a variable holds",
      before: inFunction("const folder = dirname(job);", "return [folder, dirname(job)];"),
      lines: [2],
    },
    {
      name: "after its operand has changed",
      before: inFunction("const folder = dirname(job);", "job = next();", "return [folder, dirname(job)];"),
    },
    {
      name: "a call that may give a new answer",
      before: inFunction("const start = now();", "return [start, now()];"),
    },
    {
      name: "a list of options",
      before: inFunction(
        ...["a", "b"].map(
          (key) => `show(job.${key}, ["pending", "in-progress", "cancelled", "deferred", "in-review"]);`,
        ),
      ),
      lines: [2],
    },
    { name: "a plain call", before: inFunction(`return [${'job.join(" "), '.repeat(3)}];`) },
    { name: "a comparison", before: inFunction(`return [${'job.status === "done", '.repeat(3)}];`) },
    {
      name: "a schema",
      before: `import { z } from "zod";\n${inFunction(`return [${"z.string().optional(), ".repeat(3)}];`)}`,
    },
    { name: "a list of two", before: inFunction(...Array(3).fill('show(job, ["open", "late"]);')) },
    { name: "old code", was: OLD, before: `${OLD}run();\n` },
    {
      name: "calls for their effect",
      before: inFunction(...["a", "b", "c"].map((name) => `if (${name}) job.queue.flush(1);`)),
    },
    {
      name: "awaited calls",
      before: `export async function run(job) {\n  return [${"await job.queue.next(1), ".repeat(3)}];\n}\n`,
    },
  ]),
  addedTable("formatted.js", [
    { name: "code that the diff only formats", was: thrice.replaceAll("(", " ("), before: thrice },
  ]),
  addedTable("run.js", [
    {
      name: "one note for repeats on consecutive lines",
      before: inFunction(
        `const title = ${TITLE};`,
        `const owner = ${TITLE.replace("title", "owner").replace("8", "4")};`,
        "job = next(title, owner);",
        `if (job.isLate) warn(${TITLE});`,
        `return [${TITLE.replace("title", "owner").replace("8", "4")}];`,
      ),
      lines: [2],
    },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef(
        'show(job.meta.get("tags", []))',
        'tags = job.meta.get("tags", [])',
        'return tags, job.meta.get("tags", [])',
      ),
      lines: [2],
    },
    {
      name: "in f-strings",
      before: inDef(
        'show(f"In {job.folder.relative_to(root)}")',
        "warn(1, 2)",
        'return f"At {job.folder.relative_to(root)} and {job.folder.relative_to(root)}"',
      ),
      lines: [2],
    },
    {
      name: "a decorator",
      before: inDef(...["a", "b", "c", "d"].flatMap((name) => ["@job.server.tool()", `def ${name}(): pass`])),
    },
    {
      name: "the fields of a class",
      before: `class Row:\n${["a", "b", "c"].map((name) => `    ${name} = column(db.Text, null=True)\n`).join("")}`,
    },
  ]),
]);
