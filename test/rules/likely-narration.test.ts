import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const LOOSE = inFunction("// First, publish the finished package", "publish(packageOf(job));");

testRule("likely-narration", [
  addedTable("a.js", [
    { name: "a heading with a word of its own", before: LOOSE, lines: [2], says: /"First, publish/ },
    {
      name: "one note for the arguments of a call",
      before: inFunction("save(", "  job.schema, // Pass the schema", "  job.dryRun, // Pass dryRun", ");"),
      lines: [3],
      says: /^2 comments .* lines 3 and 4$/,
    },
    {
      name: "a doc comment",
      before:
        "/** Get the current version from the manifest */\nexport const currentVersion = () => manifest.version;\n",
      lines: [1],
    },
    {
      name: "a label in JSX",
      file: "a.jsx",
      before: inFunction("return (<div>", "  {/* Job Modal */}", "  <Sheet>{job.title}</Sheet>", "</div>);"),
      lines: [3],
    },
    { name: "old code", was: LOOSE, before: `${LOOSE}run();\n` },
    { name: "a test", file: "a.test.js", before: LOOSE },
    { name: "a reason", before: inFunction("// Publish the job so that retries see it", "publish(job);") },
    { name: "an order", before: inFunction("// Publish the late job first", "publish(job.late);") },
    { name: "a purpose", before: inFunction("// Store the job for testing", "store.job = job;") },
    { name: "what a value means", before: inFunction("wait(job, 86400); // one day") },
    {
      name: "other words than the code's",
      before: inFunction("// Warm the edge nodes nearby", "ping(job);"),
    },
    { name: "a directive", before: inFunction("run(job); // eslint-disable-line run-job") },
    { name: "a heading in a table", before: "export const KINDS = {\n  // Fix kinds\n  fix: 1,\n};\n" },
    { name: "the name of a pattern", before: inFunction("// Match job", "return /^\\d+-\\w/.test(job);") },
  ]),
  addedTable("a.py", [
    { name: "in Python", before: inDef("# First dump the job", "dump(job)"), lines: [2] },
    { name: "all that a block holds", before: inDef("if job:", "    # Skip job", "    pass") },
  ]),
]);
