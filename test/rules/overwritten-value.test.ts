import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("overwritten-value", [
  javaScriptTable([
    jsBody(
      "drops the value",
      `
-let rows = [];
+let rows;
if (a) {
  rows = g(a);
} else {
  rows = h(b);
}
return rows;`,
    ),
    jsBody(
      "leaves a default",
      `
let rows = [];
if (a) rows = g(a);
return rows;`,
    ),
    jsBody(
      "leaves a value that is read",
      `
let sum = 0;
sum = sum + a;
return sum;`,
    ),
    jsBody(
      "leaves one that a closure sees",
      `
let done = false;
done = g(() => done);
return done;`,
    ),
    jsBody(
      "leaves one that gives the type",
      `
let name = "";
name = g(a);
return name;`,
      TYPESCRIPT,
    ),
  ]),
  pythonTable([
    pyBody(
      "drops the assignment",
      `
-rows = []
if a:
    rows = g(a)
elif b:
    return None
else:
    rows = h(b)
return rows`,
    ),
    pyBody(
      "leaves a default",
      `
rows = []
if a:
    rows = g(a)
return rows`,
    ),
    pyBody(
      "leaves one that a handler reads",
      `
try:
    rows = None
    rows = g(a)
finally:
    h(rows)`,
    ),
    pyBody(
      "leaves one before a try",
      `
rows = None
try:
    rows = g(a)
except OSError:
    h()
return rows`,
    ),
    pyBody(
      "leaves an annotation",
      `
rows: list = []
rows = g(a)
return rows`,
    ),
  ]),
]);
