import assert from "node:assert/strict";
import { chmodSync, readFileSync, renameSync } from "node:fs";
import { it } from "node:test";
import { assertFails, fromJsonl, Project, repository, succeeded } from "../support/project.ts";
import { MESSY, messyJs, STUBBED, SWALLOWING, TIDY, tidied } from "../support/samples.ts";

const verdict = (project, ...args) => JSON.parse(project.ok("clean", "--json", ...args).stdout);
const expected = (status, iterations, edits, notes) => ({
  status,
  iterations_used: iterations,
  applied_edits_count: edits,
  notes_remaining_count: notes,
  reverted_paths: [],
  reason: null,
});

it("tidies what changed, says why that is safe and how to undo, and is then done", () => {
  const project = repository().write(MESSY);
  const { stdout } = project.ok("clean");
  assert.match(stdout, /^src\/total\.js\n +2 {2}inert {2}"Initialize the sum" repeats.*\n +4 {2}inert/);
  assert.match(
    stdout,
    /Made 3 edits in 2 files\.\n {2}3 inert: the code that runs is the same\nTo take it back: tidyline undo \S+\n$/,
  );
  assert.deepEqual(project.snapshot(), TIDY);
  assert.deepEqual(verdict(project), expected("no-actionable-findings", 1, 0, 0));
});

it("gives each status with its counts", () => {
  assert.deepEqual(
    verdict(repository().write({ ...MESSY, "rate.js": STUBBED })),
    expected("applied-edits", 2, 3, 1),
  );
  assert.deepEqual(
    verdict(repository().write(MESSY), "--max-iterations", "1"),
    expected("applied-edits", 1, 3, 0),
  );
  assert.deepEqual(verdict(repository().write({ "rate.js": STUBBED })), expected("notes-left", 1, 0, 1));
  assert.deepEqual(verdict(repository().write(MESSY), "--dry-run"), expected("notes-left", 2, 0, 3));
});

it("points to --branch and --all when nothing is in scope", () => {
  const project = repository(MESSY);
  assert.match(project.ok("clean").stdout, /--branch.*--all/);
  assert.deepEqual(verdict(project), expected("no-actionable-findings", 0, 0, 0));
  assert.deepEqual(project.snapshot(), MESSY);
});

it("leaves old comments alone: beside new code, in a moved file, and under changed code", () => {
  const project = repository({ "a.js": messyJs("a"), "b.js": messyJs("b"), "c.js": messyJs("c") });
  renameSync(project.path("b.js"), project.path("moved.js"));
  project.write({ "a.js": messyJs("added") + messyJs("a"), "c.js": messyJs("c").replace("= 0", "= 1") });
  const before = project.snapshot();
  project.ok("clean");
  const after = project.snapshot();
  assert.deepEqual({ ...after, "a.js": "" }, { ...before, "a.js": "" });
  assert.equal(after["a.js"], tidied(messyJs("added")) + messyJs("a"));
});

it("prints a dry run's diff alone on stdout, and --check exits 1 for it", () => {
  const project = repository().write(MESSY);
  const { stdout, stderr } = project.ok("clean", "--dry-run");
  const checked = project.run(["clean", "--check"]);
  assert.match(stderr, /Would make 3 edits/);
  assert.deepEqual([checked.code, checked.stdout], [1, stdout]);
  assert.deepEqual(project.snapshot(), MESSY);
  succeeded(project.exec("git", ["apply"], { input: stdout }));
  assert.deepEqual(project.snapshot(), TIDY);
  project.write({ "rate.js": STUBBED }).ok("clean", "--check");
});

it("names the lines that are on the disk in a note, whether or not it writes", () => {
  const rounding = (name) =>
    `export function ${name}(value) {\n  return Math.round((value + Number.EPSILON) * 100) / 100;\n}\n`;
  const project = repository().write({ "a.js": messyJs() + rounding("toCents") + rounding("toPence") });
  const notesOf = (...flags) => {
    project.ok("clean", "--notes", "notes.jsonl", ...flags);
    return fromJsonl(project.read("notes.jsonl")).map(({ line, smell, related }) => [
      line,
      smell,
      related[0].line,
    ]);
  };
  assert.deepEqual(notesOf("--dry-run"), [[8, "`toCents` repeats `toPence` on line 11", 11]]);
  assert.deepEqual(notesOf(), [[6, "`toCents` repeats `toPence` on line 9", 9]]);
});

it("names the line on the disk in a dry run's note about code that a fix has unindented", () => {
  const lowered = "job.error.message.toLowerCase()";
  const project = repository().write({
    "a.js": `export function run(job) {
  if (job.isDone) {
    return ${lowered};
  } else {
    job.start();
    job.log(1, ${lowered});
    return [job.id, ${lowered}];
  }
}
`,
  });
  assert.match(project.ok("clean", "--dry-run").stderr, /written 3 times, on lines 3, 6 and 7/);
});

