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
import json
return json.loads(a)`,
      { lines: [2] },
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
