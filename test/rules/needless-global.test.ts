import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("needless-global", [
  pythonTable([
    pyBody(
      "drops the statement",
      `
-global cache
cache[a] = b`,
    ),
    pyBody(
      "drops one name",
      `
-global cache, count
+global count
count = cache`,
    ),
    pyBody(
      "leaves an assignment",
      `
global count
count += 1`,
    ),
    pyBody(
      "leaves a deletion, an import and a walrus",
      `
global x, os, y
del x
import os
g([y := 1 for _ in a])`,
    ),
    pyBody(
      "leaves a name that would mean an outer variable",
      `
def inner():
    global a
    return a
return inner`,
    ),
    pyBody(
      "leaves what exec may assign",
      `
global count
exec(a)`,
    ),
  ]),
]);
