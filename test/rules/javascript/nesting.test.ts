import { body, COMMONJS, file, TYPESCRIPT, table } from "./rows.ts";

table("guard-clause", [
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
    "leaves a short body",
    `
if (a) {
  g(a);
  h(a);
}`,
  ),
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
    "leaves a guard that deals with a failure",
    `
if (a.kind !== "text") {
  const issue = g(a);
  h(issue);
  return issue;
}
return a;`,
  ),
  body(
    "leaves a special case before the usual one",
    `
if (a.parent) {
  const inherited = g(a.parent);
  h(inherited);
  return inherited;
}
return g(a);`,
  ),
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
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
  body(
    "leaves a compound negation that would save one level",
    `
if (a && a.length > 0) {
  g(a);
  if (b) {
    h(b);
  }
}`,
  ),
  body(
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
  body(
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
]);

table("collapsible-if", [
  body(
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
  body(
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
  body(
    "brackets a ternary and a sequence",
    `
-if (a ? b : c) if (g(), d) h();
+if ((a ? b : c) && (g(), d)) h();`,
  ),
  body(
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
  body(
    "leaves a constant test to its own rule",
    `
if (a) {
  if (true) g();
}`,
  ),
  body(
    "leaves an outer else",
    `
if (a) {
  if (b) g();
} else {
  h();
}`,
  ),
  body(
    "leaves an inner else",
    `
if (a) {
  if (b) g();
  else h();
}`,
  ),
  body(
    "leaves a comment between the tests",
    `
if (a) {
  // Old servers send no length.
  if (b) g();
}`,
  ),
  body(
    "leaves tests that would make a long line",
    `
if (a.subscription.plan.features.includes("export")) {
  if (b.organisation.settings.permissions.allowsExport) {
    g();
  }
}`,
  ),
  body(
    "leaves an assignment in a test",
    `
if ((a = g())) {
  if (a.ready) h();
}`,
  ),
]);

table("lonely-if", [
  body(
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
  body(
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
  body(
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
  body(
    "leaves a brace that ends a statement with no semicolon",
    `
if (a) {
  g()
} else {
  if (b) h()
}
[a, b].forEach(g)`,
  ),
  body(
    "leaves arms of one shape",
    `
if (a) {
  if (b) g();
} else {
  if (b) h();
}`,
  ),
  body(
    "leaves a comment of the block's own",
    `
if (a) {
  g();
} else {
  // Old servers send no length.
  if (b) h();
}`,
  ),
]);

table("needless-else", [
  body(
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
  body(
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
  body(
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
  body(
    "leaves a chain with no last else",
    `
if (a) {
  return 1;
} else if (b) {
  return 2;
}
return 3;`,
  ),
  body(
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
  body(
    "leaves an arm that a break leaves early",
    `
if (a) found: {
  if (b) break found;
  return;
} else {
  h();
}`,
  ),
  body(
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
  body(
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
  body(
    "leaves a name that is a parameter too",
    `
if (a) {
  return;
} else {
  const b = 1;
  h(b);
}`,
  ),
  body(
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
  body(
    "leaves a balanced choice",
    `
if (a) {
  return g(a);
} else {
  return h(b);
}`,
  ),
  body(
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
  body(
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
]);

table("nested-ternary", [
  body(
    "turns a returned chain into guards",
    `
-return a > 2 ? "A" : a > 1 ? "B" : "C";
+if (a > 2) return "A";
+if (a > 1) return "B";
+return "C";`,
  ),
  body(
    "negates a test whose first arm nests",
    `
-return a === 1 ? (b ? 1 : 2) : 3;
+if (a !== 1) return 3;
+if (b) return 1;
+return 2;`,
  ),
  file(
    "gives an arrow a block",
    `
-export const f = (a) => (a === 1 ? "one" : a === 2 ? "two" : "many");
+export const f = (a) => {
+  if (a === 1) return "one";
+  if (a === 2) return "two";
+  return "many";
+};
export function g() {
  h();
}`,
  ),
  body(
    "declares first and assigns after",
    `
-const x = a ? 1 : b ? 2 : 3;
+let x;
+if (a) x = 1;
+else if (b) x = 2;
+else x = 3;
g(x);`,
  ),
  body(
    "braces as the file does",
    `
if (c) {
  g();
}
-this.x = a ? 1 : b ? 2 : 3;
+if (a) {
+  this.x = 1;
+} else if (b) {
+  this.x = 2;
+} else {
+  this.x = 3;
+}`,
  ),
  body(
    "only reports a function that would get a name",
    `
const x = a ? () => 1 : b ? g : h;
i(x.name);`,
    { lines: [2] },
  ),
  body(
    "only reports a target that a test may change",
    `
a.list.x = g() ? 1 : b ? 2 : 3;`,
    { lines: [2] },
  ),
  body(
    "only reports a compound assignment, which reads its target first",
    `
c += g() ? 1 : b ? 2 : 3;`,
    { lines: [2] },
  ),
  body(
    "only reports a constant that is assigned, which throws",
    `
const x = a ? 1 : b ? 2 : 3;
x = 4;`,
    { lines: [2] },
  ),
  body(
    "only reports a variable whose type is inferred",
    `
const x = a ? 1 : b ? 2 : 3;
g(() => x);`,
    { ...TYPESCRIPT, lines: [2] },
  ),
  body(
    "only reports an argument",
    `
g(a ? 1 : b ? 2 : 3);`,
    { lines: [2] },
  ),
  body(
    "leaves a comparator",
    `
return a < b ? -1 : a > b ? 1 : 0;`,
  ),
  body(
    "leaves a table",
    `
const x = a
  ? 1
  : b
    ? 2
    : 3;
g(x);`,
  ),
]);
