import { file, withTabsAndCrlf } from "../support/diff-rows.ts";

// What `clean --all` makes of a component. Both versions of each row also go through the real compilers.

const vue = (name, text, more) => file(name, text, { path: "Row.vue", ...more });
const svelte = (name, text, more) => file(name, text, { path: "Row.svelte", ...more });

/** A function that goes, which shows that the rules did read the file. */
const DEAD = "-function unusedHelper() {}";
const CHILD = {
  vue: { "Child.vue": "<template><b>child</b></template>\n" },
  svelte: { "Child.svelte": "<b>child</b>\n" },
};

/** The script's one name is used only by the markup. */
const usedByVue = (name, script, markup, more) =>
  vue(name, `\n<script setup>\n${DEAD}\n${script}\n</script>\n\n${markup}`, { beside: CHILD.vue, ...more });
const usedBySvelte = (name, script, markup) =>
  svelte(name, `\n<script>\n${DEAD}\n${script}\n</script>\n\n${markup}`, { beside: CHILD.svelte });
const template = (markup) => `<template><div>${markup}</div></template>`;

/** Text that would be tidied, were it taken for the component's script. */
const DECOY = "<script>function decoy() {}</script>";

const AGENT_VUE = vue(
  "an agent's cart",
  `
<template>
  <ul :class="{ empty: isEmpty(items) }">
    <li v-for="item in items" :key="item.name">{{ item.name }}: {{ label(item) }}</li>
  </ul>
  <p>{{ total }}</p>
</template>

<script setup lang="ts">
-import { computed, ref, watch } from "vue"
+import { computed, ref } from "vue"
-import { nextTick } from "vue"

interface Item {
  name: string
  price: number
}

const items = ref<Item[]>([{ name: "tea", price: 0 }, { name: "pot", price: 12 }])

const total = computed(() => {
-  // Initialize the sum
  let sum = 0
  for (const item of items.value) sum += item.price
  return sum
})

function isEmpty(list: Item[]): boolean {
-  if (list.length === 0) {
-    return true
-  } else {
-    return false
-  }
+  return list.length === 0
}

function label(item: Item): string {
-  let price = item.price
+  const price = item.price
  return price > 0 ? price.toFixed(2) : "free"
}
-
-function formatDate(date: Date) {
-  return date.toISOString()
-}
</script>

<style scoped>
/* Initialize the sum */
.empty { color: grey }
</style>`,
  { renders: /tea: free.*pot: 12\.00.*<p[^>]*>12</s },
);

const AGENT_SVELTE = svelte(
  "an agent's list, indented",
  `
<script>
-  import { onMount } from "svelte";
-
  let { names = ["tea", "", "pot"] } = $props();
  let count = $state(0);
  const shown = $derived(describe(names));

  function describe(list) {
    const kept = [];
    for (const name of list) {
-      if (name) {
-        if (name.length > 1) {
-          kept.push(name.toUpperCase());
-        }
+      if (name && name.length > 1) {
+        kept.push(name.toUpperCase());
      }
    }
-    const result = kept.join(", ");
-    return result;
+    return kept.join(", ");
  }
</script>

<!-- Increment the count -->
<button onclick={() => count++}>{shown}: {count}</button>`,
  { renders: /TEA, POT: 0/ },
);

