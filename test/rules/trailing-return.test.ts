import { file } from "../support/diff-rows.ts";
import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("trailing-return", [
  javaScriptTable([
    jsBody(
      "removes a last return",
      `
if (!a) return;
g(a);
-return;`,
    ),
    jsBody(
      "removes a last continue",
      `
for (const x of a) {
  g(x);
-  continue;
}`,
    ),
    jsBody(
      "leaves a finally",
      `
try {
  g();
} finally {
  h();
  return;
}`,
    ),
    jsBody(
      "leaves a return that ends a loop",
      `
for (const x of a) {
  g(x);
  return;
}`,
    ),
    jsBody(
      "leaves a return that ends a case",
      `
switch (a) {
  case 1:
    g();
    return;
  default:
    h();
}`,
    ),
    jsBody(
      "leaves a continue of an outer loop",
      `
rows: for (const x of a) {
  for (const y of x) {
    g(y);
    continue rows;
  }
}`,
    ),
    jsBody(
      "leaves returns that mirror each other",
      `
if (a) {
  g();
  return;
} else {
  h();
  return;
}`,
    ),
    jsBody(
      "leaves a function that may return a value",
      `
if (a) return b;
g();
return;`,
    ),
    file(
      "leaves a return that the declared type asks for",
      `
export function f(): string | undefined {
  g();
  return;
}`,
      TYPESCRIPT,
    ),
    file(
      "leaves a getter, which the compiler wants to return",
      `
export class Lazy {
  get loaded() {
    g();
    return;
  }
}`,
      TYPESCRIPT,
    ),
  ]),
  pythonTable([
    pyBody(
      "drops the last statement",
      `
g()
-return`,
    ),
    pyBody(
      "drops None at the end of a with",
      `
with a:
    g()
-    return None`,
    ),
    pyBody(
      "drops it from a shared line",
      `
-g(); return
+g()`,
    ),
    pyBody(
      "leaves one that skips an else",
      `
try:
    g()
    return
except ValueError:
    h()
else:
    i()`,
    ),
    pyBody(
      "leaves one in finally",
      `
try:
    g()
finally:
    h()
    return`,
    ),
    pyBody(
      "leaves one in a loop",
      `
for x in a:
    g()
    return`,
    ),
    pyBody(
      "leaves one beside values",
      `
if a:
    return 1
g()
return None`,
    ),
    pyBody(
      "drops it from the only branch",
      `
if a:
    g()
-    return`,
    ),
    pyBody(
      "leaves one of several ways out",
      `
if not a:
    return
g()
if b:
    h()
    return`,
    ),
    pyBody(
      "leaves one that is deep",
      `
with a:
    if b:
        h()
        return`,
    ),
    file(
      "leaves a None that an override answers differently",
      `
class Rule:
    def match(self):
        g()
        return None
class Any(Rule):
    def match(self):
        return 1`,
    ),
  ]),
]);
