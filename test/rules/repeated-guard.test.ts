import { file } from "../support/diff-rows.ts";
import { COMMONJS, javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("repeated-guard", [
  javaScriptTable([
    jsBody(
      "removes a guard that was answered",
      `
if (a === null) return;
g(a);
-if (a === null) {
-  throw b;
-}
h(a);`,
    ),
    jsBody(
      "unwraps the opposite test",
      `
if (a === undefined) return;
-if (a !== undefined) {
-  g(a);
-}
+g(a);`,
    ),
    jsBody(
      "unwraps a test inside its own branch",
      `
if (typeof a === "string") {
  g();
-  if (typeof a === "string") {
-    h();
-  }
+  h();
}`,
    ),
    jsBody(
      "drops an answered operand at either end",
      `
if (!a || !b) return;
-if (a && g() && b) h();
+if (g()) h();`,
    ),
    jsBody(
      "keeps one value of a ternary",
      `
if (!a) return;
-return a ? a.name : "none";
+return a.name;`,
    ),
    jsBody(
      "leaves a name that is assigned between",
      `
if (!a) return;
a = a.next;
if (!a) return;
g(a);`,
    ),
    jsBody(
      "leaves a property in a catch whose try block may change it before it returns",
      `
if (a.turn !== b) return;
try {
  g();
  return;
} catch {
  if (a.turn !== b) return;
  h();
}`,
    ),
    jsBody(
      "leaves a property that a loop may change before it breaks",
      `
if (a.turn !== b) return;
while (b) {
  g();
  break;
}
if (a.turn !== b) return;
h();`,
    ),
    jsBody(
      "leaves a name that a closure assigns",
      `
g(() => (a = null));
if (!a) return;
h();
if (!a) return;
i();`,
    ),
    jsBody(
      "leaves a name that a loop assigns further down",
      `
if (!a) return;
for (const x of b) {
  if (!a) break;
  a = x;
}`,
    ),
    jsBody(
      "leaves a default, which runs after the value to its right",
      `
if (!a) return;
const [x = a ? 1 : 2] = ((a = null), []);
g(x);`,
    ),
    jsBody(
      "leaves a parameter that arguments can assign",
      `
if (!a) return;
arguments[0] = null;
if (!a) return;
g();`,
      COMMONJS,
    ),
    jsBody(
      "leaves another variable of the same name",
      `
if (!a) return;
for (const a of b) {
  if (!a) continue;
  g(a);
}`,
    ),
    file(
      "leaves an import, which its module may assign",
      `
import { ready, start } from "./state.mjs";
export function f() {
  if (ready) return;
  start();
  if (ready) g();
}`,
    ),
    jsBody(
      "leaves a property that a call may change",
      `
if (a.length === 0) return;
a.pop();
if (a.length === 0) return;
g();`,
    ),
    jsBody(
      "only reports a property, which may be a getter",
      `
if (a.done) return;
if (a.done) return;
g();`,
      { lines: [3] },
    ),
    jsBody(
      "does not take a failed ordering for its opposite",
      `
if (a > b) return;
if (a <= b) g();`,
    ),
    jsBody(
      "drops a test that one answered operand decides",
      `
if (a) return 1;
-if (b && a) return 2;
return 3;`,
    ),
    jsBody(
      "keeps a test whose other operand runs first",
      `
if (a) return 1;
if (b() && a) return 2;
return 3;`,
    ),
    jsBody(
      "only notes a repeated query",
      `
if (a.includes(b)) {
  if (a.includes(b) && !a.includes(1)) g();
}`,
      { lines: [3] },
    ),
    file(
      "only notes tests that hold the last use of an import",
      `
import { debug } from "./debug";
import { trace } from "./trace";
export function f(a?: string) {
  if (!a) return;
  if (a || debug) g(a);
  if (a.length > 1 && (a || trace)) g(a);
}`,
      { file: "sample.ts", lines: [5, 6] },
    ),
    file(
      "leaves a name that another part of the namespace declares",
      `
const level = 1;
export namespace Log {
  export let level = 1;
}
export namespace Log {
  export function show() {
    if (level !== 1) return;
    raise();
    if (level !== 1) g();
  }
}`,
      { file: "sample.ts" },
    ),
  ]),
  pythonTable([
    pyBody(
      "removes the second guard",
      `
if a is None:
    return
g(a)
-if a is None:
-    raise ValueError
h(a)`,
    ),
    pyBody(
      "unwraps the opposite test",
      `
if a is None:
    return
-if a is not None:
-    g(a)
+g(a)`,
    ),
    pyBody(
      "leaves a variable that is rebound",
      `
if a is None:
    return
a = g()
if a is None:
    return`,
    ),
    pyBody(
      "leaves one that a loop rebinds later",
      `
if a is None:
    return
while b:
    if a is None:
        return
    a = g()`,
    ),
    pyBody(
      "leaves one that a closure rebinds",
      `
def clear():
    nonlocal a
    a = None
if a is None:
    return
clear()
if a is None:
    return`,
    ),
    pyBody(
      "leaves contents that a call can change",
      `
if not a:
    g()
    if not a:
        return`,
    ),
    pyBody(
      "only reports a test that may be overloaded",
      `
if not a:
    return
if not a:
    return
g()`,
      { lines: [4] },
    ),
    pyBody(
      "learns from each operand of a failed or",
      `
if a is None or b is None:
    return
-if b is None:
-    raise ValueError
g()`,
    ),
    pyBody(
      "learns nothing from a failed and",
      `
if a is None and b is None:
    return
if b is None:
    raise ValueError`,
    ),
    pyBody(
      "drops an operand that is known",
      `
if a is None:
    return
-if a is not None and g(a):
+if g(a):
    h()`,
    ),
    pyBody(
      "only reports a deciding operand that a call comes before",
      `
if a is None:
    return
if g() and a is None:
    h()`,
      { lines: [4] },
    ),
    pyBody(
      "leaves an operand that the test itself rebinds",
      `
if a is None:
    return
if (a := g()) != 1 and a is not None:
    h()`,
    ),
    pyBody(
      "picks the branch of a conditional",
      `
if a is None:
    return
-return a.name if a is not None else ""
+return a.name`,
    ),
    pyBody(
      "knows that an integer stays as it is",
      `
size = len(a)
if size == 0:
    return
g(a)
-if size == 0:
-    return
h()`,
    ),
    pyBody(
      "leaves a length that is measured again",
      `
if len(a) == 0:
    return
g(a)
if len(a) == 0:
    return`,
    ),
    pyBody(
      "leaves a name from outside the function",
      `
if a is CURRENT:
    return
g()
if a is CURRENT:
    return`,
    ),
  ]),
]);
