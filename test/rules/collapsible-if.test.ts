import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("collapsible-if", [
  javaScriptTable([
    jsBody(
      "joins two tests",
      `
-if (a) {
-  if (b > 1) {
-    g();
-  }
-}
+if (a && b > 1) {
+  g();
+}`,
    ),
    jsBody(
      "brackets looser operands",
      `
-if (a || b) {
-  if (a.x ?? b.x) {
-    g();
-  }
-}
+if ((a || b) && (a.x ?? b.x)) {
+  g();
+}`,
    ),
    jsBody(
      "brackets a ternary and a sequence",
      `
-if (a ? b : c) if (g(), d) h();
+if ((a ? b : c) && (g(), d)) h();`,
    ),
    jsBody(
      "joins three, and keeps the braces",
      `
-if (a) {
-  if (b) {
-    if (c) g();
-  }
-}
+if (a && b && c) {
+  g();
+}`,
    ),
    jsBody(
      "leaves a constant test to its own rule",
      `
if (a) {
  if (true) g();
}`,
    ),
    jsBody(
      "leaves an outer else",
      `
if (a) {
  if (b) g();
} else {
  h();
}`,
    ),
    jsBody(
      "leaves an inner else",
      `
if (a) {
  if (b) g();
  else h();
}`,
    ),
    jsBody(
      "leaves a comment between the tests",
      `
if (a) {
  // Old servers send no length.
  if (b) g();
}`,
    ),
    jsBody(
      "leaves tests that would make a long line",
      `
if (a.subscription.plan.features.includes("export")) {
  if (b.organisation.settings.permissions.allowsExport) {
    g();
  }
}`,
    ),
    jsBody(
      "leaves an assignment in a test",
      `
if ((a = g())) {
  if (a.ready) h();
}`,
    ),
  ]),
  pythonTable([
    pyBody(
      "joins two tests",
      `
-if a:
-    if not b:
-        g()  # why
+if a and not b:
+    g()  # why`,
    ),
    pyBody(
      "keeps a walrus and an or apart",
      `
-if x := a:
-    if a or b: g(x)
+if (x := a) and (a or b):
+    g(x)`,
    ),
    pyBody(
      "joins a last elif",
      `
if a:
    g()
-elif b:
-    if c:
-        h()
+elif b and c:
+    h()`,
    ),
    pyBody(
      "leaves an outer else",
      `
if a:
    if b:
        g()
else:
    h()`,
    ),
    pyBody(
      "leaves an inner else",
      `
if a:
    if b:
        g()
    else:
        h()`,
    ),
    pyBody(
      "leaves an explained test",
      `
if a:
    # Only b knows.
    if b:
        g()`,
    ),
    pyBody(
      "leaves what would be too long",
      `
if a.has_a_rather_long_attribute_name_to_test_here:
    if b.has_another_rather_long_attribute_name_to_test:
        g()`,
    ),
  ]),
]);
