import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const LOOSE = inFunction("// First, publish the finished package", "publish(packageOf(job));");
const documented = (...lines) =>
  `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\nexport function openPort(port) {\n  listen(port);\n}\n`;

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
    ...[
      [
        "a branch read aloud",
        "// If we have a size greater than 3, try again",
        "if (job.size > 3) retry(job);",
      ],
      ["the other branch", "// Otherwise, just retry with the same parameters", "return retry(job);"],
      ["a case and its step", "// No title, just return the content", "if (!job.title) return job.content;"],
      ["an operator in words", "const name = job.name || NAMELESS; // Default if not provided"],
      ["plain words beside a call", "save(job.draft); // Use value from the initial options"],
      ["two lines", "// Load the job", "// Then publish it", "publish(load(job));"],
      ["a sentence on two lines", "// Load the finished job and", "// publish it", "publish(load(job));"],
      ["an aside that the code says", "// Sort the job (by size)", "job.sort(bySize);"],
      ["a test in words", "// Only send if both names are non-empty", "if (job.name && name) send(job);"],
      ["what a call does", 'send(job.tag.replace("v", "")); // Remove the v prefix'],
      ["a short step in small letters", "// get job timestamps", "return stat(job);"],
      ["dots at the end", "// Publish the job...", "publish(job);"],
    ].map(([name, ...lines]) => ({ name, before: inFunction(...lines), lines: [2] })),
    {
      name: "a step above a property, in an arrow function's value",
      before:
        "export const fill = (job) => ({\n  // Ensure status has a default value\n  status: job.status || NEW,\n});\n",
      lines: [2],
    },
    { name: "a one-word heading", before: "// Constants\nconst A = 1;\nconst B = 2;\n", lines: [1] },
    { name: "a heading that stands apart", before: "// Helper functions\n\nrun();\n", lines: [1] },
    {
      name: "a doc comment whose tags echo too",
      file: "a.ts",
      before: documented("Helper function to open a port", "@param port The port number to open"),
      lines: [1],
    },
    { name: "a tag that explains", before: documented("Open a port", "@param port The first of a range") },
    { name: "a tag with a type", before: documented("Open a port", "@param {number} port The port") },
    {
      name: "a second line of documentation",
      before: documented("Open a port", "Handles any address family"),
    },
    { name: "a heading that names a topic", before: "// Retry policy\n\nrun();\n" },
    ...[
      ["what happens otherwise", "// Lock the job, otherwise the worker takes it", "lock(job);"],
      ["a case with a name of its own", "// Cloud: use the job id", "use(job.id);"],
      ["a platform's case", "// On Windows, use the job id", "use(job.id);"],
      ["the name of a branch", "if (!job)", "  return []; // No job"],
      ["a rank", "// Priority 1: job name", "use(job.name);"],
      ["a section marker", "// --- Publish the finished job ---", "publish(job);"],
      ["a denial", "// Resolve the job against its base, not cwd", "resolve(job.base, job);"],
      ["a number that the code lacks", "// Shrink the job by 30%", "shrink(job, 0.7);"],
      ["an aside that tells more", "// Install the job (overwrites existing files)", "install(job);"],
      ["a second line with a reason", "// Load the job", "// The cache would be stale here", "load(job);"],
      ["a sentence with a word of its own", "// Load the nightly job.", "load(job);"],
      ["what a number is for", "job.wait(250); // Use the animation delay"],
      ["what a bare value is", "deny([", '  "halt", // Stop the system', "]);"],
      ["what a statement is for", "return job; // Enable method chaining"],
      ["a fact", "// The job is loaded by the worker", "load(job);"],
    ].map(([name, ...lines]) => ({ name, before: inFunction(...lines) })),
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
    { name: "a docstring", before: inDef('"""Run the job."""', "job()"), lines: [2] },
    {
      name: "a docstring with its arguments",
      before: inDef('"""Run a job.', "", "Args:", "    job: The job to run", '"""', "job()"),
      lines: [2],
    },
    {
      name: "a docstring with empty fields",
      before: inDef('"""Run a job.', ":param job:", ":return:", '"""', "job()"),
      lines: [2],
    },
    { name: "a docstring that sums up the body", before: inDef('"""Dump the job."""', "dump(job)") },
    {
      name: "a docstring that a decorator may publish",
      before: `@tool\n${inDef('"""Run the job."""', "job()")}`,
    },
    { name: "a docstring that is the whole body", before: inDef('"""Run the job."""') },
    { name: "all that a block holds", before: inDef("if job:", "    # Skip job", "    pass") },
  ]),
]);
