import { file } from "../support/diff-rows.ts";
import { COMMONJS, javaScriptTable, TYPESCRIPT } from "./support/javascript.ts";
import { pythonTable } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("duplicate-import", [
  javaScriptTable([
    file(
      "merges, in order",
      `
-import { b } from "m";
+import { a, b } from "m";
import { c } from "n";
-import { a } from "m";
g(a, b, c);`,
    ),
    file(
      "merges a default and a long list",
      `
-import d from "m";
-import {
-  b,
-  a as c,
-} from "m";
+import d, {
+  a as c,
+  b,
+} from "m";
g(b, c, d);`,
    ),
    file(
      "merges types",
      `
-import type { A } from "m";
-import type { B } from "m";
+import type { A, B } from "m";
export type C = A | B;`,
      TYPESCRIPT,
    ),
    file(
      "only notes a second require, which may fetch a mock",
      `
const fs = require("fs");
exports.f = (a) => {
  const fs = require("fs");
  return fs.statSync(a);
};`,
      { ...COMMONJS, lines: [3] },
    ),
    file(
      "keeps a type apart from a value",
      `
import type { A } from "m";
import { b } from "m";
export const c: A = b;`,
      TYPESCRIPT,
    ),
    file(
      "leaves a namespace",
      `
import * as all from "m";
import { b } from "m";
g(all, b);`,
    ),
    file(
      "leaves two defaults",
      `
import a from "m";
import b from "m";
g(a, b);`,
    ),
    file(
      "leaves a comment",
      `
import { a } from "m";
import { b } from "m"; // for old callers
g(a, b);`,
    ),
    file(
      "leaves attributes",
      `
import { a } from "m";
import b from "m" with { type: "json" };
g(a, b);`,
    ),
    file(
      "only notes a module that would load sooner",
      `
import { A } from "m";
import "n";
import { b } from "m";
export const c: A = b;`,
      { ...TYPESCRIPT, lines: [3] },
    ),
    file(
      "leaves a require that runs before the outer one",
      `
f();
const fs = require("fs");
function f() {
  const fs = require("fs");
  return fs.statSync(".");
}`,
      COMMONJS,
    ),
  ]),
  pythonTable([
    file(
      "merges names",
      `
-from os.path import join
+from os.path import basename, join
import re
-from os.path import basename

print(join, basename, re)`,
    ),
    file(
      "drops a repeat",
      `
import json
import re
-import json

print(json, re)`,
    ),
    file(
      "leaves a name that something else binds",
      `
from json import loads
from fast import dumps
from json import dumps

print(loads, dumps)`,
    ),
    file(
      "leaves one name to a line",
      `
from os.path import basename
from os.path import join

print(join, basename)`,
    ),
    file(
      "leaves an alias",
      `
from os.path import join, split
from os.path import basename as base

print(join, split, base)`,
    ),
    file(
      "only notes a name that may be set in between",
      `
from app import setup
setup()
from app import state

print(state)`,
      { lines: [3] },
    ),
  ]),
  table("sample.py", [
    {
      name: "only notes it across a module that may patch the other",
      before:
        "from time import time\nimport fake_clock\nfrom time import sleep\n\nprint(time, sleep, fake_clock)\n",
      lines: [3],
    },
  ]),
  table("sample.py", [
    {
      name: "only notes a submodule, which may need the earlier names",
      before: "from shop import db, name\nfrom shop import views\n\nprint(db, name, views)\n",
      beside: { "shop/__init__.py": "db = name = 1\n", "shop/views.py": "from sample import db\n" },
      lines: [2],
    },
  ]),
]);
