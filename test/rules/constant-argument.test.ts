import { table, testRule } from "./support/tester.ts";

const calling = (name, ...seconds) =>
  `function ${name}(a, unit) { return a + unit; }\n${seconds.map((second) => `${name}(x, ${second});\n`).join("")}`;

testRule("constant-argument", [
  table("a.js", [
    {
      name: "three equal literals",
      before: calling("sizeA", '"px"', '"px"', '"px"'),
      lines: [1],
      says: /All 3 calls/,
    },
    {
      name: "by keyword",
      file: "a.py",
      before: "def _size_b(a, unit): return a + unit\n_size_b(1, 2)\n_size_b(2, unit=2)\n_size_b(3, 2)\n",
      lines: [1],
    },
    { name: "one differs", before: calling("sizeC", '"px"', '"px"', '"em"') },
    { name: "a variable", before: calling("sizeD", "unit", "unit", "unit") },
    { name: "exported", before: `export ${calling("sizeE", 1, 1, 1)}` },
    { name: "also passed around", before: `${calling("sizeF", 1, 1, 1)}rows.map(sizeF);\n` },
    {
      name: "a boolean",
      before:
        "const mark = (row, isBold) => draw(row, isBold);\nexport const all = (a, b, c) => [mark(a, true), mark(b, true), mark(c, true)];\n",
      lines: [1],
      says: /pass `true` as `isBold`/,
    },
  ]),
]);
