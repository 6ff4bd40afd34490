import { addedTable, inDef, inFunction } from "./support/additions.ts";
import { testRule } from "./support/tester.ts";

const failing = (call) => [
  `if (${call}(job)) {`,
  "  report(red(job.message));",
  '  if (config.debug) log("debug", job.stack);',
  "}",
];
const listing = (name) => [
  `if job.${name}:`,
  `    log.info("All ${name}:")`,
  `    for one in job.${name}:`,
  "        log.info(one.strip())",
];
const reply = (more) => [
  "send({",
  '  version: "2.0",',
  "  id: job.request.id || null,",
  `  error: { code: job.code, text: job.error.message${more} },`,
  "});",
];
const REGENERATE = ['log("info", "Writing the files");', "writeFiles(job.path, path.dirname(job.path));"];
const pairs = (steps) => inFunction(...steps.flatMap((step) => [...REGENERATE, `step${"()".repeat(step)};`]));
const apart = (...blocks) =>
  inFunction(...blocks.flatMap((block, at) => [...block, `step${"()".repeat(at + 1)};`]));
const CONNECT = ["job.pool.connect(", "  job.settings.host, job.settings.port, job.settings.user,", ");"];
const warning = (text) => [
  "if (job.missing.length > 0) {",
  `  console.warn(yellow(bold("${text}"), job.missing.join(", ")), job.id);`,
  "}",
];
const lazy = (name) =>
  `  get${name}() {\n    if (!this.the${name}) {\n      const client = this.getClient(this.options.url);\n      const auth = Auth.getInstance(this.options.key);\n      this.the${name} = make(this.repository, this.projectId, client, auth);\n    }\n    return this.the${name};\n  }\n`;
const checking = (exit) => [
  "if (job.identifiers.length === 0) {",
  `  ${exit};`,
  "}",
  "const data = readDocument(job.path, job.encoding);",
  "validateDocument(data, job.schema);",
];
const halves = (between) => [...failing("isLate"), between, ...reply("")];
const getter = (name) =>
  `export function get${name}(root) {\n  const text = settingsOf(root).default${name};\n  const value = parseInt(text, 10);\n  return isNaN(value) ? DEFAULTS.global.default${name} : value;\n}\n`;
const once = inFunction(...failing("isLate"));
const custom = [1, 2, 3].flatMap((step) => [...failing("isLate"), `step${step}${"()".repeat(step)};`]);

const importing = (between) => [
  "const spinner = startSpinner(job.title, { colour: job.colour });",
  ...between,
  "const parsed = parseDocument(job.input, job.output);",
  "spinner.succeed(summaryOf(parsed.tasks));",
];
const exporting = (between) => inFunction(...importing([between])).replaceAll("job.", "job.draft.");

const twice = inFunction(...failing("isLate"), "step();", ...failing("isLate"));
const storing = (name) =>
  `export class ${name} {\n  constructor(repository, projectId, apiClient, authManager) {\n${["repository", "projectId", "apiClient", "authManager"].map((field) => `    this.${field} = ${field};\n`).join("")}    ${name.toLowerCase()}${"()".repeat(name.length)};\n  }\n}\n`;

testRule("repeated-lines", [
  addedTable("formatted.js", [
    { name: "copies that the diff only formats", was: twice.replaceAll("(", " ("), before: twice },
    { name: "constructors that store their arguments", before: storing("A") + storing("Bb") },
  ]),
  addedTable("drifted.js", [
    {
      name: "a copy with a line put in",
      before: inFunction(
        "if (job.late) {",
        ...importing([]),
        "}",
        ...importing(["if (job.loud) announce(job);"]),
      ),
      lines: [3],
      says: /also at line 7, with small differences$/,
    },
    {
      name: "a copy in another changed file",
      before: exporting("wait();"),
      lines: [2],
      says: /also at row2\/drifted\.js:2, with/,
    },
    { name: "which does not report it again", before: exporting("if (job.loud) announce(job, job.title);") },
    { name: "nor does a test", file: "drifted.test.js", before: exporting("wait();") },
  ]),
  addedTable("a.js", [
    {
      name: "the same lines twice",
      before: inFunction(...failing("isLate"), "wait();", ...failing("isLate")),
      lines: [2],
      says: /^These 4 lines are also at line 7$/,
    },
    {
      name: "a new copy of old lines is the one cited",
      was: once,
      before: `${once}export function other(job) {\n  wait(1, 2);\n  ${failing("isLate").join("\n  ")}\n  return job;\n}\n`,
      lines: [9],
    },
    {
      name: "a copy with one more field",
      before: inFunction(...reply(""), "wait();", ...reply(", late")),
      lines: [2],
    },
    { name: "one copy", before: once },
    { name: "too short to share", before: inFunction("if (!job) return;", "wait();", "if (!job) return;") },
    {
      name: "a list of calls",
      before: inFunction(
        ...["a", "b", "c"].map((name) => `job.table.add(column("${name}", types.text()), job.options.all);`),
      ),
    },
    { name: "old copies", was: inFunction(...custom), before: `${inFunction(...custom)}run();\n` },
    {
      name: "the file's custom",
      was: inFunction(...custom),
      before: inFunction(...custom, ...failing("isLate")),
    },
  ]),
  addedTable("a.py", [
    {
      name: "copies that differ in one word",
      before: inDef(...["columns", "indexes", "keys"].flatMap(listing)),
      lines: [2],
      says: /lines 6 and 10, with small differences/,
    },
  ]),
  // Each has a project of its own, or they would be copies of each other.
  ...[
    { name: "two lines, three times", before: pairs([1, 2, 3]), lines: [2] },
    {
      name: "two long lines, twice",
      before: pairs([1, 2]).replaceAll("job.path,", "join(job.root, job.name.trim()), job.options.force,"),
      lines: [2],
    },
    { name: "two lines, twice", before: pairs([1, 2]) },
    { name: "two lines, once more", was: pairs([1, 2]), before: pairs([1, 2, 3]) },
    { name: "one call, three times", before: apart(CONNECT, CONNECT, CONNECT) },
    { name: "one call, four times", before: apart(CONNECT, CONNECT, CONNECT, CONNECT), lines: [2] },
    { name: "messages that differ", before: apart(warning("Lost"), warning("Skipped")) },
    { name: "lazy getters", before: `export class Store {\n${lazy("Reader")}${lazy("Writer")}}\n` },
    {
      name: "an exit and a return",
      before: apart(checking("process.exit(1)"), checking("return job.result")),
    },
    {
      name: "a block whose middle differs",
      before: apart(halves("wait();"), halves("job.tries += 1;")),
      lines: [2],
    },
    {
      name: "a short function with another key",
      was: getter("Width"),
      before: getter("Width") + getter("Height"),
      lines: [7],
    },
  ].map((row) => addedTable("a.js", [row])),
]);
