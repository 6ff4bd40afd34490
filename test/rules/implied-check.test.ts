import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("implied-check", [
  javaScriptTable([
    jsBody(
      "drops a guard before isArray",
      `
-if (b && a && Array.isArray(a)) g();
+if (b && Array.isArray(a)) g();`,
    ),
    jsBody(
      "drops a denied one",
      `
-return !a || typeof a !== "function";
+return typeof a !== "function";`,
    ),
    jsBody(
      "drops a test for null, with its brackets",
      `
-return (a != null && typeof a === "string") || b;
+return typeof a === "string" || b;`,
    ),
    jsBody(
      "leaves a guard against the empty string",
      `
if (a && typeof a === "string") g();`,
    ),
    jsBody(
      "leaves a guard against null",
      `
if (a !== null && typeof a === "object") g();`,
    ),
    jsBody(
      "leaves a value",
      `
return a && Array.isArray(a);`,
    ),
    jsBody(
      "leaves a test that lets null through",
      `
if (a === null || Array.isArray(a)) g();`,
    ),
    jsBody(
      "only notes a property",
      `
if (a.list && Array.isArray(a.list)) g();`,
      { lines: [2] },
    ),
  ]),
  pythonTable([
    pyBody(
      "drops a guard before isinstance",
      `
-if a is not None and isinstance(a, (list, str)):
+if isinstance(a, (list, str)):
    g()`,
    ),
    pyBody(
      "drops the parentheses of the pair",
      `
-if b or not(a is not None and isinstance(a, str)):
+if b or not isinstance(a, str):
    g()`,
    ),
    pyBody("leaves a test of another name", "\nreturn b is not None and isinstance(a, str)"),
    pyBody(
      "leaves a type that None may be",
      `
return a is not None and isinstance(a, b)`,
    ),
    pyBody(
      "leaves a test of truth",
      `
return a and isinstance(a, list)`,
    ),
    pyBody(
      "only notes a length",
      `
if a and len(a) > 0:
    g()`,
      { lines: [2] },
    ),
  ]),
]);
