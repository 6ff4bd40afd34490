import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const lines = (...parts) => `${parts.join("\n")}\n`;

testRule("nested-ternary", [
  javaScriptTable([
    jsBody(
      "turns a returned chain into guards",
      `
-return a > 2 ? "A" : a > 1 ? "B" : "C";
+if (a > 2) return "A";
+if (a > 1) return "B";
+return "C";`,
    ),
    jsBody(
      "negates a test whose first arm nests",
      `
-return a === 1 ? (b ? 1 : 2) : 3;
+if (a !== 1) return 3;
+if (b) return 1;
+return 2;`,
    ),
    file(
      "gives an arrow a block",
      `
-export const f = (a) => (a === 1 ? "one" : a === 2 ? "two" : "many");
+export const f = (a) => {
+  if (a === 1) return "one";
+  if (a === 2) return "two";
+  return "many";
+};
export function g() {
  h();
}`,
    ),
    jsBody(
      "declares first and assigns after",
      `
-const x = a ? 1 : b ? 2 : 3;
+let x;
+if (a) x = 1;
+else if (b) x = 2;
+else x = 3;
g(x);`,
    ),
    jsBody(
      "braces as the file does",
      `
if (c) {
  g();
}
-this.x = a ? 1 : b ? 2 : 3;
+if (a) {
+  this.x = 1;
+} else if (b) {
+  this.x = 2;
+} else {
+  this.x = 3;
+}`,
    ),
    jsBody(
      "only reports a function that would get a name",
      `
const x = a ? () => 1 : b ? g : h;
i(x.name);`,
      { lines: [2] },
    ),
    jsBody(
      "only reports a target that a test may change",
      `
a.list.x = g() ? 1 : b ? 2 : 3;`,
      { lines: [2] },
    ),
    jsBody(
      "only reports a compound assignment, which reads its target first",
      `
c += g() ? 1 : b ? 2 : 3;`,
      { lines: [2] },
    ),
    jsBody(
      "only reports a constant that is assigned, which throws",
      `
const x = a ? 1 : b ? 2 : 3;
x = 4;`,
      { lines: [2] },
    ),
    jsBody(
      "only reports a variable whose type is inferred",
      `
const x = a ? 1 : b ? 2 : 3;
g(() => x);`,
      { ...TYPESCRIPT, lines: [2] },
    ),
    jsBody(
      "only reports an argument",
      `
g(a ? 1 : b ? 2 : 3);`,
      { lines: [2] },
    ),
    jsBody(
      "leaves a comparator",
      `
return a < b ? -1 : a > b ? 1 : 0;`,
    ),
    jsBody(
      "leaves a table",
      `
const x = a
  ? 1
  : b
    ? 2
    : 3;
g(x);`,
    ),
  ]),
  pythonTable([
    pyBody(
      "spells out a return",
      `
-return 1 if a else 2 if b else 3
+if a:
+    return 1
+if b:
+    return 2
+return 3`,
    ),
    pyBody(
      "spells out an assignment",
      `
-x = (1 if b else 2) if a else 3 if c else 4
+if a:
+    if b:
+        x = 1
+    else:
+        x = 2
+elif c:
+    x = 3
+else:
+    x = 4`,
    ),
    pyBody(
      "only reports an argument",
      `
g(1 if a else 2 if b else 3)`,
      { lines: [2] },
    ),
    pyBody(
      "only reports one on a shared line",
      `
if c: return 1 if a else 2 if b else 3`,
      { lines: [2] },
    ),
    pyBody(
      "leaves a single conditional",
      `
return 1 if a else 2`,
    ),
    pyBody(
      "leaves a line for each case",
      `
return (1 if a else
        2 if b else
        3)`,
    ),
    pyBody(
      "leaves a comparator",
      `
return 0 if a == b else 1 if a > b else -1`,
    ),
  ]),
  table("sample.py", [
    {
      name: "an int and then floats",
      before: lines("def f(a):", "    b = 0 if a < 1 else 0.5 if a < 5 else 0.1", "    return b"),
      lines: [2],
    },
    {
      name: "unknown types in checked code",
      before: lines("def f(a: A):", "    b = a.x if a.p else a.y if a.q else a.z", "    return b"),
      lines: [2],
    },
    {
      name: "a returned case of type Any",
      before: lines("def f(a: Any) -> int:", "    return 1 if a.p else 2 if a.q else a.z"),
      lines: [2],
    },
    {
      name: "a returned case of unknown type under strict mypy",
      before: lines("def f(a: A) -> int:", "    return 1 if a.p else 2 if a.q else a.z"),
      beside: { "mypy.ini": "[mypy]\nstrict = True\n" },
      lines: [2],
    },
    {
      name: "one type in checked code",
      before: lines("def f(a: int):", "    b = 3 if a < 1 else 4 if a < 5 else 5", "    return b"),
      after: lines(
        "def f(a: int):",
        "    if a < 1:",
        "        b = 3",
        "    elif a < 5:",
        "        b = 4",
        "    else:",
        "        b = 5",
        "    return b",
      ),
    },
  ]),
]);
