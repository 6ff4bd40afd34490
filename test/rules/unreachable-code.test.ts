import { file } from "../support/diff-rows.ts";
import { COMMONJS, javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { testRule } from "./support/tester.ts";

testRule("unreachable-code", [
  javaScriptTable([
    jsBody(
      "removes what follows a return",
      `
g(a);
return b;
-h(a);
-i(a);`,
    ),
    jsBody(
      "sees that every path leaves",
      `
if (a) return 1;
else return 2;
-throw new Error("never");`,
    ),
    jsBody(
      "removes a break after a return",
      `
switch (a) {
  case 1:
    return b;
-    break;
  default:
    g();
}`,
    ),
    jsBody(
      "keeps a hoisted function between dead statements",
      `
return help();
-g();
function help() {}
-h();`,
    ),
    jsBody(
      "only reports a var that other code names",
      `
x = a;
return x;
var x = 1;`,
      { ...COMMONJS, lines: [4] },
    ),
    jsBody(
      "only reports a let that a closure cannot read yet",
      `
return () => x;
let x = 1;`,
      { lines: [3] },
    ),
    jsBody(
      "only reports a value that a line break cut off",
      `
return
  a + b;`,
      { lines: [3] },
    ),
    jsBody(
      "only reports code that a comment says to keep",
      `
return a;
g(); // TODO: turn on again after the migration`,
      { lines: [3] },
    ),
    jsBody(
      "only reports a return that shapes the inferred type",
      `
return 1;
return "one";`,
      { ...TYPESCRIPT, lines: [3] },
    ),
    jsBody(
      "leaves what a break reaches",
      `
while (true) {
  if (g()) break;
}
found: {
  if (a) break found;
  return;
}
h();`,
    ),
    jsBody(
      "leaves what a catch reaches",
      `
try {
  return g();
} catch {}
h();`,
    ),
    jsBody(
      "leaves a safety net",
      `
switch (a) {
  case 1:
    return 1;
  default:
    return 2;
}
throw new Error("missed a case");`,
    ),
  ]),
  pythonTable([
    pyBody(
      "removes what follows a return",
      `
return a
-# Say so.
-g()
-h()`,
    ),
    pyBody(
      "removes what follows two exits",
      `
if a:
    return 1
else:
    raise ValueError
-g()`,
    ),
    pyBody(
      "removes what follows an endless loop",
      `
while True:
    for x in a:
        break
-g()`,
    ),
    file(
      "leaves the only super, which gives a method its class",
      `
class A(dict):
    def f(self, parent):
        return parent().keys()
        super()`,
    ),
    pyBody(
      "leaves the only yield",
      `
return
yield`,
    ),
    pyBody(
      "leaves the binding that makes a name local",
      `
g(x)
return
x = 1`,
    ),
    pyBody(
      "leaves what follows a with",
      `
with a:
    raise ValueError
g()`,
    ),
    pyBody(
      "leaves what a break in an inner else reaches",
      `
while True:
    for x in a:
        g()
    else:
        break
g()`,
    ),
  ]),
]);
