import { file } from "../support/diff-rows.ts";
import { COMMONJS, jsBody } from "./support/javascript.ts";
import { pyBody } from "./support/python.ts";
import { table, testRule } from "./support/tester.ts";

testRule("inner-import", [
  table("sample.mjs", [
    file(
      "notes a require",
      `
const path = require("path");
exports.f = () => {
  const os = require("os");
  return path.join(os.homedir());
};`,
      { ...COMMONJS, lines: [3] },
    ),
    file(
      "notes one in an expression, and an import()",
      `
import path from "node:path";
export async function f(a) {
  if (require("fs").existsSync(a)) return path.basename(a);
  return (await import("node:os")).homedir();
}`,
      { lines: [3, 4] },
    ),
    file(
      "leaves one with a reason",
      `
import path from "node:path";
export async function f(a) {
  // The tests replace it.
  const os = await import("node:os");
  return path.join(os.homedir(), a);
}`,
    ),
    jsBody(
      "leaves a file that may run in a browser",
      `
const os = require("os");
return os.homedir();`,
      COMMONJS,
    ),
  ]),
  table("sample.py", [
    pyBody(
      "notes a module",
      `
# Settings are stored as text.
import json
return json.loads(a)`,
      { lines: [3] },
    ),
    pyBody(
      "leaves one with a reason above it",
      `
# Deferred, to keep the start quick.
import json
return json.loads(a)`,
    ),
    file(
      "notes a name that the top has too",
      `
from time import time


def f():
    from time import time
    return time()`,
      { lines: [5] },
    ),
    pyBody("notes another standard module in a diff", "\nimport traceback\ntraceback.print_exc()", {
      was: "",
      lines: [2],
    }),
    {
      name: "notes a module that the top of the file loads, in a diff",
      was: "",
      before:
        "from shop.cart import add\n\n\ndef f():\n    from shop.cart import drop\n\n    return add, drop\n",
      lines: [5],
    },
    {
      name: "notes any import that a function has twice, in a diff",
      was: "",
      before:
        "def f(a):\n    if a:\n        from shop import add\n        add(a)\n    from shop import add\n    return add\n",
      lines: [5],
    },
    {
      name: "leaves it once in each of two functions",
      was: "",
      before:
        "def f():\n    from shop import add\n    return add\ndef g():\n    from shop import add\n    return add\n",
    },
    {
      name: "leaves one that is loaded only for types",
      was: "",
      before:
        "if TYPE_CHECKING:\n    from shop.cart import Cart\n\n\ndef f():\n    from shop.cart import drop\n\n    return drop\n",
    },
    {
      name: "leaves that module in a new test",
      file: "test_a.py",
      was: "",
      before: "def test_a():\n    import traceback\n\n    traceback.print_exc()\n",
    },
    pyBody("leaves that module in old code", "\nimport traceback\ntraceback.print_exc()"),
    pyBody(
      "leaves a heavy module",
      `
import numpy
return numpy.array(a)`,
    ),
    pyBody(
      "leaves one with a reason",
      `
import json  # slow to load
return json.loads(a)`,
    ),
  ]),
]);
