import { file } from "../support/diff-rows.ts";
import { COMMONJS, javaScriptTable, jsBody, TYPESCRIPT } from "./support/javascript.ts";
import { pyBody, pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

const lines = (...parts) => `${parts.join("\n")}\n`;

testRule("unused-local", [
  javaScriptTable([
    jsBody(
      "removes a constant",
      `
-const most = 60 * 60;
g(a);`,
    ),
    jsBody(
      "removes values that are made without an effect",
      `
-const names = new Map([["a", [b]]]);
-const ruler = "-".repeat(40);
-const started = Date.now();
-const failure = new Error("no");
-let later;
g(a);`,
    ),
    jsBody(
      "removes one declarator of several",
      `
-const x = 1, y = g();
+const y = g();
h(y);`,
    ),
    jsBody(
      "keeps a call that does work",
      `
-const id = a.save(b);
+a.save(b);`,
    ),
    jsBody(
      "keeps a parse that checks its input",
      `
try {
-  const parsed = JSON.parse(a);
+  JSON.parse(a);
} catch {
  g(a);
}`,
    ),
    jsBody("says to keep a call that may throw", "\nconst rows = a.getRows();\ng(a);", {
      lines: [2],
      advises: /Keep `a.getRows\(\)`/,
    }),
    file(
      "keeps a call that is named like a question and does work",
      `
let last = 0;
export const getId = () => ++last;
export function f() {
-  const id = getId();
+  getId();
}`,
    ),
    jsBody(
      "removes a counter that nothing reads",
      `
-let count = 0;
for (const x of a) {
  g(x);
-  count++;
}`,
    ),
    file(
      "removes a type",
      `
-interface Spare {}
export const x = 1;`,
      TYPESCRIPT,
    ),
    jsBody(
      "only reports values that may run code or throw",
      `
const size = a.length;
const next = a + 1;
const text = \`\${a}\`;
const copy = [...a];
const pairs = new Map([1]);
const missing = nowhere;
const { first } = b;`,
      { lines: [2, 3, 4, 5, 6, 7, 8] },
    ),
    jsBody(
      "only reports a read in the dead zone",
      `
const early = x;
const x = g();
h(x);`,
      { lines: [2] },
    ),
    jsBody(
      "only reports a built-in that the file replaces",
      `
Date.now = a;
const started = Date.now();`,
      { lines: [3] },
    ),
    jsBody(
      "only reports when a string would become a directive",
      `
const spare = 1;
"use strict";
return this;`,
      { ...COMMONJS, lines: [2] },
    ),
    jsBody(
      "only reports when its neighbours would run together",
      `
g()
const spare = 1;
[a, b].forEach(h)`,
      { lines: [3] },
    ),
    jsBody(
      "leaves names that omit a key or hold a place",
      `
const { password, ...rest } = a;
const [first, second] = b;
g(rest, second);`,
    ),
    jsBody(
      "leaves a using, a check of types and an underscore",
      `
using lock = g();
const exhausted: never = a;
const _spare = 1;`,
      TYPESCRIPT,
    ),
    jsBody(
      "leaves what a with can read",
      `
var spare = 1;
with (a) g();`,
      COMMONJS,
    ),
    jsBody(
      "leaves code under another tool's suppression",
      `
// eslint-disable-next-line no-unused-vars
const spare = 1;`,
    ),
    jsBody(
      "only reports a call that may be there for its result",
      `
const vector = a.embed(b);
g(a);`,
      { lines: [2] },
    ),
    jsBody(
      "leaves no empty branch",
      `
if (a) {
  const spare = 1;
}`,
      { lines: [3] },
    ),
  ]),
  pythonTable([
    pyBody(
      "removes a constant, and what only it used",
      `
-x = 60 * 60
-y: list = [x, a]
return b`,
    ),
    file(
      "removes a private constant with its comment",
      `
import re

-# Matches a slug.
-_SLUG = re.compile(r"[a-z]+\\d")
-
print(re)`,
    ),
    pyBody(
      "holds the edit when the value may be kept alive",
      `
folder = g()
h()`,
      { lines: [2] },
    ),
    pyBody(
      "only reports a value that may raise",
      `
x = 1 / 0
h()`,
      { lines: [2] },
    ),
    pyBody(
      "only reports a second name for an object",
      `
x = a
a = None
h()`,
      { lines: [2] },
    ),
    pyBody(
      "leaves unpacking",
      `
x, y = a`,
    ),
    pyBody(
      "leaves a name in a string",
      `
city = "Bath"
return g("{city}")`,
    ),
    pyBody(
      "leaves a name that a comprehension or closure reads",
      `
x = 1
y = 2
return [x for x in x], lambda: y`,
    ),
    pyBody(
      "leaves a name that the grammar misreads",
      `
x = 1
type = g
type(a).b = f"{x:=5}"`,
    ),
    pyBody(
      "makes no docstring",
      `
x = 1
"text"`,
      { lines: [2] },
    ),
    file(
      "leaves a table of codes",
      `
_RED = 1
_GREEN = 2
_BLUE = 3`,
    ),
    pyBody(
      "removes a name that only the docstring has",
      `
"""Gives the rule."""
-rule = "-" * 40
return a`,
    ),
    file(
      "removes a pattern with flags",
      `
import re
-_WORD = re.compile("[a-z]+", re.I | re.M)
print(re)`,
    ),
    file(
      "keeps a call that gives a plain value",
      `
def send(a):
    return len(a) > 0
def f(a):
-    sent = send(a)
+    send(a)`,
    ),
    file(
      "holds the edit when the call may give an object",
      `
def make(a):
    return a()
def f(a):
    made = make(a)
    g()`,
      { lines: [4] },
    ),
    file(
      "holds the edit when a helper reads its caller's frame",
      `
from peek import dump
def f():
    x = 1
    dump()`,
      {
        file: "watched.py",
        beside: { "peek.py": "import sys\ndef dump():\n    print(sys._getframe(1).f_locals)\n" },
        lines: [3],
      },
    ),
    file(
      "leaves what a code object lists",
      `
def f():
    x = 1
    g()
print(f.__code__.co_varnames)`,
    ),
    pyBody(
      "leaves what another name for vars shows",
      `
x = 1
look = vars
return look()`,
    ),
    file(
      "removes constants that only stand together",
      `
-_WIDTH = 40
-_HOUR = 60 * 60
-_DAY = 24 * _HOUR
run()`,
    ),
    pyBody(
      "leaves a name that says a result is discarded",
      `
unused = g()
-unused_size = 1
h()`,
    ),
    file(
      "only reports a call that is there for its result",
      `
def size(a):
    return len(a) > 0
def f(a):
    before = size(a)
    g()`,
      { lines: [4] },
    ),
    pyBody(
      "leaves what the comment over its paragraph keeps",
      `
# Keep the old value alive until the links are whole.
g(a)
old = a[0]
a[0] = None`,
    ),
  ]),
  table("sample.py", [
    {
      name: "a table in a constant's SQL",
      before: lines(
        'SQL = "select 1 from a x, orders"',
        "def f(rows):",
        "    orders = rows",
        "    return run(SQL)",
      ),
    },
    {
      name: "SQL from the caller",
      before: lines("def f(rows, text):", "    sales = rows", "    return duckdb.sql(text)"),
    },
    {
      name: "a pandas query from elsewhere",
      before: lines("def f(df):", "    least = 5", "    return df.query(FILTER)"),
    },
    {
      name: "SQL in a file of its own",
      before: lines("def f(link, rows, text):", "    visits = rows", "    return link.execute(text)"),
      beside: { "total.sql": "select count(*) from visits\n" },
      lines: [2],
    },
    {
      name: "model_rebuild in the function",
      before: lines("def f():", "    Level = float", "    Reading.model_rebuild()"),
    },
    {
      name: "a field's forward reference",
      before: lines(
        "class A(Model):",
        '    size: "Size"',
        "def f():",
        "    Size = int",
        "    return A(size=1)",
      ),
    },
    {
      name: "a name that no query has",
      before: lines("def f(link, text):", "    spare = 1", "    return link.execute(text)"),
      after: lines("def f(link, text):", "    return link.execute(text)"),
    },
  ]),
]);
