import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const lines = (...parts) => `${parts.join("\n")}\n`;

const choosing = (test) =>
  lines(
    "def f():",
    `    if ${test}:`,
    "        return 1",
    "    else:",
    "        import winreg",
    "        return winreg.HKEY_USERS",
  );

testRule("needless-else", [
  javaScriptTable([
    jsBody(
      "unindents what follows a return",
      `
if (a) {
  return 0;
-} else {
-  const x = g(b);
-  return x + 1;
}
+const x = g(b);
+return x + 1;`,
    ),
    jsBody(
      "takes a continue and a throw as leaving",
      `
for (const x of a) {
  if (x) continue;
-  else g(x);
+  g(x);
}
if (b) {
  throw b;
-} else {
-  h();
}
+h();`,
    ),
    jsBody(
      "breaks a chain into guards",
      `
if (a > 2) {
  return "high";
-} else if (a > 1) {
+}
+if (a > 1) {
  return "middle";
-} else {
-  return "low";
}
+return "low";`,
    ),
    jsBody(
      "leaves a chain with no last else",
      `
if (a) {
  return 1;
} else if (b) {
  return 2;
}
return 3;`,
    ),
    jsBody(
      "leaves a chain whose first arm carries on",
      `
if (a) {
  g();
} else if (b) {
  return;
} else {
  h();
}`,
    ),
    jsBody(
      "leaves an arm that a break leaves early",
      `
if (a) found: {
  if (b) break found;
  return;
} else {
  h();
}`,
    ),
    jsBody(
      "leaves an arm whose catch carries on",
      `
if (a) {
  try {
    return g();
  } catch {}
} else {
  h();
}`,
    ),
    jsBody(
      "leaves a name that would hide an outer one",
      `
g(x);
if (a) {
  return;
} else {
  const x = 1;
  h(x);
}`,
    ),
    jsBody(
      "leaves a name that is a parameter too",
      `
if (a) {
  return;
} else {
  const b = 1;
  h(b);
}`,
    ),
    jsBody(
      "leaves a using, which the block's end disposes",
      `
if (a) {
  return;
} else {
  using lock = g();
  h(lock);
}
i();`,
      TYPESCRIPT,
    ),
    jsBody(
      "leaves a balanced choice",
      `
if (a) {
  return g(a);
} else {
  return h(b);
}`,
    ),
    jsBody(
      "leaves the else after a long first arm",
      `
if (a) {
  g(
    1,
    2,
    3,
    4,
    5,
    6,
    7,
    8,
  );
  return;
} else {
  h();
}`,
    ),
    jsBody(
      "does not run an else into the line after it",
      `
if (a) {
  return
} else {
  g()
}
[a, b].forEach(h)`,
      { lines: [4] },
    ),
  ]),
  pythonTable([
    pyBody(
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
    pyBody(
      "follows a raise, from a one-line else",
      `
if a:
    raise ValueError(a)
-else: return b
+return b`,
    ),
    pyBody(
      "follows a continue",
      `
for x in a:
    if x:
        continue
-    else:
-        g(x)
+    g(x)`,
    ),
    pyBody(
      "keeps the lines of a string",
      `
if a:
    return
-else:
-    g("""one
+g("""one
    two""")`,
    ),
    pyBody(
      "leaves a balanced choice",
      `
if a:
    return 1
else:
    return 2`,
    ),
    pyBody(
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
    pyBody(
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
    pyBody(
      "follows an empty answer",
      `
if not a:
    return 0
-else:
-    return sum(a) / len(a)
+return sum(a) / len(a)`,
    ),
    pyBody(
      "leaves two ways to end a search",
      `
for x in a:
    if x:
        break
    else:
        g(x)
        break`,
    ),
  ]),
  table("sample.py", [
    ...['sys.platform != "win32"', "sys.version_info < (3, 12)", "not TYPE_CHECKING"].map((test) => ({
      name: `after ${test}`,
      before: choosing(test),
    })),
  ]),
]);
