import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("needless-ternary", [
  javaScriptTable([
    jsBody(
      "writes ||",
      `
-g(a ? a : b ?? 1);
+g(a || (b ?? 1));`,
    ),
    jsBody(
      "writes ??",
      `
-g(a === null || a === undefined ? b || 1 : a);
+g(a ?? (b || 1));`,
    ),
    jsBody(
      "leaves a test for null alone",
      `
g(a !== null ? a : b);`,
    ),
    jsBody(
      "leaves tests that are joined wrongly",
      `
g(a !== null || a !== undefined ? a : b);`,
    ),
    jsBody(
      "leaves a call",
      `
g(a() ? a() : b);`,
    ),
    jsBody(
      "only notes a property",
      `
g(a.id ? a.id : b);`,
      { lines: [2] },
    ),
    jsBody(
      "writes no ?? for an old Node",
      `
g(a != null ? a : b);`,
      { beside: { "package.json": '{ "engines": { "node": ">=12" } }' } },
    ),
  ]),
  pythonTable([
    pyBody(
      "writes or",
      `
-g(a if a else b)
+g(a or b)`,
    ),
    pyBody(
      "turns a negation round",
      `
-g(b if not a else a)
+g(a or b)`,
    ),
    pyBody(
      "leaves a test for None",
      `
g(a if a is not None else b)`,
    ),
    pyBody(
      "leaves a call",
      `
g(a() if a() else b)`,
    ),
    pyBody(
      "only notes an attribute",
      `
g(a.id if a.id else b)`,
      { lines: [2] },
    ),
  ]),
]);
