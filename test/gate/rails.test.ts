import assert from "node:assert/strict";
import { chmodSync, linkSync, symlinkSync } from "node:fs";
import { describe, it } from "node:test";
import { edit, finding, newFolder, repository } from "../support/project.ts";

const MODULE = `// SPDX-License-Identifier: MIT
export function greet(name, polite) {
  // @ts-ignore
  const text = name.first;
  // Titles come from the old system, which pads them
  return polite ? "Good day " + text.trim() : text + text;
}
`;
const SCRIPT = `def area(width, height):
    if width:
        return width * height
    return f"{width:.2f}"
`;

const project = repository({
  "a.js": MODULE,
  "a.py": SCRIPT,
  "a.test.js": "test(() => {\n  expect(sum(1)).toBe(1);\n});\n",
  "tool.py": "#!/usr/bin/env python3\nrun()\n",
  "post.md": "---\ntitle: Post\n---\nBody\n",
  "data.json": '{ "a": 1 }\n',
  "package.json": '{ "name": "a" }\n',
  "package-lock.json": "{}\n",
  "dist/out.js": "out();\n",
  "broken.js": "function (\n",
  "read-only.js": "one();\n",
  "linked.js": "one();\n",
  "latin.js": Buffer.from("// caf\xe9\none();\n", "latin1"),
  ".gitignore": "secret.*\n",
  "secret.js": "one();\n",
});
chmodSync(project.path("read-only.js"), 0o444);
linkSync(project.path("linked.js"), `${newFolder()}/link`);
symlinkSync("a.js", project.path("alias.js"));
symlinkSync(newFolder(), project.path("elsewhere"));

const HELD = [
  ["a path outside", edit("../x.js", null, "x"), "ineligible", /outside the repository/],
  ["an absolute path", edit("/tmp/x.js", null, "x"), "ineligible", /outside the repository/],
  ["git's own files", edit(".git/hooks/pre-commit", null, "x"), "ineligible", /under \.git/],
  ["Tidyline's own files", edit(".agents/local/state/x", null, "x"), "ineligible", /own state/],
  ["a symbolic link", edit("alias.js", "polite ?", "polite  ?"), "ineligible", /symbolic link/],
  ["a path through a link", edit("elsewhere/x.js", null, "x"), "ineligible", /symbolic link/],
  ["a lockfile", edit("package-lock.json", "{}", "{ }"), "ineligible", /lockfile/],
  ["built code", edit("dist/out.js", "out()", "out( )"), "ineligible", /under dist/],
  ["an ignored file", edit("secret.js", "one()", "one( )"), "ineligible", /ignored by git/],
  ["a new ignored file", edit("secret.txt", null, "x"), "ineligible", /ignored by git/],
  ["a file that does not parse", edit("broken.js", "(", "f() {}"), "ineligible", /does not parse/],
  ["a read-only file", edit("read-only.js", "one()", "one( )"), "unwritable", /read-only/],
  ["a new file under a file", edit("post.md/x.txt", null, "x"), "unwritable", /under a path that is a file/],
  ["a hard link", edit("linked.js", "one()", "one( )"), "unwritable", /hard link/],
  ["Latin-1", edit("latin.js", "one()", "one( )"), "unwritable", /not UTF-8/],
  ["text that is absent", edit("a.js", "nowhere", ""), "stale", /not in a\.js/],
  ["another version", edit("a.js", "polite ?", "polite  ?", { file_hash: "0" }), "stale", /has changed/],
  ["creating a file that exists", edit("a.js", null, ""), "stale", /exists already/],
  ["text that is there twice", edit("a.js", "text", "word"), "ambiguous", /more than once/],
  ["a carriage return after #!", edit("tool.py", "3\n", "3\r\n"), "invalid", /no longer start/],
  ["a syntax error", edit("a.js", "return", "return )"), "invalid", /does not parse/],
  [
    "a second declaration",
    edit("a.js", "  return", "  let text;\n  return"),
    "invalid",
    /already been declared/,
  ],
  ["an empty Python block", edit("a.py", "        return width * height\n", ""), "invalid", /a\.py/],
  ["a stray break", edit("a.py", "    if", "    break\n    if"), "invalid", /break/],
  ["half a character", edit("post.md", "Body", "\ud83d"), "invalid", /text file/],
  ["broken JSON", edit("data.json", "1", "1,,"), "invalid", /valid JSON/],
  ["broken front matter", edit("post.md", "title: Post", "title: [Post"), "front-matter", /front matter/],
  ["unclosed front matter", edit("post.md", "---\nBody", "Body"), "front-matter", /front matter/],
  ["a renamed export", edit("a.js", "greet", "hello"), "protected", /export `greet`/],
  ["a new parameter", edit("a.js", "polite)", "polite, loud)"), "protected", /export `greet`/],
  ["a renamed Python parameter", edit("a.py", "height):", "tall):"), "protected", /export `area`/],
  ["a licence", edit("a.js", "// SPDX-License-Identifier: MIT\n", ""), "protected", /licence/],
  [
    "a new doc comment with types",
    edit("a.js", "  return", "  /** @type {string} */\n  return"),
    "protected",
    /changes a doc comment with types,/,
  ],
  [
    "a new directive",
    edit("a.js", "  return", "  // eslint-disable-next-line\n  return"),
    "protected",
    /directive/,
  ],
  [
    "parting a directive from its line",
    edit("a.js", "  const", "  name.load();\n  const"),
    "protected",
    /@ts-ignore/,
  ],
  ["a reworded string", edit("a.js", "Good day", "Hello"), "differs", /would behave differently/],
  ["a weakened assertion", edit("a.test.js", "toBe(1)", "toBeDefined()"), "protected", /assertion/],
  ["a manifest", edit("package.json", "{ ", "{"), "protected", /manifest/],
];

