import { gradeTable } from "../support/grade-table.ts";

const changed = (text) => (name, old, current, beside) => [
  name,
  text,
  text.replaceAll(old, () => current),
  beside,
];

const vue = changed(`<script lang="ts">
const made = 1;
</script>
<script setup lang="ts">
import Child from "./Child.vue";
import { ref } from "vue";
interface Inherited extends /* @vue-ignore */ Base {}

interface Props { open?: boolean }
defineProps<Props>();
const hidden = ref(1);
let shown = hidden;
function label(count: number): string {
  if (count > 1) { return "many"; } else { return "one"; }
}
</script>
<template><child>{{ label(shown) }} {{ title }}</child></template>
<style>a { color: red }</style>`);

gradeTable("a.vue", {
  inert: [vue("layout in a script", "const hidden = ref(1);", "const hidden =\n  ref(1)")],
  proven: [
    vue("a needless else", 'else { return "one"; }', 'return "one";'),
    vue("a parameter's name", "count", "amount"),
    vue("a name that only the script uses", "hidden", "inner"),
  ],
  unproven: [
    vue("the template's text", "{{ title }}", "{{ title }}!"),
    vue("white space in the template", "<child>", "<child> "),
    vue("a comment in the template", "<child>", "<child><!-- a -->"),
    vue("the style", "color: red", "color: blue"),
    vue("a script's tag", ' lang="ts"', ' lang="tsx"'),
    vue("a rename that misses the template", "function label", "function caption"),
    vue("a rename that takes the template along", "label", "caption"),
    vue("a rename to a name that the template looks up", "hidden", "title"),
    vue("`const` for a `let` that the template uses", "let shown", "const shown"),
    vue("removing what only the template uses", "let shown = hidden;\n", ""),
    vue("removing an import that tsconfig would erase", 'import Child from "./Child.vue";\n', "", {
      "tsconfig.json": "{}",
    }),
    vue("importing a component as a type", "import Child", "import type Child", { "tsconfig.json": "{}" }),
    vue("the type of a prop", "open?: boolean", "open?: unknown"),
    vue(
      "a statement that moves to the other script",
      '</script>\n<script setup lang="ts">\nimport Child from "./Child.vue";\nimport { ref } from "vue";',
      'import Child from "./Child.vue";\nimport { ref } from "vue";\n</script>\n<script setup lang="ts">',
    ),
  ],
  protected: [vue("@vue-ignore", "/* @vue-ignore */ ", "")],
  invalid: [
    vue("a closing tag in a string", '"many"', '"</script>"'),
    vue("a closing tag in a comment, in capitals", '"many";', '"many"; /* </SCRIPT x> */'),
    vue("a template that is not closed", "</template>", ""),
    vue("an emptied script", "const made = 1;", ""),
  ],
});

const svelte = changed(`<script>
  export let page = 1;
  export let cart;
  let value = "";
  let rows = [];
  $: { page; if (false) value; rows = load(); }
  function load() { if (false) return $cart; const result = fetchRows(); return result; }
</script>
<input bind:value />{rows}`);

gradeTable("a.svelte", {
  inert: [svelte("quotes", '""', "''")],
  proven: [
    svelte("a needless variable", "const result = fetchRows(); return result;", "return fetchRows();"),
  ],
  unproven: [
    svelte("dead code in `$:`", " if (false) value;", ""),
    svelte("the last mention of a store", "if (false) return $cart; ", ""),
    svelte("`const` for a bound `let`", "let value", "const value"),
    svelte("`const` for a prop", "export let page", "export const page"),
    svelte("the markup", "{rows}", "{rows} "),
  ],
  protected: [svelte("removing a prop", "export let page = 1;", "let page = 1;")],
});

const runes = changed(`let count = $state(0);
const twice = $derived(count * 2);
export function watch() { $effect(() => { const tracked = twice; log(); }); count++; }`);

gradeTable("a.svelte.js", {
  unproven: [runes("a read of state that nothing uses", "const tracked = twice; ", "")],
});

const setup = changed(`<script setup>
const fallback = 2;
const { size = fallback } = defineProps(["size"]);
defineExpose({ size });
var title = "a";
const probe = Math.random();
const seed = Math.random();
console.assert(seed, probe);
</script>
<template>{{ title }}</template>`);

gradeTable("Placed.vue", {
  proven: [setup("a name that nothing else has", "seed", "start")],
  protected: [
    setup("a name that a test reads from the vm", "probe", "sample", {
      "placed.test.js": 'import Placed from "./Placed.vue";\nmount(Placed).vm.probe;\n',
    }),
  ],
  unproven: [
    setup("a macro that moves into a block", "defineExpose({ size });", "{ defineExpose({ size }); }"),
    setup("a `var` that moves into a block", 'var title = "a";', '{ var title = "a"; }'),
    setup("`let` for the default of a prop", "const fallback", "let fallback"),
    setup("a name that the compiler declares too", "seed", "__props"),
    changed("<script setup>\nthrow new Error();\n</script>\n<script>\nlog(1);\n</script>")(
      "the script after one that throws",
      "log(1)",
      "log(2)",
    ),
  ],
});

const placed = changed(`<script>
  import { cart } from "./cart.js";
  const open = $state(true);
  if (open) $effect(() => {});
  function add(step) { const list = $state([]); return [list, step + $cart]; }
</script>
{add(1)}`);

gradeTable("Placed.svelte", {
  proven: [
    placed("braces around an effect", "$effect(() => {});", "{ $effect(() => {}); }"),
    placed("a local with the name of a rune", "step", "state"),
  ],
  unproven: [
    placed("an effect that becomes an operand", "if (open) $effect", "open && $effect"),
    placed("state that becomes an operand", "$state(true)", "true ? $state(true) : 0"),
    placed("a local that hides a store", "step", "cart"),
    placed("the name of Svelte's runtime", "step", "$"),
    svelte("a `$:` that moves into a block", /\$: .*/g, "{ $: { page; if (false) value; rows = load(); } }"),
  ],
});
