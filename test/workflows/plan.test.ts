import assert from "node:assert/strict";
import { it } from "node:test";
import { rankedChanges } from "../../scripts/lib/reports/priorities.ts";
import { finding, repository, succeeded } from "../support/project.ts";
import { messyJs, SWALLOWING, tidied } from "../support/samples.ts";

const long = (fields) => finding({ cat: "tc-04", sev: "medium", end_line: 100, ...fields });
const copy = (file, line, original, at = 1) =>
  finding({ cat: "tc-12", sev: "medium", file, line, related: [{ file: original, line: at, cat: "tc-12" }] });
const ranked = (findings, churn) =>
  rankedChanges(findings, churn).map((change) => change.findings.map(({ file }) => file).join("+"));

it("ranks by severity, by size and by how often the file changes", () => {
  assert.deepEqual(ranked([long({ file: "a" }), long({ file: "b", sev: "high" })]), ["b", "a"]);
  assert.deepEqual(ranked([long({ file: "a" }), long({ file: "b", end_line: 200 })]), ["b", "a"]);
  const churn = { commits: 20, changes: new Map([["a", 9]]) };
  assert.deepEqual(ranked([long({ file: "a" }), long({ file: "b", end_line: 200 })], churn), ["a", "b"]);
});

it("does not let one category fill the top", () => {
  const many = [..."abcdefgh"].map((file) => long({ file }));
  assert.equal(ranked([...many, copy("x", 1, "y")]).indexOf("x"), 2);
});

it("makes one change of a piece's copies, of what two files share, and of a long function with its nesting", () => {
  assert.deepEqual(ranked([copy("a", 1, "o"), copy("b", 1, "o"), copy("c", 1, "p")]), ["a+b", "c"]);
  assert.deepEqual(ranked([copy("a", 1, "o", 1), copy("a", 20, "o", 20)]), ["a+a"]);
  const nested = (line) => finding({ cat: "tc-03", line });
  assert.deepEqual(ranked([nested(50), long(), nested(150)]), ["a.js+a.js", "a.js"]);
});

it("opens with ten changes, the busiest file's first, and lists each other finding once under its cause", () => {
  const names = [..."abcdefghijklm"];
  const swallowing = (name) => SWALLOWING.replace("write", `write_${name}`);
  const project = repository(Object.fromEntries(names.map((name) => [`${name}.js`, swallowing(name)])));
  project.write({ "m.js": `${swallowing("m")}\n` }).commit();
  const { stdout } = project.ok("audit", "--format", "plan");
  assert.equal(stdout.match(/^### \d+\. /gm).length, 10);
  assert.match(stdout, /^### 1\. .*`m\.js:4`[^#]*changed in 1 of the last 1 commit\./m);
  assert.match(stdout, /^### Silent failure: 3 findings$/m);
  for (const name of names) assert.equal(stdout.split(`\`${name}.js:4\``).length, 2);
});

it("gives a clean command that keeps to the audited paths and rules", () => {
  const files = {
    "it's here/a.js": `${messyJs("a")}export function f() {\n  g();\n  return;\n}\n`,
    "other/b.js": messyJs("b"),
  };
  const project = repository(files);
  const { stdout } = project.ok("audit", "it's here", "--only", "comments", "--out", ".git/plan.md");
  const [, command] = /\*\*Command:\*\* `(.*)`/.exec(project.read(".git/plan.md"));
  assert.ok(stdout.includes(`\`${command}\` fixes 2 `), stdout);
  const audit = command.replace("clean", "audit").replace(" --all", "");
  assert.ok(project.read(".git/plan.md").includes(`\`${audit}\` reports nothing new.`));
  succeeded(project.shell(command));
  assert.deepEqual(project.snapshot(), { ...files, "it's here/a.js": tidied(files["it's here/a.js"]) });
});

it("reports two long, nearly identical functions as a copy, and says to merge them before splitting", () => {
  const steps = Array.from(
    { length: 50 },
    (_, n) => `  if (row.has${n}()) {\n    out.add${n}(row);\n  }\n`,
  ).join("");
  const report = (name) => `export function ${name}(row, out) {\n${steps}  out.end("${name}");\n}\n`;
  const project = repository({ "a.js": report("daily") + report("weekly") });
  const [original, twin, ...more] = project.stage(["dedup"], project.findings());
  assert.deepEqual([original.cat, twin.cat, twin.sev, more], ["tc-04", "tc-12", "high", []]);
  assert.match(original.suggested, /^First merge it with its copy at a\.js:154\. /);
  assert.match(twin.suggested, /^Keep one of the two/);
  assert.deepEqual(project.stage(["dedup"], [original, twin]), [original, twin]);
});
