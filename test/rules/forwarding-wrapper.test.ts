import { table, testRule } from "./support/tester.ts";

const LIBRARY = { "package.json": '{"main": "dist/a.js"}' };
const wrapping = (wrapper, use = "wrap(1, 2);") =>
  `function work(a, b) { return a + b; }\n${wrapper}\n${use}\n`;

const moved = (name) => {
  const inClass = (body) => `\nclass A:\n    def _${name}(self, text):\n        return ${body}\n`;
  return {
    file: "a.py",
    was: inClass("text.split()"),
    before: `from shop.text import ${name}\n\n${inClass(`${name}(text)`).slice(1)}`,
  };
};

testRule("forwarding-wrapper", [
  table("a.js", [
    {
      name: "an arrow",
      before: wrapping("const wrap = (a, b) => work(a, b);"),
      lines: [2],
      says: /on to `work`/,
    },
    {
      name: "in Python",
      file: "a.py",
      before: "def toil(a): print(a)\ndef shell(a):\n    return toil(a)\n",
      lines: [2],
    },
    { name: "other order", before: wrapping("const wrap = (a, b) => work(b, a);") },
    { name: "a default", before: wrapping("const wrap = (a, b = 1) => work(a, b);") },
    { name: "using the result", before: wrapping("const wrap = (a, b) => work(a, b).length;") },
    {
      name: "a callback that drops arguments",
      before: wrapping("const wrap = (a) => work(a);", "rows.map(wrap);"),
    },
    { name: "a builtin", before: wrapping("const wrap = (a, b) => parseInt(a, b);") },
    {
      name: "a library's export",
      before: wrapping("export const wrap = (a, b) => work(a, b);"),
      beside: LIBRARY,
    },
    {
      name: "a second name that other files use",
      before: "export const toQueue = (a) => a.queue;\nexport const toTopic = (a) => toQueue(a);\n",
      beside: { "b.js": 'export { toQueue, toTopic } from "./a.js";\n' },
    },
    { name: "the shell of a moved method", ...moved("split_text"), lines: [4] },
    {
      name: "a moved method that a subclass overrides",
      ...moved("join_text"),
      beside: { "b.py": "class B(A):\n    def _join_text(self, text):\n        return text\n" },
    },
    {
      name: "one that awaits",
      before:
        'import { fetchRow } from "./rows.js";\nasync function rowFor(id) {\n  return await fetchRow(id);\n}\nexport const nameOf = async (id) => (await rowFor(id)).name;\n',
      lines: [2],
      says: /on to `fetchRow`/,
    },
  ]),
]);
