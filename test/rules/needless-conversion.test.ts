import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("needless-conversion", [
  pythonTable([
    pyBody(
      "sorts any iterable",
      `
-return sorted(list(a), reverse=True), list(sorted(b))
+return sorted(a, reverse=True), sorted(b)`,
    ),
    pyBody(
      "writes a comprehension",
      `
-return set(x.id for x in b()), list([g(x) for x in a])
+return {x.id for x in b()}, [g(x) for x in a]`,
    ),
    pyBody(
      "formats an exception",
      `
try:
    g()
except OSError as error:
-    g(f"failed: {str(error)}")
+    g(f"failed: {error}")`,
    ),
    pyBody(
      "searches a dictionary",
      `
table = {}
-return a in table.keys()
+return a in table`,
    ),
    pyBody(
      "drops keys() before sorting or counting",
      `
table = dict(a)
-g(sorted(table.keys()), len(table.keys()))
+g(sorted(table), len(table))`,
    ),
    pyBody(
      "leaves keys() in a set, whose order could change",
      `
table = dict(a)
g(set(table.keys()))`,
    ),
    pyBody(
      "leaves the keys of what may be no dict",
      `
return a in b.keys()`,
    ),
    pyBody(
      "leaves str on other values",
      `
return f"{str(a)}"`,
    ),
    pyBody(
      "leaves a copy that a loop needs",
      `
for key in list(a):
    del a[key]`,
    ),
    pyBody(
      "leaves an option that runs code first",
      `
return sorted(list(a), key=b())`,
    ),
    pyBody(
      "leaves a set, whose order depends on its source",
      `
return set(list(a))`,
    ),
    pyBody(
      "only notes a generator with a call",
      `
return list(next(x) for x in a)`,
      { lines: [2] },
    ),
  ]),
  table("sample.py", [
    pyBody(
      "leaves the only copy of a tuple",
      `
return tuple(list(a))`,
    ),
    pyBody(
      "leaves a set at the start of a placeholder",
      `
return f"{set(x for x in a)}"`,
    ),
    pyBody(
      "keeps a generator's parentheses before a trailing comma",
      `
-return sorted(list(x.id for x in a),)
+return sorted((x.id for x in a),)`,
    ),
  ]),
  table("sample.py", [
    pyBody(
      "leaves the copy that Python 2 makes",
      `
table = dict(a)
for key in table.keys():
    del table[key]`,
      { beside: { "setup.py": 'setup(python_requires=">=2.7")\n' } },
    ),
  ]),
]);
