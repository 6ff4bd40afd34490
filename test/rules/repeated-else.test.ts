import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("repeated-else", [
  javaScriptTable([
    jsBody(
      "joins the tests",
      `
-if (a || b.open) {
-  if (b.ready) {
-    g(a);
-  } else {
-    h(b);
-  }
+if ((a || b.open) && b.ready) {
+  g(a);
} else {
  h(b);
}`,
    ),
    jsBody("leaves different fallbacks", "\nif (a) {\n  if (b) g();\n  else h(a);\n} else h(b);"),
    jsBody(
      "leaves other work in the outer branch",
      "\nif (a) {\n  g();\n  if (b) g();\n  else h();\n} else h();",
    ),
    jsBody("leaves an inner if with no else", "\nif (a) {\n  if (b) g();\n} else h();"),
    jsBody(
      "only notes a test that may narrow",
      "\nif (a.isText) {\n  if (b) {\n    g();\n  } else h(a);\n} else h(a);",
      { ...TYPESCRIPT, lines: [5] },
    ),
  ]),
  pythonTable([
    pyBody(
      "joins the tests",
      `
-if "TOKEN" in a or "SECRET" in a:
-    if "=" in a:
-        g(a)
-    else:
-        h(b)
+if ("TOKEN" in a or "SECRET" in a) and "=" in a:
+    g(a)
else:
    h(b)`,
    ),
    pyBody(
      "leaves different fallbacks",
      "\nif a:\n    if b:\n        g()\n    else:\n        h(a)\nelse:\n    h(b)",
    ),
    pyBody(
      "leaves an elif, which the inner fallback skips",
      "\nif a:\n    if b:\n        g()\n    else:\n        h()\nelif b:\n    g(b)\nelse:\n    h()",
    ),
    pyBody(
      "only notes a fallback with a comment",
      "\nif a:\n    if b:\n        g()\n    else:\n        h()  # Unpaid.\nelse:\n    h()",
      { lines: [5] },
    ),
  ]),
]);
