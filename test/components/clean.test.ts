import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { fromJsonl, repository } from "../support/project.ts";
import { ROWS } from "./rows.ts";

describe("clean, on Vue and Svelte components", () => {
  let [project] = [];

  before(() => {
    const files = ROWS.flatMap(({ path, before, beside }, index) =>
      Object.entries({ [path]: before, ...beside }).map(([name, text]) => [`row${index}/${name}`, text]),
    );
    project = repository(Object.fromEntries(files));
    assert.doesNotMatch(project.ok("clean", "--all").stderr, /skipped/);
  });

  for (const [index, { name, path, before, after = before }] of ROWS.entries())
    it(`${path}: ${name}`, () => assert.equal(project.read(`row${index}/${path}`), after));

  it("has nothing left to do on a second run", () =>
    assert.equal(project.ok("clean", "--all", "--dry-run").stdout, ""));
});

describe("a review of components", () => {
  const glue = (name) =>
    `<script setup>\nconst props = defineProps(["open"])\nconst emit = defineEmits(["${name}"])\nfunction close(event) {\n  if (props.open && event.target.matches("a")) emit("close", event.target.value)\n}\n</script>\n<template><a @click="close" /></template>\n`;
  const counter =
    "let count = 0;\nexport function add() { count += 1; }\nexport function drop() { count -= 1; }\n";
  const money =
    "export const used = () => 1;\nexport const inPage = () => 2;\nexport const inNothing = () => 3;\n";
  const pages = {
    vue: '<script setup>\nimport { inPage } from "./money.js"\n</script>\n<template>{{ inPage() }}</template>\n',
    svelte: '<script>\nimport { inPage } from "./money.js";\n</script>\n{inPage()}\n',
    astro: '---\nimport { inPage } from "./money.js";\n---\n{inPage()}\n',
    mdx: 'import { inPage } from "./money.js";\n\n{inPage()}\n',
    html: '<script type="module">\nimport { inPage } from "./money.js";\ninPage();\n</script>\n',
  };
  let [findings, stderr] = [];
  const placesOf = (wanted) =>
    findings.filter(({ rule }) => rule === wanted).map(({ file, line }) => `${file}:${line}`);

  before(() => {
    const packages = Object.entries(pages).flatMap(([kind, page]) => [
      [`${kind}/money.js`, money.replaceAll("inPage", `in_${kind}`)],
      [`${kind}/main.js`, 'import { used } from "./money.js";\n\nused();\n'],
      [`${kind}/page.${kind}`, page.replaceAll("inPage", `in_${kind}`)],
    ]);
    const project = repository({
      ...Object.fromEntries(
        packages.map(([path, text]) => [path, text.replace("inNothing", `not_${path.split("/")[0]}`)]),
      ),
      "whole/money.js": "export const used = () => 1;\nexport const byKey = () => 2;\n",
      "whole/main.js": 'import { used } from "./money.js";\n\nused();\n',
      "whole/page.astro": '---\nimport * as money from "./money.js";\n---\n{Object.keys(money)}\n',
      "Place.vue":
        "<template>\n  <p>😀</p>\n</template>\n<script setup>\n/* 😀 */ const spare = 1\ndefineProps([])\n</script>\n",
      "Instance.svelte": `<script>\n${counter}</script>\n`,
      "Module.svelte": `<script module>\n${counter}</script>\n`,
      "GlueA.vue": glue("a"),
      "GlueB.vue": glue("b"),
      "Coffee.vue": '<script lang="coffee">\nx = 1\n</script>\n',
      "InString.vue": '<template><p /></template>\n<script>\nconst tag = "</script>"\n</script>\n',
      "Open.svelte": "<p>\n{#if a\n",
      "Twice.svelte": "<script>let a;</script>\n<script>let b;</script>\n",
      "Pasted.svelte": '<script src="./pasted.js"></script>\n{greet()}\n',
      "pasted.js": 'import "./setup.js";\nfunction greet() {}\n',
    });
    const result = project.shell("tidyline enumerate | tidyline review-wave");
    [findings, stderr] = [fromJsonl(result.stdout), result.stderr];
  });

  it("cites the line and column of the real file", () => {
    const { line, column, grep } = findings.find(({ file }) => file === "Place.vue");
    assert.deepEqual([line, column], [5, 16]);
    assert.match(grep, /const spare/);
  });

  it("counts the imports of components, and of pages that it does not parse", () =>
    assert.deepEqual(
      placesOf("unused-export"),
      Object.keys(pages)
        .sort()
        .map((kind) => `${kind}/money.js:3`),
    ));

  it("takes only a module script's variables for shared state", () =>
    assert.deepEqual(placesOf("shared-state"), ["Module.svelte:2"]));

  it("does not ask to share a short handler of a component's own state", () =>
    assert.deepEqual(
      placesOf("duplicate-function").filter((place) => place.startsWith("Glue")),
      [],
    ));

  it("skips what it cannot read, and says why", () => {
    assert.deepEqual(stderr.match(/(?<=skipped ).*/g), [
      "Coffee.vue: its script is in coffee",
      "InString.vue: does not parse (line 3: Unterminated string)",
      "Open.svelte: does not parse (line 2: `{` is never closed)",
      "Twice.svelte: does not parse (line 2: a second <script> of one kind)",
      "pasted.js: the script of a Svelte component in another file",
    ]);
  });
});
