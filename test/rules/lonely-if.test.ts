import { javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("lonely-if", [
  javaScriptTable([
    jsBody(
      "writes else if",
      `
if (a) {
  g();
-} else {
-  if (b) {
-    h();
-  } else {
-    i();
-  }
+} else if (b) {
+  h();
+} else {
+  i();
}`,
    ),
    jsBody(
      "follows an else on a line of its own",
      `
if (a) {
  g();
}
-else {
-  if (b) {
-    h();
-  }
+else if (b) {
+  h();
}`,
    ),
    jsBody(
      "leaves braces that keep a later else from attaching",
      `
if (c)
  if (a) {
    g();
  } else {
    if (b) h();
  }
else i();`,
    ),
    jsBody(
      "leaves a brace that ends a statement with no semicolon",
      `
if (a) {
  g()
} else {
  if (b) h()
}
[a, b].forEach(g)`,
    ),
    jsBody(
      "leaves arms of one shape",
      `
if (a) {
  if (b) g();
} else {
  if (b) h();
}`,
    ),
    jsBody(
      "leaves a comment of the block's own",
      `
if (a) {
  g();
} else {
  // Old servers send no length.
  if (b) h();
}`,
    ),
  ]),
  pythonTable([
    pyBody(
      "makes an elif",
      `
if a:
    g()
-else:
-    if b:
-        h()
-    else:
-        i()
+elif b:
+    h()
+else:
+    i()`,
    ),
    pyBody(
      "leaves the else of a loop",
      `
for x in a:
    g()
else:
    if b:
        h()`,
    ),
    pyBody(
      "leaves an else that does more",
      `
if a:
    g()
else:
    if b:
        h()
    i()`,
    ),
    pyBody(
      "leaves mirrored arms",
      `
if a:
    if b:
        g()
else:
    if c:
        h()`,
    ),
    pyBody(
      "leaves an else that ends in a comment",
      `
if a:
    g()
else:
    if b:
        h()
    # Anything else is fine.`,
    ),
    pyBody(
      "leaves a test that the arm before also makes",
      `
if a:
    if b:
        return 1
    return 2
else:
    if b:
        return 3`,
    ),
    pyBody(
      "leaves a test whose lines are aligned",
      `
if a:
    g()
else:
    if h(a,
         b):
        g(b)`,
    ),
  ]),
]);