describe("the rails hold an edit at every level", () => {
  const before = project.snapshot();
  const results = project.stage(
    ["apply", "--min-evidence", "unproven"],
    HELD.map(([, record]) => record),
  );

  for (const [index, [name, , held, reason]] of HELD.entries()) {
    it(name, () => {
      assert.deepEqual(
        [results[index].held, results[index].outcome],
        [held, held === "stale" ? "stale" : "held"],
      );
      assert.match(results[index].reason, reason);
    });
  }

  it("and write nothing", () => assert.deepEqual(project.snapshot(), before));
});

describe("grades", () => {
  const rows = [
    ["layout", edit("a.js", "polite ?", "(polite)\n    ?"), "inert"],
    ["quotes", edit("a.js", '"Good day "', "'Good day '"), "inert"],
    ["a new comment", edit("a.py", "    if", "    # Zero is allowed\n    if"), "inert"],
    ["needless Python parentheses", edit("a.py", "if width:", "if (width):"), "inert"],
    [
      "a comment that says something",
      edit("a.js", "  // Titles come from the old system, which pads them\n", ""),
      "unproven",
    ],
    ["an operator", edit("a.js", "text + text", "text - text"), "unproven"],
    ["a Python operator", edit("a.py", "*", "+"), "unproven"],
    ["a format inside an f-string", edit("a.py", ".2f", ".0f"), "unproven"],
    ["indentation that moves a statement", edit("a.py", "    return f", "        return f"), "unproven"],
    ["a file with no grammar", edit("post.md", "Body", "Body "), "unproven"],
  ];
  for (const [name, record, evidence] of rows) {
    it(`${name}: ${evidence}`, () => {
      const [result] = project.stage(
        ["verify"],
        [{ ...record, evidence: "proven", held: "x", outcome: "applied", source: "builtin" }],
      );
      assert.deepEqual(
        [result.evidence, result.held, result.outcome],
        [evidence, evidence === "unproven" ? "evidence" : undefined, undefined],
      );
      if (result.held) assert.match(result.reason, /--min-evidence unproven/);
    });
  }

  it("tells apart templates and parentheses that a program can see", () => {
    const subtle = repository({ "a.js": "String.raw`\\x41`;\n(a?.b).c;\nf = () => {};\n('use strict');\n" });
    const records = [
      edit("a.js", "\\x41", "A"),
      edit("a.js", "(a?.b)", "a?.b"),
      edit("a.js", "\nf =", "\n(f) ="),
    ];
    assert.deepEqual(
      subtle.stage(["verify"], records).map(({ evidence }) => evidence),
      ["unproven", "unproven", "unproven"],
    );
  });

  it("gives none to a finding without edits", () => {
    assert.deepEqual(project.stage(["apply"], [finding({ evidence: "inert" })]), [
      finding({ outcome: "no-edit" }),
    ]);
  });
});
