import assert from "node:assert/strict";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { CHECKOUT, edit, Project, repository } from "../support/project.ts";
import { render, viewOf } from "./compile.ts";
import { ROWS } from "./rows.ts";

// `npm run test:slow components`. clean.test.ts shows that `clean` turns each row's `before` into its `after`.

describe("the rows, under the real compilers", () => {
  for (const { name, path, before, after = before, beside, renders, needsPreprocessor } of ROWS) {
    if (needsPreprocessor) continue;
    it(`${path}: ${name}`, async () => {
      assert.deepEqual(viewOf(path, after), viewOf(path, before));
      if (path.endsWith(".js")) return;
      const htmlOf = (text) => render(new Project({ ...beside, [path]: text }).path(path));
      const html = await htmlOf(after);
      assert.equal(html, await htmlOf(before));
      if (renders) assert.match(html, renders);
    });
  }

  it("would notice a name that the template lost", () => {
    const cases = {
      "a.vue": "<script setup>\nlet a = 1; let b\n</script><template>{{ a }}</template>",
      "a.svelte": "<script>\nlet a = 1; let b\n</script><input bind:value={b}>{a}",
    };
    assert.notDeepEqual(
      viewOf("a.vue", cases["a.vue"]),
      viewOf("a.vue", cases["a.vue"].replace("let a", "const a")),
    );
    assert.notDeepEqual(
      viewOf("a.svelte", cases["a.svelte"]),
      viewOf("a.svelte", cases["a.svelte"].replace("let a = 1;", "export let a = 1;")),
    );
  });
});

describe("--test, with components that are really rendered", () => {
  const FILES = {
    "A.vue": `<script lang="ts">
const base = 1 + 1;
</script>
<script setup lang="ts">
interface Props { open?: boolean }
const props = defineProps<Props>();
const spare = Number("3");
function twice(n: number) { return n * 2; }
function onClick() { return base * 3; }
</script>
<template><a v-if="props.open" @click="onClick">{{ spare }}</a><b>{{ twice(base) }}</b></template>
`,
    "B.svelte": `<script>
  const size = 2 * 5;
  const later = $derived(size * 7);
  function twice(n) { return n * 2; }
</script>
<b>{twice(size)}</b>{#if size < 0}{later}{/if}
`,
    "C.svelte": "<script>\n  import D from './D.svelte';\n</script>\n<D size={1} />\n",
    "D.svelte": "<script>\n  export let size = 2 * 4;\n</script>\n<b>{size}</b>\n",
    "render.test.mjs": `import assert from "node:assert/strict";
import { resolve } from "node:path";
import { it } from "node:test";
import { render } from ${JSON.stringify(pathToFileURL(join(import.meta.dirname, "compile.ts")))};

for (const [path, html] of [["A.vue", "<b>4"], ["B.svelte", "<b>20"], ["C.svelte", "<b>1"]])
  it(path, async () => assert.ok((await render(resolve(path))).includes(html)));
`,
  };
  const EDITS = [
    ["a function that Vue's template calls", edit("A.vue", "n * 2", "n + n"), "tested"],
    ["the other script", edit("A.vue", "1 + 1", "2"), "tested"],
    ["a function that Svelte's markup calls", edit("B.svelte", "n * 2", "n + n"), "tested"],
    ["a handler that never runs", edit("A.vue", "base * 3", "base * 4"), /no test runs/],
    ["the template", edit("A.vue", "{{ spare }}", "{{ spare }}!"), /changes the template/],
    [
      "a name that only an unrendered branch uses",
      edit("A.vue", 'const spare = Number("3");\n', ""),
      /a name that the template/,
    ],
    [
      "the type of a prop, beside code that runs",
      edit("A.vue", "boolean }\n", "unknown }\nvoid 0;\n"),
      /a type that props/,
    ],
    ["a derived value that nothing asks for", edit("B.svelte", "size * 7", "size * 8"), /no test runs/],
    ["the default of a prop that is always given", edit("D.svelte", "2 * 4", "2 * 3"), /no test runs/],
  ];
  let judged = [];

  before(() => {
    const tsx = pathToFileURL(join(CHECKOUT, "node_modules/tsx/dist/loader.mjs"));
    const command = `node --import "${tsx}" --test render.test.mjs`;
    judged = repository(FILES).stage(
      ["verify", "--test", command],
      EDITS.map(([, one]) => one),
    );
  });

  for (const [index, [name, , outcome]] of EDITS.entries())
    it(name, () => {
      const { evidence, reason } = judged[index];
      assert.equal(evidence, outcome === "tested" ? outcome : "unproven", reason);
      if (outcome !== "tested") assert.match(reason, outcome);
    });
});
