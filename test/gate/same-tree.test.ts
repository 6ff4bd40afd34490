import assert from "node:assert/strict";
import { it } from "node:test";
import { parseScriptOrComponent } from "../../scripts/lib/languages/components/source.ts";
import { haveSameTree } from "../../scripts/lib/languages/source.ts";

const component = (tag) => `<script>let a;</script>\n<${tag}>{a}</${tag}>\n`;

for (const [name, path, before, after, isSame] of [
  ["a comment and quotes", "a.js", "// Go\nf('a');\ng();\n", 'f("a");\ng();\n', true],
  ["an argument", "a.js", "f(1);\ng();\n", "f(2);\ng();\n", false],
  ["one more statement", "a.js", "f();\n", "f();\ng();\n", false],
  ["the interpreter", "a.js", "#!/bin/node\nf();\n", "#!/bin/deno\nf();\n", false],
  ["a decorator before an export", "a.ts", "@a export class C {}\n", "@b export class C {}\n", false],
  ["a component's markup", "a.svelte", component("b"), component("i"), false],
])
  it(`tells whether the tree is the same after a change of ${name}`, () => {
    const [old, current] = [before, after].map((text) => parseScriptOrComponent(path, text));
    assert.equal(haveSameTree(old, current), isSame);
    assert.equal(old.fingerprint() === current.fingerprint(), isSame);
  });
