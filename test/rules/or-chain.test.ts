import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("or-chain", [
  pythonTable([
    pyBody(
      "merges prefixes",
      `
-return b or a.startswith("x") or a.startswith(("y", "z"))
+return b or a.startswith(("x", "y", "z"))`,
    ),
    pyBody(
      "merges denied types",
      `
-return not isinstance(a, int) and not isinstance(a, str)
+return not isinstance(a, (int, str))`,
    ),
    pyBody(
      "merges comparisons",
      `
-if a == "x" or a == "y" or a == "z":
+if a in ("x", "y", "z"):
    g()`,
    ),
    pyBody(
      "leaves two subjects, and two methods",
      `
return a.startswith("x") or b.startswith("y") or b.endswith("z")`,
    ),
    pyBody(
      "leaves an option that runs code",
      `
return a.startswith("x") or a.startswith(b())`,
    ),
    pyBody(
      "leaves a test of both",
      `
return a.startswith("x") and a.startswith("xy")`,
    ),
    pyBody(
      "only notes an attribute",
      `
return a.name.endswith("x") or a.name.endswith("y")`,
      { lines: [2] },
    ),
  ]),
  table("sample.py", [
    pyBody(
      "only notes a method that a class defines",
      `
return a.startswith("x") or a.startswith("y")`,
      {
        lines: [2],
        beside: {
          "route.py": "class Route:\n    def startswith(self, text):\n        return text in self.parts\n",
        },
      },
    ),
  ]),
  ...["text.startswith.side_effect = answer", "print(text.mock_calls)"].map((line) =>
    table("sample.py", [
      pyBody(`only notes it when a test has ${line}`, '\nreturn a.startswith("x") or a.startswith("y")', {
        lines: [2],
        beside: { "test_sample.py": `${line}\n` },
      }),
    ]),
  ),
]);