export const ROWS = [
  AGENT_VUE,
  AGENT_SVELTE,
  withTabsAndCrlf(AGENT_VUE, "  "),
  withTabsAndCrlf(AGENT_SVELTE, "  "),
  ...[AGENT_VUE, AGENT_SVELTE].map((row) => ({
    ...row,
    name: `${row.name}, after a BOM and an emoji`,
    before: `\ufeff<!-- 😀 -->\n${row.before}`,
    after: `\ufeff<!-- 😀 -->\n${row.after}`,
  })),

  usedByVue("an interpolation", "function greet() { return 1 }", template("{{ greet() }}")),
  usedByVue("a subtraction", "const top = 2\nconst low = 1", template("{{ top-low }}")),
  usedByVue("a tag in kebab-case", 'import MyChild from "./Child.vue"', template("<my-child />")),
  usedByVue("a tag in lower case", 'import Child from "./Child.vue"', template("<child />")),
  usedByVue("a directive", "const vAutoFocus = {}", template("<input v-auto-focus:now.lazy />")),
  usedByVue("a template ref", "let field = null", template('<input ref="field" />')),
  usedByVue("the same-name shorthand", "const ariaLabel = 'a'", template("<a :aria-label />")),
  usedByVue(
    "a `let` that a handler assigns",
    "let n = 0\nconsole.assert(!n)",
    template('<a @click="n++" />'),
  ),
  usedByVue("a `let` that the template only reads", "let n = 0\nconsole.assert(!n)", template("{{ n }}")),
  usedByVue(
    "v-bind in a style",
    "const tint = 'red'",
    `${template("")}\n<style>a { color: v-bind(tint) }</style>`,
  ),
  usedByVue("a name that is not ASCII", "const größe = 1", template("{{ größe }}")),
  usedByVue(
    "macros whose results nothing reads",
    "const props = defineProps(['a'])\nconst emit = defineEmits(['b'])",
    template("{{ a }}"),
  ),
  usedByVue(
    "a constant that a macro hoists",
    "const size = 2\ndefineProps({ a: { default: size } })",
    template("{{ a }}"),
  ),
  usedByVue("a script in a comment", "defineProps([])", `<!-- ${DECOY} -->\n${template("")}`),
  usedByVue("a script in an attribute", "defineProps([])", template(`<a title="</template>${DECOY}" />`)),
  usedByVue("a script in an interpolation", "defineProps([])", template(`{{ "</template>${DECOY}" }}`)),
  usedByVue(
    "a script in a nested template",
    "defineProps([])",
    template(`<template v-if="1"></template><textarea>${DECOY}</textarea>`),
  ),
  usedByVue("a script in a custom block", "defineProps([])", `${template("")}\n<docs>\n${DECOY}\n</docs>`),
  usedByVue("a name that a test reads from the vm", "function probe() {}", template(""), {
    beside: { "row.test.js": 'import Row from "./Row.vue";\nmount(Row).vm.probe();\n' },
  }),
  ...['<template lang="pug">\ninclude other.pug\n</template>', '<template src="./row.html" />'].map(
    (markup) =>
      vue(
        `any name, with ${markup.split("\n")[0]}`,
        `
<script setup>
function unseen() {
-  let a = Math.random()
+  const a = Math.random()
  return a + a
}
</script>
${markup}`,
        { needsPreprocessor: true },
      ),
  ),
  vue(
    "a type that only `generic` names, and the types of props",
    `
<script setup lang="ts" generic="T extends Record<string, Keyed>">
${DEAD}
interface Keyed { id: string }
interface Base { b?: string }
interface Props extends /* @vue-ignore */ Base {
  /** The label */
  label?: string
}
defineProps<Props>()
</script>
${template("")}`,
  ),
  vue(
    "a read of a destructured prop, which subscribes to it",
    `
<script setup>
import { watchEffect } from "vue"
const { page } = defineProps(["page"])
watchEffect(() => {
  const tracked = page
  console.assert(true)
})
</script>
${template("")}`,
  ),
  vue(
    "two scripts that share names",
    `
<script setup>
${DEAD}
import { ref } from "vue"
const id = ref(next())
made += 1
</script>

<script>
let made = 0
const shown = "from the module"
function next() { return made }
-const neverRead = 1
</script>
${template("{{ id }} {{ shown }}")}`,
    { renders: /0 from the module/ },
  ),
  vue(
    "the Options API",
    `
<script>
import Child from "./Child.vue"
export default {
  components: { Child },
  methods: {
    twice(n) {
-      const result = n * 2
-      return result
+      return n * 2
    },
  },
}
</script>
${template("<Child />{{ twice(2) }}")}`,
    { beside: CHILD.vue, renders: /child<\/b>4/ },
  ),
  vue(
    "all that a script holds",
    `\n<script setup lang="ts">\nimport { ref } from "vue"\n</script>\n${template("{{ 1 as number }}")}`,
  ),
  vue(
    "a child whose styles an unused import loads",
    `\n<script setup lang="ts">\nimport Unused from "./Child.vue"\ndefineProps([])\n</script>\n${template("")}`,
    { beside: { ...CHILD.vue, "tsconfig.json": "{}" } },
  ),
  vue(
    "a block whose names the template would come to see",
    `\n<script setup>\nif (true) {\n  const title = "inner"\n  console.assert(title)\n}\n</script>\n${template("{{ title }}")}`,
  ),
  vue(
    "a `var` that the template would come to see",
    `\n<script setup>\nif (true) {\n  var title = "inner"\n}\n</script>\n${template("{{ title }}")}`,
  ),
  vue(
    "a macro in a block",
    `\n<script setup>\nif (false) {\n  defineExpose({})\n}\nconsole.assert(true)\n</script>\n${template("")}`,
  ),
  vue(
    "a script on the line of its tags",
    `
-<script setup>const a = 1; const b = 2;</script>${template("{{ b }}")}
+<script setup>const b = 2;</script>${template("{{ b }}")}`,
  ),
  vue(
    "an escaped closing tag in a string",
    `\n<script setup>\nconst tag = "<\\/script>"\n${DEAD}\n</script>\n${template("{{ tag }}")}`,
  ),
  vue("a script in another file", `\n<script src="./row.js"></script>\n${template("")}`, {
    needsPreprocessor: true,
  }),

  usedBySvelte("a component", 'import Child from "./Child.svelte";', "<Child />"),
  usedBySvelte("a store", 'import { writable } from "svelte/store";\nconst cart = writable(1);', "{$cart}"),
  usedBySvelte(
    "a store that only the script reads",
    "const cart = { subscribe: () => () => {} };\nconsole.assert(!$cart);",
    "",
  ),
  usedBySvelte(
    "an action and a transition",
    'import { fade } from "svelte/transition";\nfunction tip() {}',
    "<p use:tip transition:fade|local></p>",
  ),
  usedBySvelte(
    "shorthands",
    "const id = 'a';\nconst active = true;\nconst color = 'red';",
    "<p {id} class:active style:color></p>",
  ),
  usedBySvelte("a `let` that is bound", "let value = '';\nconsole.assert(!value);", "<input bind:value />"),
  usedBySvelte("props", "export let a = 1;\nlet b = 2;\nexport { b as class };", ""),
  usedBySvelte("runes that nothing reads", "let { a } = $props();\nlet b = $state(0);", ""),
  usedBySvelte(
    "a `$:` whose dead code lists what it depends on",
    "export let a;\nlet b = 1;\n$: {\n  const seen = a;\n  if (false) console.log(b);\n}",
    "",
  ),
  usedBySvelte(
    "a dead function that subscribes to a store",
    "export let cart = undefined;\nfunction never() { return $cart; }",
    "",
  ),
  usedBySvelte(
    "a dead function with the only rune",
    "let n = 0;\nfunction never() { $effect(() => {}); }",
    "<a href='/' onclick={() => n++}>{n}</a>",
  ),
  usedBySvelte(
    "a read of state in an effect",
    "let n = $state(0);\n$effect(() => {\n  const tracked = n;\n  console.log('ran');\n});",
    "",
  ),
  usedBySvelte("svelte-ignore", "// svelte-ignore non_reactive_update\nlet spare = 0;", ""),
  usedBySvelte("a script in the head", "export let a;", `<svelte:head>${DECOY}</svelte:head>`),
  usedBySvelte("a script in an element", "export let a;", `<ul><li>a<li>b</ul><div><br>${DECOY}</div>`),
  usedBySvelte("a script in a logic block", "export let a;", `{#if /[}'"]/.test(a)}${DECOY}{/if}`),
  usedBySvelte("a script in an expression", "export let a;", `{@html \`\${{ a }.a}${DECOY}\`}`),
  usedBySvelte(
    "a script in an attribute's expression",
    "export let a;",
    `<hr title="a {a ? ">" : '${DECOY}'}">`,
  ),
  usedBySvelte("a script in a comment", "export let a;", `<!-- ${DECOY} -->`),
  svelte(
    "a module script in TypeScript, and types that only tools read",
    `
<p>{made} {kind}</p>
<script context="module" lang="ts">
  let made: number = 0;
-  const neverRead: number = 1;
</script>
<script lang="ts" generics="T extends { id: Key }">
  type Key = string;
  interface $$Props { kind?: string }
  /** The kind */
  export let kind = "a";
  made += 0;
</script>`,
    { renders: /0 a/ },
  ),
  svelte(
    "a name that both scripts declare",
    `
<script module>
  let name = "module";
  export const outer = () => name;
</script>
<script>
  let name = "instance";
  console.assert(name);
</script>
{outer()}`,
    { renders: /module/ },
  ),
  file(
    "runes in a module",
    `
export function counter() {
  let n = $state(0);
  const twice = $derived(n * 2);
  $effect(() => {
    const tracked = twice;
-    let now = Date.now();
+    const now = Date.now();
    console.log(now);
  });
  return () => n++;
}`,
    { path: "counter.svelte.js" },
  ),
];
