import { table, testRule } from "./support/tester.ts";

const shim = (name) =>
  `export const fresh = () => 1;\n// For backward compatibility\nexport const ${name} = fresh;\n`;

testRule("needless-shim", [
  table("a.js", [
    { name: "for a name that never was", was: "", before: shim("staleA"), lines: [3] },
    {
      name: "in a docstring",
      file: "a.py",
      was: "",
      before: 'def stale_b():\n    """Deprecated: use fresh."""\n    return fresh()\n',
      lines: [1],
    },
    { name: "for the old name", was: "export const staleC = () => 1;\n", before: shim("staleC") },
    {
      name: "for a name that another file uses",
      was: "",
      before: shim("staleD"),
      beside: { "b.js": "staleD();\n" },
    },
    { name: "without a diff", before: shim("staleE") },
    {
      name: "a method that is deprecated at birth",
      was: "export class Cart {}\n",
      before: "export class Cart {\n  total() {}\n  /** @deprecated */\n  sumOfItems() {}\n}\n",
      lines: [4],
    },
  ]),
]);
