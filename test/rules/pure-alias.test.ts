import { table, testRule } from "./support/tester.ts";

const inFunction = (body) => `export function run(first) {\n${body}\n}\n`;

testRule("pure-alias", [
  table("a.js", [
    { name: "of a parameter", before: inFunction("const second = first;\nuse(second, second);"), lines: [2] },
    {
      name: "a new one of a name in use",
      was: "",
      before: inFunction("const second = first;\nuse(first, second);"),
      lines: [2],
    },
    {
      name: "kept from before a change",
      before: inFunction("const second = first;\nfirst = next();\nuse(second);"),
    },
    { name: "changed later", before: inFunction("let second = first;\nsecond += 1;\nuse(second);") },
    { name: "a cast", file: "a.ts", before: inFunction("const second = first as Row;\nuse(second);") },
    {
      name: "awaited",
      file: "a.py",
      before: "async def run(first):\n    second = await first\n    use(second)\n",
    },
    {
      name: "in Python",
      file: "a.py",
      before: "def greet(user):\n    the_user = user\n    print(the_user.name, the_user.title)\n",
      lines: [2],
    },
    {
      name: "of a local",
      before: inFunction("const loaded = load(first);\nconst row = loaded;\nuse(row, row.id);"),
      lines: [3],
      says: /`row` is only another name for `loaded`/,
    },
  ]),
]);
