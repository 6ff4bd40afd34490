import assert from "node:assert/strict";
import { it } from "node:test";
import { edit, repository } from "../support/project.ts";
import { applyTested, counted, PYTHON_BINARY, UNCONFINED } from "../support/trial.ts";

/** Each row is the body of `f(x)`, an edit to it, the inputs that the tests check, and what they miss. */
const JAVASCRIPT = [
  ["return x >= 5 ? 1 : 2;", ">=", ">", "1, 9", /notices `\(x >= 5\)` in place of `x > 5`/],
  ["return x >= 5 ? 1 : 2;", "x >= 5", "5 <= x", "1, 9", /notices `\(5 < x\)`/],
  ["return x >= 5 ? 1 : 2;", "x >= 5", "5 <= x", "9", /makes `x >= 5` false \(m\d+\.js:3\)/],
  ["return x >= 5 ? 1 : 2;", "x >= 5", "5 <= x", "4, 5"],
  ["return x ?? 7;", "??", "||", "null, 3", /makes `x` present but falsy/],
  ["return x.a ? 1 : 2;", "x.a", "x.a && !x.b", "{ a: 1 }, {}", /makes `x.b` true in the new code/],
  ["return x.a && x.b ? 1 : 2;", "x.a && x.b", "x.b && x.a", "{ a: 1, b: 1 }, { a: 1 }, { b: 1 }"],
  ["return Math.min((x + 1), 9);", "Math.min((x + 1), 9)", "x + 1", "1, 8", /argument 2 the least/],
  ["return Math.max((x + 1), 9);", "(x + 1), 9", "9, (x + 1)", "1, 20"],
  ["return x.trim().length;", ".trim()", "", "'ab'", /notices `\(x\)` .* in the old code/],
  ["x.sort(); return x;", "x.sort(); ", "", "[1, 2]", /notices the loss of `x.sort\(\);`/],
  ["return /^\\d+$/.test(x);", "+$/", "+/", "'12', 'a'", /notices `\/\^\\d\+\/` in place of/],
  ["return /^[0-9]+$/.test(x);", "[0-9]", "\\d", "'12', 'a'"],
];

const PYTHON = [
  ["return 1 if x >= 5 else 2", ">=", ">", "1, 9", /notices `>=` in place of `>`/],
  ["return 1 if x >= 5 else 2", "x >= 5", "5 <= x", "9,", /makes `x >= 5` false/],
  ["return 1 if x >= 5 else 2", "x >= 5", "5 <= x", "4, 5"],
  ["return 7 if x is None else x", "x is None", "not x", "None, 3", /makes `x` present but falsy/],
  ["return 7 if x is None else 8", "is None", "== None", "None, int"],
  ["return min(x + 1, 9)", "min(x + 1, 9)", "x + 1", "1, 8", /argument 2 the least/],
  ["return max(x + 1, 9)", "x + 1, 9", "9, x + 1", "1, 20"],
  ["return len(x.strip())", ".strip()", "", "'ab',", /notices `\(x\)` .* in the old code/],
  [
    "y = 0\n    if x:\n        y = 1\n    y += 2\n    return y",
    "    y += 2",
    "        y += 2",
    "1,",
    /makes `x` false/,
  ],
];

/** The check has its own copy of each function, with which it compares the project's. */
function assertMisses(rows, { name, wrap, check, command }) {
  const files = Object.fromEntries(rows.map(([body], index) => [name(index), wrap(body)]));
  const findings = rows.map(([, old, current], index) => edit(name(index), old, current));
  const { records } = applyTested(repository({ ...files, ...check }), command, findings);
  const wrong = rows.flatMap(([body, , current, , missed], index) => {
    const { evidence, reason } = records[index];
    const isRight = missed ? evidence === "unproven" && missed.test(reason) : evidence === "tested";
    return isRight ? [] : [[body, current, reason ?? evidence]];
  });
  assert.deepEqual(wrong, []);
}

it("says what the tests of JavaScript miss", () =>
  assertMisses(JAVASCRIPT, {
    name: (index) => `m${index}.js`,
    wrap: (body) => `module.exports = (x) => {\n  eval("0");\n  ${body}\n};\n`,
    check: {
      "check.js": JAVASCRIPT.map(
        ([body, , , inputs], index) =>
          `for (const x of [${inputs}]) require("assert").deepStrictEqual(require("./m${index}")(x), (() => { ${body} })());`,
      ).join("\n"),
    },
    command: "node check.js",
  }));

it("says what the tests of Python miss", () =>
  assertMisses(PYTHON, {
    name: (index) => `m${index}.py`,
    wrap: (body) => `def f(x):\n    eval("0")\n    ${body}\n`,
    check: {
      "check.py": PYTHON.map(
        ([body, , , inputs], index) =>
          `import m${index}\ndef f(x):\n    ${body}\nfor x in (${inputs}):\n    assert m${index}.f(x) == f(x)\n`,
      ).join(""),
    },
    command: `${PYTHON_BINARY} check.py`,
  }));

const withCheck = (body, check) =>
  repository({
    "a.js": `module.exports = (x) => {\n  eval("0");\n  ${body}\n};\n`,
    "check.js": `const f = require("./a");\n${check}`,
  });

it("runs at most four mutants of an edit", () => {
  const project = withCheck("return x * 15;", 'require("assert").equal(f(3), 45);');
  const suite = counted("node check.js");
  const change = edit("a.js", "x * 15", "x * 2 + x * 3 + x * 4 + x * 6");
  assert.deepEqual(applyTested(project, suite.command, [change], UNCONFINED).grades, ["tested"]);
  assert.equal(suite.runs(), 4 + 4 + 1);
});

it("ends a mutant that loops, and counts it as noticed", () => {
  const project = withCheck("while (x < 3) x = x + 1;\n  return x;", 'require("assert").equal(f(0), 3);');
  const { grades } = applyTested(project, "node check.js", [edit("a.js", "x = x + 1", "x++")]);
  assert.deepEqual(grades, ["tested"]);
});

it("does not count a mutant that the command refuses before it loads", () => {
  const project = withCheck("return x >= 5;", "f(9);");
  const command = "! grep -q '5 < x' a.js && node check.js";
  const { records } = applyTested(project, command, [edit("a.js", "x >= 5", "5 <= x")]);
  assert.match(records[0].reason, /the tests stop before they load a mutant/);
});

it("throws an error where there is nothing to mutate", () => {
  const reasonUnder = (check) => {
    const project = withCheck("debugger;", check);
    const [{ reason, evidence }] = applyTested(project, "node check.js", [
      edit("a.js", "debugger", "return"),
    ]).records;
    return reason ?? evidence;
  };
  assert.equal(reasonUnder("f();"), "tested");
  assert.match(reasonUnder("try { f(); } catch {}"), /no test notices an error at `return;`/);
});
