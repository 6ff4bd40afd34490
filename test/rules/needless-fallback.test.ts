import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("needless-fallback", [
  javaScriptTable([
    jsBody(
      "drops it from a spread",
      `
-return { id: 1, ...(a.headers || {}), ...(b ?? {}) };
+return { id: 1, ...a.headers, ...b };`,
    ),
    jsBody(
      "drops it from built-ins",
      `
-return Object.assign(new Set(b ?? []), a || {});
+return Object.assign(new Set(b), a);`,
    ),
    jsBody(
      "leaves a spread into an array or a call",
      `
return [...(a || []), g(...(b || []))];`,
    ),
    jsBody(
      "leaves a fallback with something in it",
      `
return { ...(a || { id: 1 }) };`,
    ),
    jsBody(
      "leaves the target, and a set of what may be 0",
      `
return Object.assign(a || {}, new Set(b || []));`,
    ),
    jsBody(
      "leaves a comment",
      `
return { ...(a /* may be 0 */ || {}) };`,
    ),
    file(
      "leaves an unknown value",
      `
export const f = (a: unknown) => ({ ...(a || {}) });`,
      TYPESCRIPT,
    ),
  ]),
  pythonTable([
    file(
      "drops None",
      `
import os


def f(**options):
-    return options.get("a", None), os.getenv("B", None)
+    return options.get("a"), os.getenv("B")`,
    ),
    pyBody(
      "only notes what may be no dict",
      `
return a.get(b, None)`,
      { lines: [2] },
    ),
    pyBody(
      "leaves pop, which would raise",
      `
return dict(a).pop(b, None)`,
    ),
    pyBody(
      "leaves another fallback",
      `
return dict(a).get(b, 0)`,
    ),
    file(
      "only notes a variable that another file may replace",
      `
backend = {}
def theme():
    return backend.get("theme", None)`,
      { lines: [3] },
    ),
    file(
      "only notes a name that a star import may replace",
      `
OPTIONS = {}
from local import *
print(OPTIONS.get("theme", None))`,
      { lines: [3] },
    ),
    file(
      "drops it for a constant of the module",
      `
THEMES = {}
def theme(name):
-    return THEMES.get(name, None)
+    return THEMES.get(name)`,
    ),
  ]),
  table("sample.py", [
    {
      name: "leaves what a test's stand-in would see",
      before: 'import os\n\nprint(os.getenv("A", None), os.environ.get("B", None))\n',
      beside: { "test_a.py": 'patch("os.getenv")\npatch.object(os.environ, "get")\n' },
    },
  ]),
]);
