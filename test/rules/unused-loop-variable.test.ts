import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("unused-loop-variable", [
  javaScriptTable([
    jsBody(
      "loops over the values",
      `
-for (const [key, value] of Object.entries(a)) {
+for (const value of Object.values(a)) {
  g(value);
}`,
    ),
    jsBody(
      "loops over the keys of a map",
      `
const map = new Map(a);
-for (const [key] of map.entries()) g(key);
+for (const key of map.keys()) g(key);`,
    ),
    jsBody(
      "leaves a pair in use",
      `
for (const [key, value] of Object.entries(a)) g(key, value);`,
    ),
    jsBody(
      "only notes getters that would not run",
      `
for (const [key] of Object.entries(a)) g(key);`,
      { lines: [2] },
    ),
    jsBody(
      "only notes an unknown collection",
      `
for (const [, item] of a.entries()) g(item);`,
      { lines: [2] },
    ),
    jsBody(
      "leaves a default",
      `
for (const [, item = 1] of Object.entries(a)) g(item);`,
    ),
    jsBody(
      "leaves a var",
      `
for (var [key, item] of Object.entries(a)) g(item);`,
    ),
  ]),
  pythonTable([
    pyBody(
      "drops the index",
      `
-for i, item in enumerate(a, 1):
+for item in a:
    g(item)`,
    ),
    pyBody(
      "drops one that a later loop has too",
      `
-for i, (x, y) in enumerate(a):
+for x, y in a:
    g(x, y)
for i in b:
    g(i)`,
    ),
    pyBody(
      "loops over the values of a dict",
      `
table = dict(a)
-return [v for _, v in table.items()]
+return [v for v in table.values()]`,
    ),
    pyBody(
      "leaves an index that is read afterwards",
      `
for i, item in enumerate(a):
    g(item)
return i`,
    ),
    pyBody(
      "leaves one that an outer loop reads",
      `
for i in b:
    for i, item in enumerate(a):
        g(item)
    g(i)`,
    ),
    pyBody(
      "leaves one that locals shows",
      `
for i, item in enumerate(a):
    g(item, locals())`,
    ),
    pyBody(
      "leaves a start that runs code",
      `
for i, item in enumerate(a, b()):
    g(item)`,
    ),
    pyBody(
      "only notes what may be no dict",
      `
for key, item in a.items():
    g(item)`,
      { lines: [2] },
    ),
    file(
      "leaves a module's variable",
      `
for i, item in enumerate(rows):
    print(item)`,
    ),
  ]),
  table("sample.js", [
    {
      name: "leaves a loop that awaits each pair",
      before: "for await (const [, job] of Object.entries(jobs)) g(job);\n",
    },
    jsBody(
      "only notes a method that the file replaces",
      `
const rows = [a];
b.entries = g;
for (const [, row] of rows.entries()) g(row);`,
      { lines: [4] },
    ),
  ]),
  table("sample.py", [
    pyBody(
      "leaves the copy that Python 2 makes",
      `
table = dict(a)
for key, value in table.items():
    del table[key]`,
      { beside: { "setup.py": 'setup(python_requires=">=2.7")\n' } },
    ),
  ]),
]);
