import { file } from "../support/diff-rows.ts";
import { COMMONJS, javaScriptTable, jsBody } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("constant-condition", [
  javaScriptTable([
    jsBody(
      "removes a branch that never runs",
      `
g();
-if (false) {
-  h();
-}
i();`,
    ),
    jsBody(
      "keeps the arm that runs",
      `
-if (true) {
-  g();
-} else {
-  h();
-}
-if (1 > 2) h();
-else i();
+g();
+i();`,
    ),
    jsBody(
      "takes an arm out of a chain",
      `
if (a) {
  g();
-} else if (false && b) {
-  h();
} else {
  i();
}`,
    ),
    jsBody(
      "reduces a loop and a ternary",
      `
-while (false) g();
-return true ? a : b;
+return a;`,
    ),
    jsBody(
      "leaves a named flag, an endless loop and a test with an effect",
      `
const debug = false;
if (debug) g();
if (h() && false) g();
while (true) i();`,
    ),
    jsBody(
      "only reports a var that other code names",
      `
if (false) {
  var x;
}
x = a;`,
      { ...COMMONJS, lines: [2] },
    ),
    jsBody(
      "only reports a sloppy function, whose name is hoisted",
      `
if (false) {
  function g() {}
}
return typeof g;`,
      { ...COMMONJS, lines: [2] },
    ),
    jsBody(
      "only reports a callee, which would gain a receiver",
      `
(true ? a.run : b)();`,
      { lines: [2] },
    ),
    jsBody(
      "only reports a function that would get a name",
      `
const x = true ? () => {} : b;
return x.name;`,
      { lines: [2] },
    ),
    jsBody(
      "only reports when a string would become a directive",
      `
if (false) g();
"use strict";
return this;`,
      { ...COMMONJS, lines: [2] },
    ),
    file(
      "only reports exports that Node finds in the text",
      `
Object.assign(exports, g());
if (false) exports.name = undefined;`,
      { ...COMMONJS, lines: [2] },
    ),
    file(
      "only reports the await that makes a module asynchronous",
      `
if (false) await g();`,
      { lines: [1] },
    ),
    file(
      "only reports a mock that Vitest hoists",
      `
if (false) vi.mock("./clock.js");`,
      { lines: [1] },
    ),
  ]),
  pythonTable([
    pyBody(
      "removes a dead branch",
      `
-if False:
-    g()
h()`,
    ),
    pyBody(
      "unwraps a live one",
      `
-if True:
-    g()
-else:
-    h()
+g()`,
    ),
    pyBody(
      "promotes an elif, and ends a chain",
      `
-if 0:
-    g()
-elif a:
+if a:
    h()
-elif True:
+else:
    i()
-else:
-    j()`,
    ),
    pyBody(
      "leaves no block empty",
      `
-while False:
-    g()
+pass`,
    ),
    pyBody(
      "picks the branch of a conditional",
      `
-g(a if False else b)
+g(b)`,
    ),
    pyBody(
      "leaves a global",
      `
if False:
    global x
x = 1`,
    ),
    pyBody(
      "leaves the only yield",
      `
if False:
    yield`,
    ),
    pyBody(
      "makes no docstring",
      `
if True:
    "text"`,
    ),
    file(
      "leaves imports for type checkers",
      `
if False:
    import typing`,
    ),
    pyBody(
      "leaves a switch",
      `
if 0:  # Set to 1 to trace.
    g()`,
    ),
    pyBody(
      "does not run into a keyword",
      `
-return(a) if False else b
+return b`,
    ),
    pyBody(
      "does not double a brace",
      `
-g(f"{a if False else {1}}")
+g(f"{ {1}}")`,
    ),
    file(
      "lifts no encoding comment",
      `
if True:
    # coding: latin-1
    print("é")`,
    ),
  ]),
]);
