import { jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const SEARCH = "def has(a):\n    for x in a:\n        if x > 1:\n            return True\n    return False\n";

testRule("searching-loop", [
  table("sample.mjs", [
    jsBody(
      "notes some",
      `
for (const x of a) {
  if (g(x)) return true;
}
return false;`,
      { lines: [2] },
    ),
    jsBody(
      "notes a filter for one item",
      `
return a.filter((x) => x.ok).length > 0 && b.filter((x) => x.ok)[0];`,
      { lines: [2, 2] },
    ),
    jsBody(
      "leaves what may be an iterator",
      "\nfor (const x of a.keys()) if (g(x)) return true;\nreturn false;",
    ),
    jsBody(
      "leaves a set",
      "\nif (a.has(b)) return true;\nfor (const x of a) if (g(x)) return true;\nreturn false;",
    ),
    jsBody(
      "leaves what is named as an iterable",
      "\nfor (const x of a.groupsIterable) if (g(x)) return true;\nreturn false;",
    ),
    jsBody(
      "leaves a count",
      `
return a.filter((x) => x.ok).length > 1;`,
    ),
    jsBody(
      "leaves a loop that gives something else",
      `
for (const x of a) if (g(x)) return x.id;
return null;`,
    ),
  ]),
  pythonTable([
    pyBody(
      "writes any",
      `
-for x in a:
-    if x in b:
-        return True
-return False
+return any(x in b for x in a)`,
    ),
    pyBody(
      "writes all",
      `
-for x in a:
-    if not x.ok:
-        return False
-return True
+return all(x.ok for x in a)`,
    ),
    pyBody(
      "keeps an order as it is",
      `
-for x in a:
-    if x > b:
-        return False
-return True
+return not any(x > b for x in a)`,
    ),
    pyBody(
      "only notes a test that may stop iteration",
      `
for x in a:
    if next(x):
        return True
return False`,
      { lines: [2] },
    ),
    pyBody(
      "puts a long generator on a line of its own",
      `
-for forbidden in b.forbidden_patterns:
-    if forbidden in a.lowered_message_text:
-        return False
-return True
+return all(
+    forbidden not in a.lowered_message_text for forbidden in b.forbidden_patterns
+)`,
    ),
    pyBody(
      "leaves another any",
      `
any = b
for x in a:
    if x:
        return True
return False`,
    ),
    pyBody(
      "leaves a variable that a finally reads",
      `
try:
    for x in a:
        if x:
            return True
    return False
finally:
    g(x)`,
    ),
    pyBody(
      "only notes a generator that would clean up later",
      `
for x in sorted_by(a.scan_locked()):
    if x.ok:
        return True
return False`,
      { lines: [2], beside: { "store.py": "def scan_locked():\n    with lock:\n        yield from rows\n" } },
    ),
  ]),
  table("sample.py", [
    { name: "leaves a function that a decorator compiles", before: `@numba.njit\n${SEARCH}` },
    { name: "leaves a function that a call compiles", before: `${SEARCH}fast = njit(cache=True)(has)\n` },
  ]),
]);
