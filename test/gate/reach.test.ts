import assert from "node:assert/strict";
import { it } from "node:test";
import { edit, repository } from "../support/project.ts";
import { applyTested, PYTHON_BINARY, UNCONFINED } from "../support/trial.ts";

/** Each row is a function's body, an edit to it, and whether a call with 1 runs all that the edit changes. */
const JAVASCRIPT = [
  ["return x + 0;", "x + 0", "0 + x", true],
  ["if (x > 5) return x + 0;", "x + 0", "0 + x", false],
  [
    "if (x > 5) { return 7; } return x + 0;",
    "{ return 7; } return x + 0",
    "{ return 7; } return 0 + x",
    true,
  ],
  ["if (x) return 1; else if (x > 5) return 2;", "x > 5", "x > 6", false],
  ["return x;", "return x;", "if (x > 5) return 0; return x;", false],
  ["if (x > 5) return 0; return x;", "if (x > 5) return 0; ", "", false],
  ["x.valueOf(); return x;", "x.valueOf(); ", "", true],
  ["if (x) return x; x.valueOf(); ", "valueOf", "toFixed", false],
  ["return x ? x + 0 : 7;", "x + 0", "0 + x", true],
  ["return x ? 7 : x + 0;", "x + 0", "0 + x", false],
  ["return x || x + 0;", "x + 0", "0 + x", false],
  ["x ??= x + 0;", "x + 0", "0 + x", false],
  ["x.none?.a.b(x + 0);", "x + 0", "0 + x", false],
  ["x.none?.(...[x + 0]);", "x + 0", "0 + x", false],
  ["const { a = x + 0 } = { a: 1 };", "x + 0", "0 + x", false],
  ["return [].map((y) => y + 0);", "y + 0", "0 + y", false],
  ["return [1].map((y) => ({ y: y + 0 }));", "y + 0", "0 + y", true],
  ["return function (y) {};", "(y)", "(y, z)", false],
  ["return { get first() { return 1; } };", "first", "second", false],
  ["return class { field = x + 0; };", "x + 0", "0 + x", false],
  ["for (; x > 5; x -= 1) {}", "x -= 1", "x -= 2", false],
  ["try { x.valueOf(); } catch { return x + 0; }", "x + 0", "0 + x", false],
  ["switch (x) { case 2: case 1: return 0; }", "case 2", "case 3", false],
  ["switch (x) { case 1: return x + 0; }", "x + 0", "0 + x", true],
  ["outer: for (const y of [x]) { if (y + 0) continue outer; }", "y + 0", "0 + y", true],
  ['"use strict"\n  if (this && x + 0) throw x', "x + 0", "0 + x", false],
  ["const process = x, require = x; return process + 0;", "process + 0", "0 + require", true],
];

const PYTHON = [
  ["return x + 0", "x + 0", "0 + x", true],
  ["if x > 5: return x + 0", "x + 0", "0 + x", false],
  ["if x: return 1\n    elif x > 5: return 2", "x > 5", "x > 6", false],
  ["if x > 5: return 1\n    elif x > 0: return 2", "x > 0", "x >= 1", true],
  ["return x", "return x", "if x > 5:\n        return 0\n    return x", false],
  ["if x > 5:\n        abs(x)\n    int(x)", "    int(x)", "        int(x)", false],
  ["for y in [x]:\n        id(y)", "[x]", "(x, x)", true],
  ["return x + 0 if x else 7", "x + 0", "0 + x", true],
  ["return 7 if x else x + 0", "x + 0", "0 + x", false],
  ["return x or x + 0", "x + 0", "0 + x", false],
  ["return 5 < x < x + 0", "x + 0", "0 + x", false],
  ["assert x, x + 0", "x + 0", "0 + x", false],
  ["return lambda y: y + 0", "y + 0", "0 + y", false],
  ["return [y + 0 for y in []]", "y + 0", "0 + y", false],
  ["return {y: y + 0 for y in [x] if y}", "y + 0", "0 + y", true],
  ["return sum(y + 0 for y in [x])", "y + 0", "0 + y", true],
  ["def inner(y=0): pass\n    return inner", "y=0", "y=1", false],
  ["try: abs(x)\n    except KeyError: pass", "KeyError", "OSError", false],
  ["match x:\n        case 1: return 1\n        case 2: return 2", "case 2", "case 3", false],
  ["class C:\n        'doc'\n        y = x + 0\n    assert C.__doc__", "x + 0", "0 + x", true],
  ["'Why it is so.'\n    return x", "'Why it is so.'\n    ", "", false],
];

