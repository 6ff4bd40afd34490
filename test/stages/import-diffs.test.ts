import assert from "node:assert/strict";
import { chmodSync, rmSync, statSync } from "node:fs";
import { describe, it } from "node:test";
import { fromJsonl, repository, succeeded } from "../support/project.ts";

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join("");
const LONG = numbered(30);

/** A project as it was before, what it should become, and git's own diff between the two. */
function changed(before, after, flags = []) {
  const project = repository(before);
  for (const name of Object.keys(before)) rmSync(project.path(name));
  const wanted = project.write(after).snapshot();
  project.git("add", "--all");
  const diff = succeeded(project.exec("git", ["diff", "--cached", ...flags])).stdout;
  project.git("reset", "--quiet", "--hard");
  return { project, wanted, diff };
}

function applied(project, diff, { importFlags = "", applyFlags = "--min-evidence unproven", cwd } = {}) {
  const line = `tidyline import ${importFlags} | tidyline apply ${applyFlags}`;
  const { stdout, stderr } = succeeded(project.shell(line, { input: diff, cwd }));
  return { outcomes: fromJsonl(stdout).map(({ outcome }) => outcome), stderr };
}

describe("import of a unified diff", () => {
  const twoHunks = LONG.replace("line 2\n", "two\nmore\n").replace("line 25\n", "");
  for (const [what, before, after, findings, flags] of [
    ["two hunks", { "a.txt": LONG }, { "a.txt": twoHunks }, 2],
    ["no context", { "a.txt": LONG }, { "a.txt": `top\n${twoHunks}end\n` }, 4, ["-U0"]],
    ["no prefixes", { "a/b.txt": LONG }, { "a/b.txt": twoHunks }, 2, ["--no-prefix"]],
    [
      "lines that repeat",
      { "a.txt": "x\n".repeat(20) },
      { "a.txt": `${"x\n".repeat(9)}y\n${"x\n".repeat(10)}` },
      1,
    ],
    ["CRLF and a BOM", { "a.txt": "\ufeffa\r\nb\r\nc\r\n" }, { "a.txt": "\ufeffz\r\nb\r\ny\r\n" }, 1],
    ["no final newline", { "a.txt": "a\nb", "b.txt": "a\n" }, { "a.txt": "a\nb\nc", "b.txt": "a" }, 2],
    ["an empty file", { "a.txt": "", "b.txt": "b\n" }, { "a.txt": "a\n", "b.txt": "" }, 2],
    ["lines that look like headers", { "a.txt": "-- a\nb\n" }, { "a.txt": "++ a\nb\n" }, 1],
    ["an awkward name", { 'é "q" x.txt': "a\n" }, { 'é "q" x.txt': "b\n" }, 1],
    ["a new and a deleted file", { "old.txt": "a\n" }, { "deep/new.txt": "b\nc" }, 2],
    ["a rename with a change", { "old.txt": LONG }, { "new.txt": twoHunks }, 1],
  ]) {
    it(`carries ${what}`, () => {
      const { project, wanted, diff } = changed(before, after, flags);
      assert.deepEqual(applied(project, diff).outcomes, Array(findings).fill("applied"));
      assert.deepEqual(project.snapshot(), wanted);
    });
  }

  it("follows lines that moved, in the file's own line ends, from any folder", () => {
    const { project, diff } = changed({ "d/a.txt": LONG }, { "d/a.txt": twoHunks });
    const moved = (text) => `new\nnew\n${text}`.replaceAll("\n", "\r\n");
    applied(project.write({ "d/a.txt": moved(LONG) }), diff, { cwd: "d" });
    assert.equal(project.read("d/a.txt"), moved(twoHunks));
  });

  it("reads a plain diff between a file and its copy", () => {
    const project = repository({ "a.txt": "a\n", "a.txt.new": "b\n" });
    applied(project, "--- a.txt\t2026-01-01\n+++ a.txt.new\t2026-01-02\n@@ -1 +1 @@\n-a\n+b\n");
    assert.equal(project.read("a.txt"), "b\n");
  });

  it("writes nothing over work that was done since the diff", () => {
    const before = { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" };
    const { project, diff } = changed(before, { "a.txt": "z\n", "c.txt": "y\n" });
    const since = project.write({ "a.txt": "mine\n", "b.txt": "b\nmine\n", "c.txt": "y\n" }).snapshot();
    const { outcomes, stderr } = applied(project, diff);
    assert.deepEqual(outcomes, ["stale"]);
    assert.match(stderr, /differ from the diff: b\.txt\n.*already applied: c\.txt:1/);
    assert.deepEqual(project.snapshot(), since);
  });

  it("keeps the mode of a renamed file", () => {
    const { project, diff } = changed({ "old.sh": LONG }, { "new.sh": LONG });
    chmodSync(project.path("old.sh"), 0o700);
    assert.deepEqual(applied(project, diff).outcomes, ["applied"]);
    assert.equal(statSync(project.path("new.sh")).mode & 0o777, 0o700);
  });

  it("says that it leaves out binary files, modes and files elsewhere", () => {
    const { project, diff } = changed({ "a.bin": "\0a" }, { "a.bin": "\0b" });
    const mode = "diff --git a/s.sh b/s.sh\nold mode 100644\nnew mode 100755\n";
    const elsewhere = "--- /dev/null\n+++ b/../x\n@@ -0,0 +1 @@\n+x\n";
    const { outcomes, stderr } = applied(project, elsewhere + diff + mode);
    assert.deepEqual(outcomes, []);
    assert.match(stderr, /outside the project: b\/\.\.\/x\n.*binary files: a\.bin\n.*file modes: s\.sh/);
  });

  const steps = numbered(9).replace(/line (\d)/g, "  step($1);");
  const program = (name, limit) =>
    `export function run(step) {\n  const ${name} = step(0);\n${steps}  step(${name});\n${steps}  return step(${limit});\n}\n`;

  it("keeps the good hunk of a patch and shows why the other is held", () => {
    const tidied = program("first", 2).replace("const first", "const  first");
    const { project, diff } = changed({ "a.js": program("first", 1) }, { "a.js": tidied });
    project.write({ "patch.diff": diff });
    const { stdout } = succeeded(
      project.shell("tidyline import patch.diff | tidyline verify | tidyline render --format pretty"),
    );
    assert.match(
      stdout,
      /\+ {2}const {2}first.*\n +inert.*\+ {2}return step\(2\);\n +held: `run` would behave differently/s,
    );
  });

  it("proves a rename across hunks only when they are judged together", () => {
    const { project, diff, wanted } = changed({ "a.js": program("a", 1) }, { "a.js": program("first", 1) });
    assert.deepEqual(applied(project, diff, { applyFlags: "" }).outcomes, ["held", "held"]);
    assert.deepEqual(applied(project, diff, { applyFlags: "", importFlags: "--by-file" }).outcomes, [
      "applied",
    ]);
    assert.deepEqual(project.snapshot(), wanted);
  });
});