it("gives a dry run the notes of a real one, each as long as it is on the disk", () => {
  const long = (name) =>
    `export function ${name}(value) {\n  const unused = 1;\n  return Math.round((value + Number.EPSILON) * 100) / 100;\n}\n`;
  const first = "export const first = 1;\n";
  const project = repository({
    "a.js": first,
    "main.js": 'import { first } from "./a.js";\nconsole.log(first);\n',
  }).write({
    "a.js": `${first}// Reserved for future use.\nconst unused = 1;\nexport const third = (x) => x * 3;\n`,
    "b.js": long("toCents") + long("toPence"),
  });
  const notesOf = (...flags) => {
    project.ok("clean", "a.js", "b.js", "--notes", "notes.jsonl", ...flags);
    return fromJsonl(project.read("notes.jsonl")).map(({ rule, line, end_line, related }) => [
      rule,
      line,
      end_line,
      related[0].line,
    ]);
  };
  assert.deepEqual(notesOf("--dry-run"), [
    ["duplicate-function", 1, 4, 5],
    ["stub", 2, 2, 4],
  ]);
  assert.deepEqual(notesOf(), [
    ["duplicate-function", 1, 3, 4],
    ["stub", 2, 2, 3],
  ]);
});

it("reads the index with --staged --check", () => {
  const project = repository({ "a.js": tidied(messyJs()) }).write({
    "a.js": messyJs(),
    "b.js": messyJs("b"),
  });
  project.git("add", "a.js");
  project.write({ "a.js": tidied(messyJs()) });
  const { code, stdout } = project.run(["clean", "--staged", "--check"]);
  assert.deepEqual([code, stdout.match(/^\+\+\+ .*/gm)], [1, ["+++ b/a.js"]]);
});

it("never touches the index, HEAD or the stash, and says what needs staging again", () => {
  const project = repository({ "old.js": "" }).write({ ...MESSY, "old.js": "" });
  project.git("add", "src/total.js");
  const gitState = () => [
    readFileSync(project.path(".git/index"), "hex"),
    project.git("rev-parse", "HEAD"),
    project.git("stash", "list"),
  ];
  const before = gitState();
  assert.match(project.ok("clean").stderr, /`git add` again: src\/total\.js\n/);
  assert.deepEqual(gitState(), before);
});

it("keeps the BOM, mixed line ends and a missing final newline", () => {
  const text = `\ufeff// é😀\r\n${messyJs().replace("sum\n", "sum\r\n").replace("0;\n", "0;\r\n").trimEnd()}`;
  const project = repository({ "a.js": text });
  project.ok("clean", "--all");
  assert.equal(project.read("a.js"), tidied(text));
});

it("saves notes as findings: clones and the checklist, not opinions", () => {
  const round = (name) =>
    `export function ${name}(amount) {\n  return Math.round((amount + Number.EPSILON) * 100) / 100;\n}\n`;
  const project = repository({ "z.js": round("old") }).write({
    "a.js": round("fresh"),
    "rate.js": STUBBED,
    "save.js": SWALLOWING,
  });
  project.ok("clean", "--notes", "notes.jsonl");
  assert.deepEqual(
    fromJsonl(project.ok("validate-records", "notes.jsonl").stdout).map(
      ({ file, rule }) => `${file} ${rule}`,
    ),
    ["a.js duplicate-function", "rate.js stub"],
  );
  assertFails(project.run(["clean", "--notes", "a.js"]), 2, /would overwrite the source file a\.js/);
  project.write({ "main.go": "package main\n" });
  assertFails(project.run(["clean", "--notes", "main.go"]), 2, /something other than notes/);
  assert.equal(project.read("main.go"), "package main\n");
  project.ok("clean", "main.go", "--notes", "notes.jsonl");
  assert.equal(project.read("notes.jsonl"), "");
});

it("shows an edit to a read-only file as a note, with its diff", () => {
  const project = repository(MESSY);
  chmodSync(project.path("src/users.py"), 0o444);
  assert.match(
    project.ok("clean", "--all").stdout,
    /- {4}# Sort the users\n +held: src\/users\.py is read-only/,
  );
  assert.deepEqual(project.snapshot(), { ...TIDY, "src/users.py": MESSY["src/users.py"] });
});

it("prints a report with --format", () => {
  assert.match(
    repository(MESSY).ok("clean", "--all", "--format", "markdown").stdout,
    /^# Tidyline findings[\s\S]*Findings: 3/,
  );
});

it("works outside git on paths and with --all, and says that other scopes need it", () => {
  const project = new Project(MESSY);
  assertFails(project.run(["clean"]), 2, /needs git/);
  project.ok("clean", "src/total.js");
  assert.deepEqual(project.snapshot(), { ...MESSY, "src/total.js": TIDY["src/total.js"] });
  project.ok("clean", "--all");
  assert.deepEqual(project.snapshot(), TIDY);
});

it("keeps a comment about a whole test that stands above an unused variable", () => {
  const text = (comment) =>
    `export function check(run) {\n  // ${comment}\n  const sample = { id: 1 };\n\n  return run();\n}\n`;
  const [kept, gone] = [text("This test stands in for the hook"), text("One made-up record")];
  const project = repository({ "kept.js": kept, "gone.js": gone });
  project.ok("clean", "--all");
  assert.equal(project.read("kept.js"), kept);
  assert.equal(project.read("gone.js"), "export function check(run) {\n  return run();\n}\n");
});
