import { javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("identical-branches", [
  javaScriptTable([
    jsBody(
      "keeps one branch",
      `
-if (a === "mail") {
-  g(1);
-} else {
-  g(1);
-}
+g(1);`,
    ),
    jsBody(
      "drops an early return that the rest repeats",
      `
if (b) return 1;
-if (!a) return 2;
return 2;`,
    ),
    jsBody(
      "keeps one value",
      `
-return a ? g(b) : g(b);
+return g(b);`,
    ),
    jsBody(
      "only notes a test that acts",
      `
if (a.pop()) g(1);
else g(1);`,
      { lines: [2] },
    ),
    jsBody(
      "only notes a test that reads a property",
      `
if (a.ready) g(1);
else g(1);`,
      { lines: [2] },
    ),
    jsBody(
      "leaves a different literal",
      `
return a ? "a b" : "a  b";`,
    ),
    jsBody(
      "leaves the last of a chain",
      `
if (a > 1) g(2);
else if (a) g(1);
else g(1);`,
    ),
    jsBody(
      "notes a last limit that changes nothing",
      `
if (a <= 1) g(2);
else if (a <= 30) g(1);
else g(1);`,
      { lines: [3] },
    ),
    jsBody(
      "leaves the last of a row of cases",
      `
if (a === 1) return 2;
if (a === 2) return 1;
return 1;`,
    ),
    jsBody(
      "leaves a test that picks an overload",
      `
return typeof a === "string" ? g(a) : g(a);`,
      TYPESCRIPT,
    ),
    jsBody(
      "only notes a test that may narrow",
      `
if (a === null) g(a);
else g(a);`,
      { ...TYPESCRIPT, lines: [2] },
    ),
  ]),
  pythonTable([
    pyBody(
      "keeps one block",
      `
-if a == 1 or not b:
-    g()
-    h()
-else:
-    g()
-    h()
+g()
+h()`,
    ),
    pyBody(
      "keeps one value",
      `
-return 1 if a is None else 1
+return 1`,
    ),
    pyBody(
      "only notes a subscript, which may add a key",
      `
if a[b]:
    g()
else:
    g()`,
      { lines: [2] },
    ),
    pyBody(
      "only notes an order, which may raise",
      `
return 1 if a < b else 1`,
      { lines: [2] },
    ),
    pyBody(
      "only notes strings that differ in their margin",
      `
if a:
    return """x
    y"""
return """x
y"""`,
      { lines: [2] },
    ),
    pyBody(
      "leaves the same words, indented otherwise",
      `
if a:
    for x in b:
        g()
        h()
else:
    for x in b:
        g()
    h()`,
    ),
  ]),
  table("sample.py", [
    pyBody(
      "only notes a test of truth that a class defines",
      `
return 1 if a else 1`,
      {
        lines: [2],
        beside: { "lazy.py": "class Lazy:\n    def __bool__(self):\n        return self.load()\n" },
      },
    ),
  ]),
  table("sample.js", [
    {
      name: "only notes tagged templates, which each have an identity",
      before: "export const view = (isNew) => (isNew ? html`<input>` : html`<input>`);\n",
      lines: [1],
    },
  ]),
]);
