// What `compare` says of each kind of changed file, without running any code.
import assert from "node:assert/strict";
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { it } from "node:test";
import { compare, FLAT, NESTED, verdictsIn } from "../../support/compare.ts";
import { repository } from "../../support/project.ts";

const GO = "package a\n\nfunc F() int {\n\treturn 1\n}\n\nfunc G() int {\n\treturn 2\n}\n";
const PYTHON = "def sign(n):\n    if n:\n        return 1\n    else:\n        return 0\n";
const MOVED = "export const first = 1;\nexport const second = 2;\n";
const COMPONENT = `<script>\n${NESTED}</script>\n<template><p>one</p></template>\n`;
const crlf = (text) => text.replaceAll("\n", "\r\n");
const unknownFile = (reason) => new RegExp(`^\\(file\\): unknown, .*${reason}.*$`);

/** Before, after, and all that is said of the file. */
const ROWS = {
  "proven.js": [NESTED, FLAT, /^sign: same, proven$/],
  "proven.py": [PYTHON, PYTHON.replace("    else:\n    ", ""), /^sign: same, proven$/],
  "comment.js": [`// Never call this twice: the bank would.\n${FLAT}`, FLAT, /^\(top level\): same, inert$/],
  "inner.js": [NESTED.replace("1;", "1; // The bank insists."), FLAT, /^sign: same, proven$/],
  "dead.js": [`${FLAT}function unused() {}\n`, FLAT, /^unused: same, proven$/],
  "method.ts": ["export class A {\n  f() {}\n}\n", "export class A {\n  f() { }\n}\n", /^A\.f: same, inert$/],
  "crlf.js": [FLAT, crlf(FLAT), /^\(top level\): same, inert$/],
  "directive.ts": [`// @ts-nocheck\n${FLAT}`, FLAT, /^\(file\): unknown, .*directive.*@ts-nocheck/m],
  "shebang.js": [`#!/bin/node\n${FLAT}`, crlf(`#!/bin/node\n${FLAT}`), unknownFile("`#!` line")],
  "bom.js": [FLAT, `\ufeff${FLAT}`, unknownFile("byte order mark")],
  "unexported.js": [`${FLAT}sign(1);\n`, `${FLAT.slice(7)}sign(1);\n`, /^sign: unknown/m],
  "markup.vue": [COMPONENT, COMPONENT.replace("one", "two"), /^\(file\): unknown, .*template/m],
  "a.go": [
    GO,
    GO.replace("1\n", "1 // One.\n").replace("2", "3"),
    /^F: same, inert\nG: unknown, .*only JavaScript, TypeScript and Python can be run$/,
  ],
  "a.rb": ["1\n", "2\n", unknownFile("does not read Ruby")],
  "data.json": ["1\n", "2\n", unknownFile("not code")],
  "prompts/review.md": ["a\n", "b\n", unknownFile("not code")],
  "docs/served.md": ["a\n", "b\n", unknownFile("not code")],
  "binary.js": ["\0a", "\0b", unknownFile("binary")],
  "large.js": [FLAT, FLAT + " ".repeat(3_000_000), unknownFile("larger than 2 MB")],
  "latin.js": [FLAT, Buffer.from(`${FLAT}// é\n`, "latin1"), unknownFile("not UTF-8")],
  "broken.js": [FLAT, `${FLAT}}`, unknownFile("does not parse")],
  "mended.js": [`${FLAT}}`, FLAT, unknownFile("old version.*does not parse")],
  "made.js": [`// @generated\n${NESTED}`, `// @generated\n${FLAT}`, unknownFile("generated")],
  "dist/built.js": [NESTED, FLAT, unknownFile("under dist/")],
  "new.js": [undefined, "export {};\n", unknownFile("new file")],
  "gone.js": ["gone();\n", undefined, unknownFile("deleted")],
  "from.js": [MOVED, undefined, /^$/],
  "to.js": [undefined, MOVED, unknownFile("moved from from.js")],
  "mode.js": [FLAT, FLAT, unknownFile("executable bit")],
  "link.js": [FLAT, undefined, unknownFile("symbolic link")],
  "ignored.log": [undefined, "a\n", /^$/],
  "README.md": ["a\n", "b\n", /^$/],
  "docs/guide.md": [undefined, "b\n", /^$/],
};

const side = (index) =>
  Object.fromEntries(
    Object.entries(ROWS).flatMap(([path, row]) => (row[index] === undefined ? [] : [[path, row[index]]])),
  );

const project = repository({ ...side(0), ".gitignore": "*.log\n", "serve.js": 'read("docs/served.md");\n' });
for (const path of Object.keys(side(0))) rmSync(project.path(path));
project.write(side(1));
chmodSync(project.path("mode.js"), 0o755);
symlinkSync("proven.js", project.path("link.js"));
const result = compare(project);

for (const [path, [, , expected]] of Object.entries(ROWS))
  it(`judges ${path}`, () => assert.match(verdictsIn(result, path), expected));

it("lists documentation apart from the changes", () => {
  assert.deepEqual([result.status, result.documentation], ["unknown", ["README.md", "docs/guide.md"]]);
});

it("reads a file that is left out by its folder, once it is named", () => {
  assert.equal(compare(project, ["--", "dist/built.js", "README.md"]).status, "same");
});

it("tells a person what is unknown, then what is the same", () => {
  const { stdout } = project.run(["compare", "--", "proven.js", "data.json", "prompts", "README.md"]);
  assert.equal(
    stdout,
    `unknown  data.json and prompts/review.md
         for each, it is not code, but a program may read it

same     proven.js:1  sign  (proven)

Left out as documentation: README.md.
No difference found, but not all is known: 2 unknown, 1 same.
`,
  );
});

it("says the same of two commits as of the working tree", () => {
  assert.deepEqual(compare(project.commit(), ["HEAD~", "HEAD"]), result);
});
