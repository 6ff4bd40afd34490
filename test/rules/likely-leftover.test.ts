import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const under = (...comments) => inFunction(...comments.map((line) => `// ${line}`), "send(job);");
const OLD_FUNCTION = `// // The old way to register
// function register(program) {
//   program
//     .command("init")
//     // Skip the prompts, since CI has no terminal
//     .action((options) => {

//       start(options);
//     });
// }

run();
`;

testRule("likely-leftover", [
  addedTable("a.js", [
    { name: "under its old heading", before: under("Restart the job", "await restart(job);"), lines: [2] },
    { name: "under its history", before: under("REMOVED: no longer needed", "restart(job);"), lines: [2] },
    { name: "with a word beside it", before: under('restart(job, "all"); // Removed'), lines: [2] },
    { name: "a function with blank lines and remarks", before: OLD_FUNCTION, lines: [1], says: /on line 1$/ },
    {
      name: "a function whose blank lines the change left as they were",
      was: OLD_FUNCTION.replace(/^\/\/ /gm, ""),
      before: OLD_FUNCTION,
      lines: [1],
    },
    {
      name: "under a heading that the change did not write",
      was: inFunction("// Restart the job", "await restart(job);", "send(job);"),
      before: under("Restart the job", "await restart(job);"),
      lines: [3],
    },
    ...[
      ["an entry with its history", "model: model, // No longer needed", [4]],
      ["a last entry", "fullReport: report", [4]],
      ["an entry with a reason", "retries: 3, // would flood the server"],
      ["a label among entries", "default: none"],
    ].map(([name, entry, lines]) => ({
      name,
      before: inFunction("send({", "  job,", `  // ${entry}`, "});"),
      lines,
    })),
    { name: "old code", was: OLD_FUNCTION, before: `${OLD_FUNCTION}run();\n` },
    { name: "what another rule deletes", before: under("restart(job);") },
    { name: "an option", before: under("Uncomment to trace", "trace(job);") },
    { name: "an example", before: under("Call it as in:", "run(nightly);") },
    { name: "a reason above", before: under("Disabled until the API is back", "notify(job);") },
    { name: "a reason beside", before: under("notify(job); // would flood large teams") },
    { name: "a task", before: under("TODO", "notify(job);") },
    { name: "a formula", before: under("The area", "area = width * height") },
  ]),
  addedTable("a.py", [
    {
      name: "in Python",
      before: inDef("# Split the job", '# parts = job.split(",")', "send(job)"),
      lines: [2],
    },
    { name: "prose that parses", before: inDef("# Here", "# os.spawn() is not available", "send(job)") },
  ]),
]);
