import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { repository, succeeded } from "../support/project.ts";

describe("a repository in several languages", () => {
  const project = repository({
    "app.js": "export const one = 1;\n",
    ...Object.fromEntries([..."abcdefg"].map((name) => [`lib/${name}.rb`, "puts 1\n"])),
    "main.c": "int main() {}\n",
    "deploy.sh": "echo 1\n",
    "README.md": "# Notes\n",
    "data.json": "{}\n",
    "logo.png": Buffer.from([137, 80, 0, 0]),
    "Gemfile.lock": "GEM\n",
  });
  const COUNTED = "9 files in other languages: 7 Ruby, 1 C and 1 Shell";
  const NAMED =
    "9 files in other languages: 7 Ruby (lib/a.rb, lib/b.rb, …), 1 C (main.c) and 1 Shell (deploy.sh)";
  const WARNING = `tidyline: did not review ${NAMED}\n`;
  const NOT_CODE = /README|data\.json|logo|Gemfile/;

  it("is counted and named by audit, and in its plan", () => {
    const { stdout, stderr } = project.ok("audit", "--out", ".git/plan.md");
    assert.ok(
      stdout.startsWith(`Reviewed 1 file and skipped 9.\nDid not review ${COUNTED}.\nNo findings.`),
      stdout,
    );
    assert.equal(stderr, WARNING);
    const plan = project.read(".git/plan.md");
    assert.match(plan, /nothing to change in the files that were reviewed/);
    assert.match(
      plan,
      /## Not reviewed\n\n- Ruby, 7 files: `lib\/a\.rb`, .* and 2 more\n- C, 1 file: `main\.c`\n- Shell.*\n$/,
    );
  });

  it("has every such file, with its language, in audit's JSON", () => {
    const { files_reviewed, files_skipped } = JSON.parse(
      project.ok("audit", "--json", "--out", ".git/plan.md").stdout,
    );
    assert.equal(files_reviewed, 1);
    assert.deepEqual(
      files_skipped.map(({ language }) => language),
      ["Shell", ...Array(7).fill("Ruby"), "C"],
    );
  });

  it("is named by clean, and in its verdict", () => {
    assert.equal(
      project.ok("clean", "--all").stdout,
      `No edits to make in 1 file. No built-in rules read 2 other files.\nDid not review ${NAMED}.\n`,
    );
    const { stdout, stderr } = project.ok("clean", "--all", "--json");
    assert.equal(stderr, WARNING);
    assert.deepEqual(JSON.parse(stdout).other_languages, {
      Ruby: [..."abcdefg"].map((name) => `lib/${name}.rb`),
      C: ["main.c"],
      Shell: ["deploy.sh"],
    });
    assert.doesNotMatch(
      project.ok("clean", "--all", "--json", "app.js", "README.md").stdout,
      /other_languages/,
    );
  });

  it("is named in the HTML report, which leaves out docs and data", () => {
    for (const command of [["audit"], ["clean", "--all"]]) {
      const { stdout } = project.ok(...command, "--format", "html");
      assert.ok(stdout.includes(COUNTED) && stdout.includes("lib/g.rb"));
      assert.doesNotMatch(stdout, NOT_CODE);
    }
  });

  it("is named by review-wave, also when it is given every text file", () =>
    assert.equal(
      succeeded(project.shell("tidyline enumerate --all | tidyline review-wave")).stderr,
      WARNING,
    ));
});
