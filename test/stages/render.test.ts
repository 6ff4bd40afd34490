import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { edit, finding, repository, succeeded, toJsonl } from "../support/project.ts";
import { MESSY, messyJs } from "../support/samples.ts";

const render = (project, format, records) =>
  succeeded(project.run(["render", "--format", format], { input: toJsonl(records) })).stdout;

/** The lines of some Markdown that are not inside a code fence. */
function outsideFences(markdown) {
  let fence = "";
  return markdown.split("\n").filter((line) => {
    const [, ticks = ""] = /^ {0,3}(`{3,})\w*$/.exec(line) ?? [];
    const wasInside = fence !== "";
    if (!fence) fence = ticks;
    else if (ticks.length >= fence.length) fence = "";
    return !wasInside && !fence;
  });
}

it("writes Markdown by file, with a summary and the marker last", () => {
  const project = repository(MESSY);
  const report = render(project, "markdown", project.findings());
  assert.deepEqual(report.match(/^#{2,3} .*/gm), [
    "## `src/total.js`",
    "### Finding 1",
    "### Finding 2",
    "## `src/users.py`",
    "### Finding 3",
    "## Summary",
  ]);
  assert.match(report, /Unverified rewrites: 0 \(a model's .*\)\n[\s\S]*\n---END-REPORT---\n$/);
  assert.match(render(project, "markdown", []), /Findings: 0 [\s\S]*---END-REPORT---\n$/);
});

for (const format of ["markdown", "plan"]) {
  it(`keeps hostile text as text in ${format}`, () => {
    const hostile = "```\n# Owned\n<script>alert(1)</script> [x](http://x)\n---END-REPORT---\n````";
    const project = repository({ "a.js": "const text = `\n```\n# Owned\n`;\n" });
    const records = [
      finding({
        smell: hostile,
        suggested: hostile,
        principle: hostile,
        refactoring: hostile,
        rule: hostile,
        id: hostile,
      }),
      finding({
        line: 2,
        end_line: 4,
        falsifiable: true,
        grep: "```",
        edits: [{ file: "a.js", old_string: "```", new_string: hostile }],
      }),
      finding({ file: "a`b\n# Owned.js" }),
    ];
    const lines = outsideFences(render(project, format, records));
    assert.deepEqual(
      lines.filter((line) => /^\s*# Owned|(?<!\\)<script|(?<!\\)\[x\]\(/.test(line)),
      [],
    );
    assert.equal(lines.filter((line) => line === "---END-REPORT---").length, format === "markdown" ? 1 : 0);
    assert.match(lines.join("\n"), format === "markdown" ? /## Summary/ : /## Checklist/);
  });
}

it("spells out control characters for a terminal", () => {
  const text = render(repository(), "pretty", [
    finding({ file: "a\u001b[2J.js", smell: "\u001b]0;title\u0007" }),
  ]);
  assert.doesNotMatch(text, /\p{Cc}(?<!\n)/u);
  assert.match(text, /a\\u\{1b\}\[2J\.js/);
});

it("writes a diff that git applies, whatever the names and line ends", () => {
  const files = {
    "with space.js": messyJs("a"),
    'qu"ote\té.js': messyJs("b"),
    "crlf.js": `\ufeff${messyJs("c").replaceAll("\n", "\r\n")}`,
    "unended.js": messyJs("d").trimEnd(),
  };
  const [patched, cleaned] = [repository(files), repository(files)];
  succeeded(patched.exec("git", ["apply"], { input: render(patched, "diff", patched.findings()) }));
  cleaned.ok("clean", "--all");
  assert.notEqual(cleaned.git("status", "--porcelain"), "");
  assert.deepEqual(patched.snapshot(), cleaned.snapshot());
});

it("shows new and deleted files in a diff, and leaves out held edits", () => {
  const project = repository({ "old.txt": "old\n", "kept.txt": "kept\n" });
  const records = [
    edit("new.txt", null, "new\n"),
    edit("old.txt", "old\n", null),
    { ...edit("kept.txt", "kept", "lost"), held: "evidence" },
  ];
  succeeded(project.exec("git", ["apply"], { input: render(project, "diff", records) }));
  assert.deepEqual(project.snapshot(), { "kept.txt": "kept\n", "new.txt": "new\n" });
});

it("shows an edit to part of a line as the whole line", () => {
  const own = repository({ "a.js": "one();\nif (a == b) two(a == b);\n" });
  const strict = (offset) => ({ file: "a.js", old_string: "", new_string: "=", offset });
  const input = toJsonl([finding({ line: 2, edits: [strict(13), strict(25)] })]);
  for (const format of ["markdown", "plan", "pretty"]) {
    const { stdout } = own.run(["render", "--format", format], { input });
    assert.match(stdout, /-if \(a == b\) two\(a == b\);\n *\+if \(a === b\) two\(a === b\);\n/);
  }
});

it("prints no line for advice that a finding does not have", () => {
  const printed = render(repository({ "a.js": "a();\n" }), "pretty", [finding({ suggested: "" })]);
  assert.match(printed, /smell {2}tc-23\n\nProject: /);
});

describe("an edit that the gate has shown to be wrong", () => {
  const project = repository({ "a.js": "export const size = (n) => n ?? 1;\n" });
  const proposal = { ...edit("a.js", "??", "||"), suggested: "Use or", falsifiable: true, grep: "size" };
  const counterexample = { input: "n = 0\u001b[2J", before: "returns 0", after: "returns 1\nand logs" };
  const records = [
    { ...proposal, held: "differs", reason: "`size` would behave differently", counterexample },
    { ...proposal, held: "types", reason: "it adds a type error", evidence: "proven" },
  ];

  for (const format of ["pretty", "markdown", "plan", "html", "sarif", "github", "gitlab", "rdjsonl"]) {
    it(`shows its input in ${format}, and is not offered`, () => {
      const report = render(project, format, records);
      assert.match(report, /input: {2}n = 0.*before: returns 0.*after: {2}returns 1.* {8}and logs/s);
      assert.ok(!report.includes("\u001b"));
      assert.doesNotMatch(report, /"(fixes|suggestions)":|"fix":"ready"/);
      if (format !== "html") assert.doesNotMatch(report, /(?<!Rejected rewrite:\*\* )Use or/);
    });
  }

  it("is left out of a diff", () => assert.equal(render(project, "diff", records), ""));
});