function assertReach(rows, { name, wrap, check, command }) {
  const files = Object.fromEntries(rows.map(([body], index) => [name(index), wrap(body)]));
  const findings = rows.map(([, old, current], index) => edit(name(index), old, current));
  const { records } = applyTested(repository({ ...files, ...check }), command, findings, UNCONFINED);
  // The check asserts nothing, so code that it runs still falls short, for a later reason.
  const verdictOf = ({ evidence, reason }) =>
    /no test (makes|notices)/.test(reason) ||
    (/no test runs|nothing that a test can run|the docstring/.test(reason) ? false : (reason ?? evidence));
  assert.deepEqual(
    rows.map(([body], index) => [body, verdictOf(records[index])]),
    rows.map(([body, , , isReached]) => [body, isReached]),
  );
}

it("needs the tests to run all the JavaScript that an edit removes or writes", () =>
  assertReach(JAVASCRIPT, {
    name: (index) => `m${index}.js`,
    wrap: (body) => `#!/usr/bin/env node\nmodule.exports = function (x) {\n  ${body}\n  eval("0");\n};\n`,
    check: {
      "check.js": `for (let n = 0; n < ${JAVASCRIPT.length}; n++) require("./m" + n).call(undefined, 1);`,
    },
    command: "node check.js",
  }));

it("needs the tests to run all the Python that an edit removes or writes", () =>
  assertReach(PYTHON, {
    name: (index) => `m${index}.py`,
    wrap: (body) => `"""Doc."""\nfrom __future__ import annotations\ndef f(x):\n    ${body}\n    eval("0")\n`,
    check: { "check.py": `for n in range(${PYTHON.length}):\n    __import__(f"m{n}").f(1)\n` },
    command: `${PYTHON_BINARY} check.py`,
  }));

it("follows an edit that a later one rewrites", () => {
  const project = repository({
    "a.js": "module.exports = (x) => {\n  eval('0');\n  if (x > 5) return x + 1;\n  return x * 4;\n};\n",
    "check.js": 'require("assert").equal(require("./a")(3), 12);',
  });
  const findings = [
    edit("a.js", "x * 4", "4 * x"),
    edit("a.js", "4 * x", "x << 2"),
    edit("a.js", "x + 1", "x + 2"),
    edit("a.js", "x + 2", "x + 3"),
  ];
  assert.deepEqual(applyTested(project, "node check.js", findings, UNCONFINED).grades, [
    "tested",
    "tested",
    "evidence",
    "stale",
  ]);
});

it("gives nothing for a type, a lost comment, a test or a file with no grammar", () => {
  const project = repository({
    "a.ts":
      "interface Row {\n  id: string;\n}\nexport const parse = (text: string): unknown => JSON.parse(text) as Row;\n",
    "a.js": "start(1); // the server needs a head start\n",
    "a.test.js": "start(1);\n",
    "a.txt": "one\n",
  });
  const findings = [
    edit("a.ts", "id: string;", "id: string;\n  name: string;"),
    edit("a.js", "1); // the server needs a head start", "2);"),
    edit("a.test.js", "1", "2"),
    edit("a.txt", "one", "two"),
  ];
  const { records, stderr } = applyTested(project, "exit 1", findings);
  const reasons = [
    "nothing that a test can run",
    "deletes a comment",
    "to themselves",
    "cannot parse this language",
  ];
  for (const [index, reason] of reasons.entries()) assert.match(records[index].reason, new RegExp(reason));
  assert.doesNotMatch(stderr, /fail/);
});
