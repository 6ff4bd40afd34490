import { body, file, table } from "./rows.ts";

table("guard-clause", [
  body(
    "flattens a pyramid",
    `
-if a is not None:
-    g(a)
-    if a.items:
-        g(b)
-        if b:
-            h()
+if a is None:
+    return
+g(a)
+if not a.items:
+    return
+g(b)
+if b:
+    h()`,
  ),
  body(
    "continues a loop",
    `
for x in a:
-    if x.is_new:
-        # why
-        g(x)
-        if b:
-            with b:
-                h(x)
-        i(x)
-        j(x)
+    if not x.is_new:
+        continue
+    # why
+    g(x)
+    if b:
+        with b:
+            h(x)
+    i(x)
+    j(x)`,
  ),
  body(
    "brings a failing else to the top",
    `
-if a in b:
-    g(b)
-    g(a)
-    h(a)
-    i(a)
-    return a
-else:
-    raise KeyError(a)
+if a not in b:
+    raise KeyError(a)
+g(b)
+g(a)
+h(a)
+i(a)
+return a`,
  ),
  body(
    "brings the final return to the top",
    `
-if not a:
-    g(b)
-    g(a)
-    h(a)
-    i(a)
-    return a
-return None
+if a:
+    return None
+g(b)
+g(a)
+h(a)
+i(a)
+return a`,
  ),
  body(
    "leaves a short body",
    `
if a:
    g(a)`,
  ),
  body(
    "leaves an if that code follows",
    `
if a:
    g(); h(); i(); j()
k()`,
  ),
  body(
    "leaves the last of several steps",
    `
if b:
    g()
if a:
    g(); h(); i(); j()`,
  ),
  body(
    "leaves a search",
    `
for x in a:
    if x:
        g(); h(); i()
        break`,
  ),
  body(
    "leaves a finally, where a return would swallow",
    `
try:
    g()
finally:
    if a:
        g(); h(); i(); j()`,
  ),
  body(
    "negates each operand when that is plainer",
    `
-if a is not None and not b:
-    for x in a:
-        if x:
-            g(x)
-    h()
+if a is None or b:
+    return
+for x in a:
+    if x:
+        g(x)
+h()`,
  ),
  body(
    "leaves the last of several cases",
    `
if a:
    g(); h(); i()
    return 1
if b:
    g(); h(); i(); j(); k()
    return 2
raise TypeError`,
  ),
  body(
    "leaves an operator that declines",
    `
if b:
    g(); h(); i(); j(); k()
    return a
return NotImplemented`,
  ),
  body(
    "keeps the order that locals() shows",
    `
if a:
    x = y = 1
    g(); h(); i()
    return locals()
else:
    y = 2
    return`,
  ),
  body(
    "writes no double negative",
    `
if a != "old":
    for x in b:
        if x:
            g(x)
    h()`,
  ),
  body(
    "leaves an else with an answer of its own",
    `
if a:
    g(); h(); i(); j(); k()
    return a, b
else:
    return b, g()`,
  ),
  body(
    "leaves an equality, which has no plain opposite",
    `
if a == "call":
    g(a)
    for x in b:
        if x:
            g(x)
            h(x)`,
  ),
  body(
    "leaves an ordering that is no step of a pyramid",
    `
if a > 1.5:
    for x in b:
        g(x)
        if x:
            h(x)`,
  ),
]);

table("collapsible-if", [
  body(
    "joins two tests",
    `
-if a:
-    if not b:
-        g()  # why
+if a and not b:
+    g()  # why`,
  ),
  body(
    "keeps a walrus and an or apart",
    `
-if x := a:
-    if a or b: g(x)
+if (x := a) and (a or b):
+    g(x)`,
  ),
  body(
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
  body(
    "leaves an outer else",
    `
if a:
    if b:
        g()
else:
    h()`,
  ),
  body(
    "leaves an inner else",
    `
if a:
    if b:
        g()
    else:
        h()`,
  ),
  body(
    "leaves an explained test",
    `
if a:
    # Only b knows.
    if b:
        g()`,
  ),
  body(
    "leaves what would be too long",
    `
if a.has_a_rather_long_attribute_name_to_test_here:
    if b.has_another_rather_long_attribute_name_to_test:
        g()`,
  ),
]);

table("lonely-if", [
  body(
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
  body(
    "leaves the else of a loop",
    `
for x in a:
    g()
else:
    if b:
        h()`,
  ),
  body(
    "leaves an else that does more",
    `
if a:
    g()
else:
    if b:
        h()
    i()`,
  ),
  body(
    "leaves mirrored arms",
    `
if a:
    if b:
        g()
else:
    if c:
        h()`,
  ),
  body(
    "leaves an else that ends in a comment",
    `
if a:
    g()
else:
    if b:
        h()
    # Anything else is fine.`,
  ),
  body(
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
  body(
    "leaves a test whose lines are aligned",
    `
if a:
    g()
else:
    if h(a,
         b):
        g(b)`,
  ),
]);

table("needless-else", [
  body(
    "dedents the main path with its comments",
    `
if a:
    return 1
-else:
-    # first
-    x = g()
-
-    return x
-    # last
+# first
+x = g()
+
+return x
+# last`,
  ),
  body(
    "follows a raise, from a one-line else",
    `
if a:
    raise ValueError(a)
-else: return b
+return b`,
  ),
  body(
    "follows a continue",
    `
for x in a:
    if x:
        continue
-    else:
-        g(x)
+    g(x)`,
  ),
  body(
    "keeps the lines of a string",
    `
if a:
    return
-else:
-    g("""one
+g("""one
    two""")`,
  ),
  body(
    "leaves a balanced choice",
    `
if a:
    return 1
else:
    return 2`,
  ),
  body(
    "leaves a chain with an arm that goes on",
    `
if a:
    g()
elif b:
    return
else:
    h()
    i()`,
  ),
  body(
    "leaves a with, which may swallow",
    `
if a:
    with b:
        raise ValueError
else:
    h()
    i()
    j()`,
  ),
  file(
    "leaves a definition that would become an export",
    `
if a:
    raise ImportError
else:
    x = 1
    y = 2`,
  ),
  body(
    "follows an empty answer",
    `
if not a:
    return 0
-else:
-    return sum(a) / len(a)
+return sum(a) / len(a)`,
  ),
  body(
    "leaves two ways to end a search",
    `
for x in a:
    if x:
        break
    else:
        g(x)
        break`,
  ),
]);
