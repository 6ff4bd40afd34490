import { COMMONJS, javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const lines = (...parts) => `${parts.join("\n")}\n`;

testRule("guard-clause", [
  javaScriptTable([
    jsBody(
      "flattens a pyramid",
      `
if (!b) return;
-if (a.paid) {
-  g(a);
-  if (a.address !== null) {
-    h(a);
-    if (a.express) {
-      i(a);
-    }
-  }
-}
+if (!a.paid) return;
+g(a);
+if (a.address === null) return;
+h(a);
+if (a.express) {
+  i(a);
+}`,
    ),
    jsBody(
      "continues a loop",
      `
for (const x of a) {
-  if (x === b) {
-    // why
-    g(x);
-    for (const y of x) {
-      h(y);
-    }
-  }
+  if (x !== b) continue;
+  // why
+  g(x);
+  for (const y of x) {
+    h(y);
+  }
}`,
    ),
    jsBody(
      "brings a failing else to the top",
      `
-if (a) {
-  g(a);
-  h(a);
-  return i(a);
-} else {
-  throw new RangeError(b);
-}
+if (!a) {
+  throw new RangeError(b);
+}
+g(a);
+h(a);
+return i(a);`,
    ),
    jsBody(
      "brings the last return to the top, and negates each operand",
      `
-if (a && !b) {
-  const x = g(a);
-  h(x);
-  return x;
-}
-return null;
+if (!a || b) return null;
+const x = g(a);
+h(x);
+return x;`,
    ),
    jsBody(
      "leaves the inside of a template as it is",
      `
-if (a) {
-  g(\`one
-    two\`);
-  h(1);
-  h(2);
-  h(3);
-  h(4);
-}
+if (!a) return;
+g(\`one
+    two\`);
+h(1);
+h(2);
+h(3);
+h(4);`,
    ),
    jsBody(
      "leaves a short body",
      `
if (a) {
  g(a);
  h(a);
}`,
    ),
    jsBody(
      "leaves an if that other work follows",
      `
if (a) {
  g(a);
  g(b);
  for (const x of a) {
    h(x);
  }
}
i(b);`,
    ),
    jsBody(
      "leaves one section of several",
      `
for (const x of b) g(x);
if (a) {
  g(a);
  g(b);
  for (const x of a) {
    h(x);
  }
}`,
    ),
    jsBody(
      "leaves a block whose name would hide another",
      `
g(x);
if (a) {
  const x = h(a);
  h(b);
  for (const y of x) {
    h(y);
  }
}`,
    ),
    jsBody(
      "leaves a sloppy block that declares a function",
      `
if (a) {
  function help() {}
  help(b);
  for (const y of a) {
    help(y);
  }
}`,
      COMMONJS,
    ),
    jsBody(
      "leaves a finally, where a return would cancel an error",
      `
try {
  g();
} finally {
  if (a) {
    g(a);
    g(b);
    for (const x of a) {
      h(x);
    }
  }
}`,
    ),
    jsBody(
      "leaves a guard that deals with a failure",
      `
if (a.kind !== "text") {
  const issue = g(a);
  h(issue);
  return issue;
}
return a;`,
    ),
    jsBody(
      "leaves a special case before the usual one",
      `
if (a.parent) {
  const inherited = g(a.parent);
  h(inherited);
  return inherited;
}
return g(a);`,
    ),
    jsBody(
      "leaves a test's narrowing",
      `
if (a.failed) {
  g(a);
  for (const x of a.issues) {
    h(x);
  }
}`,
      { file: "sample.test.mjs" },
    ),
    jsBody(
      "leaves the usual test of a for\u2026in",
      `
for (const key in a) {
  if (Object.hasOwn(a, key)) {
    g(key);
    if (b) {
      h(key);
    }
  }
}`,
    ),
    jsBody(
      "leaves one guarded call",
      `
if (a.next) {
  try {
    a.next(b);
  } catch (error) {
    g(error);
  }
}`,
    ),
    jsBody(
      "leaves an else that does the usual work",
      `
if (a.failed) {
  const issue = g(a);
  h(issue);
  i(issue);
  j(issue);
  return issue;
} else {
  b.push(a);
  return b;
}`,
    ),
    jsBody(
      "leaves a search",
      `
for (const x of a) {
  if (x.id === b) {
    g(x);
    for (const y of x) {
      h(y);
    }
    break;
  }
}`,
    ),
    jsBody(
      "leaves a special case whose negation is hard to read",
      `
if (a >= 10 && a <= 20) {
  if (b) {
    g(a);
  }
  return h(a);
}
return a;`,
    ),
    jsBody(
      "leaves a test that a comment explains",
      `
// Only when the cache is cold.
if (a) {
  g(a);
  g(b);
  for (const x of a) {
    h(x);
  }
}`,
    ),
    jsBody(
      "leaves a test that is wrapped",
      `
if (
  a && b
) {
  g(a);
  g(b);
  h(a);
  h(b);
}`,
    ),
    jsBody(
      "leaves a test that its comment describes",
      `
// On Windows, use the launcher
if (a) {
  g(a);
  g(b);
  h(a);
  h(b);
}`,
    ),
    jsBody(
      "leaves a compound negation that would save one level",
      `
if (a && a.length > 0) {
  g(a);
  if (b) {
    h(b);
  }
}`,
    ),
    jsBody(
      "leaves the last of several cases that do work",
      `
if (a) {
  if (a.bad) throw a;
  return a;
}
if (b) {
  g(b);
  h(b);
  g(a);
  h(a);
  if (b.bad) throw b;
  return b;
}
return null;`,
    ),
    jsBody(
      "leaves a fallback for the value that is returned",
      `
if (a === undefined) {
  g(b);
  if (b) {
    h(b);
    if (b.name) {
      return b.name;
    }
  }
}
return a;`,
    ),
  ]),
  pythonTable([
    pyBody(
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
    pyBody(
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
    pyBody(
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
    pyBody(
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
    pyBody(
      "leaves a short body",
      `
if a:
    g(a)`,
    ),
    pyBody(
      "leaves an if that code follows",
      `
if a:
    g(); h(); i(); j()
k()`,
    ),
    pyBody(
      "leaves the last of several steps",
      `
if b:
    g()
if a:
    g(); h(); i(); j()`,
    ),
    pyBody(
      "leaves a search",
      `
for x in a:
    if x:
        g(); h(); i()
        break`,
    ),
    pyBody(
      "leaves a finally, where a return would swallow",
      `
try:
    g()
finally:
    if a:
        g(); h(); i(); j()`,
    ),
    pyBody(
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
    pyBody(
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
    pyBody(
      "leaves an operator that declines",
      `
if b:
    g(); h(); i(); j(); k()
    return a
return NotImplemented`,
    ),
    pyBody(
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
    pyBody(
      "writes no double negative",
      `
if a != "old":
    for x in b:
        if x:
            g(x)
    h()`,
    ),
    pyBody(
      "leaves an else with an answer of its own",
      `
if a:
    g(); h(); i(); j(); k()
    return a, b
else:
    return b, g()`,
    ),
    pyBody(
      "leaves an equality, which has no plain opposite",
      `
if a == "call":
    g(a)
    for x in b:
        if x:
            g(x)
            h(x)`,
    ),
    pyBody(
      "leaves an ordering that is no step of a pyramid",
      `
if a > 1.5:
    for x in b:
        g(x)
        if x:
            h(x)`,
    ),
  ]),
  table("sample.py", [
    {
      name: "a guard that would negate a comparison",
      before: lines(
        "def f(teams):",
        "    for team in teams:",
        "        if team.size >= 2:",
        "            share = team.late / team.size",
        "            if share > 0.5:",
        "                for one in team:",
        "                    warn(one)",
      ),
    },
  ]),
]);
