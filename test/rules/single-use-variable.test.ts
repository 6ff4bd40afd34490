import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const URL_OBJECT = "const urlObj = new URL(job);";

testRule("single-use-variable", [
  addedTable("a.js", [
    {
      name: "read once",
      before: inFunction(URL_OBJECT, "return urlObj.host;"),
      lines: [2],
      says: /`urlObj`/,
    },
    {
      name: "a name that says nothing",
      before: inFunction("const result = parse(job);", "show(result.rows);"),
      lines: [2],
    },
    {
      name: "a name that explains",
      before: inFunction("const mirror = new URL(job);", "return mirror.host;"),
    },
    {
      name: "a copied member",
      before: inFunction("const root = job.root;", "", "start(", "  root,", ");"),
      lines: [2],
    },
    {
      name: "a member that is saved before a change",
      before: inFunction("const size = job.size;", "job.clear();", "show(size);"),
    },
    {
      name: "a member that is saved before a block",
      before: inFunction("const size = job.size;", "if (job) {", "  job.clear();", "  show(size);", "}"),
    },
    {
      name: "a member with a better name",
      before: inFunction("const deadline = job.end;", "show(deadline);"),
    },
    { name: "a method that is called alone", before: inFunction("const start = job.start;", "start();") },
    { name: "read twice", before: inFunction(URL_OBJECT, "return urlObj.host + urlObj.port;") },
    { name: "read later", before: inFunction(URL_OBJECT, "wait();", "return urlObj.host;") },
    { name: "read in a callback", before: inFunction(URL_OBJECT, "return () => urlObj.host;") },
    { name: "read in a loop", before: inFunction(URL_OBJECT, "while (wait()) show(urlObj.host);") },
  ]),
  addedTable("a.py", [
    {
      name: "a result that is only tested",
      before: inDef("result = save(job)", "if result:", "    show(job)"),
      lines: [2],
    },
    { name: "a test with a name", before: inDef("is_new = save(job)", "if is_new:", "    show(job)") },
    { name: "in Python", before: inDef("md = Markdown()", "return md.parse(job)"), lines: [2] },
    {
      name: "read in a comprehension",
      before: inDef("md = Markdown()", "return [md.parse(one) for one in job]"),
    },
  ]),
]);
