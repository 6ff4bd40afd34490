import { table, testRule } from "./support/tester.ts";

const using = (name) => `import { ${name} } from "./${name}";\nprint(${name});\n`;

testRule("import-cycle", [
  table("a.ts", [
    { name: "of two", before: using("b"), beside: { "b.ts": using("a") }, lines: [1] },
    {
      name: "by its shortest way",
      before: using("b") + using("d"),
      beside: { "b.ts": using("c"), "c.ts": using("a"), "d.ts": using("a") },
      lines: [3],
      says: /a\.ts → \S*d\.ts → \S*a\.ts, in a tangle with 2 more files/,
    },
    {
      name: "that a diff closes",
      file: "z.ts",
      was: "",
      before: using("b"),
      beside: { "b.ts": using("z") },
      lines: [1],
    },
    {
      name: "already reported in another file",
      file: "z.ts",
      before: using("b"),
      beside: { "b.ts": using("z") },
    },
    {
      name: "that a diff does not touch",
      was: using("b"),
      before: `${using("b")}print(2);\n`,
      beside: { "b.ts": using("a") },
    },
    {
      name: "through a type",
      before: using("b"),
      beside: { "b.ts": 'import { A } from "./a";\nlet one: A;\n' },
    },
    {
      name: "through a later import",
      before: using("b"),
      beside: { "b.ts": 'const load = () => import("./a");\n' },
    },
    { name: "a diamond", before: using("b") + using("c"), beside: { "b.ts": using("c"), "c.ts": "" } },
  ]),
  table("shop/a.py", [
    {
      name: "of two modules",
      before: "from shop import b\n",
      beside: { "shop/__init__.py": "", "shop/b.py": "from .a import x\n" },
      lines: [1],
    },
    {
      name: "through a function",
      before: "import b\n",
      beside: { "shop/b.py": "def load():\n    import a\n" },
    },
    {
      name: "for a type checker",
      before: "import b\n",
      beside: { "shop/b.py": "if TYPE_CHECKING:\n    import a\n" },
    },
  ]),
]);
