import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertFails, edit, repository, toJsonl } from "../support/project.ts";
import { MESSY } from "../support/samples.ts";
import {
  applyTested,
  CART_GRADES,
  CART_JS,
  CART_PY,
  cartEdits,
  counted,
  PYTHON_BINARY,
  UNCONFINED,
} from "../support/trial.ts";

const NODE_TEST = `import assert from "node:assert";
import test from "node:test";
import { double, total } from "./cart.mjs";
test("total", () => assert.equal(total([1, 2]), 3));
test("double", () => assert.equal(double(2), 4));
`;
const UNITTEST = `import unittest
from cart import double, total
class Cart(unittest.TestCase):
    def test_total(self): self.assertEqual(total([1, 2]), 3)
    def test_double(self): self.assertEqual(double(2), 4)
`;
const CHECK = `import { double, total } from "./cart.mjs";
process.exitCode = Number(total([1, 2]) !== 3 || double(2) !== 4);
`;
const cart = (more = {}) => repository({ "cart.mjs": CART_JS, "check.mjs": CHECK, ...more });
const [RIGHT, WRONG, UNREACHED] = cartEdits("cart.mjs");

describe("the verdicts", () => {
  it("come from node:test, on uncommitted work", () => {
    const project = repository().write({ "cart.mjs": CART_JS, "cart.test.mjs": NODE_TEST });
    const { grades, records, stderr } = applyTested(project, "node --test", cartEdits("cart.mjs"));
    assert.deepEqual(grades, CART_GRADES);
    assert.equal(records[1].reason, "with this edit the tests fail (double)");
    assert.match(records[2].reason, /no test runs `return amount \/ 2;` \(cart\.mjs:12\)/);
    assert.match(stderr, /^Ran `node --test` \(2 tests\) \d+ times\./);
    assert.equal(project.read("cart.mjs"), CART_JS.replace("sum + price", "price + sum"));
  });

  it("count a suite that is named after a file, and no file that holds no test", () => {
    const suite = `import { describe, it } from "node:test";\ndescribe("a.test.js", () => it("b.test.js", () => {}));`;
    const project = cart({ "cart.test.mjs": NODE_TEST, "a.test.mjs": suite, "empty.test.mjs": "" });
    for (const reporter of ["tap", "spec"])
      assert.match(
        applyTested(project, `node --test --test-reporter=${reporter}`, [UNREACHED]).stderr,
        /\(3 tests\)/,
      );
  });

  it("come from unittest, though an edit keeps the file's size and second", () => {
    const project = repository({ "cart.py": CART_PY, "test_cart.py": UNITTEST });
    const env = { PYTHONDONTWRITEBYTECODE: "" };
    const { grades } = applyTested(
      project,
      `touch -t 200001010000 cart.py; ${PYTHON_BINARY} -m unittest`,
      cartEdits("cart.py"),
      { env },
    );
    assert.deepEqual(grades, CART_GRADES);
    assert.deepEqual(Object.keys(project.snapshot()), ["cart.py", "test_cart.py"]);
  });

  it("let 29 of 30 edits land within 14 runs and those of their mutants, and are not worked out twice", () => {
    const numbers = [...Array(30).keys()].map((index) => index + 1);
    const source = (body) =>
      numbers.map((n) => `exports.f${n} = (x) => { eval("0"); return ${body(n)}; };\n`).join("");
    const edited = (n) => (n === 17 ? `x - ${n}` : `${n} + x`);
    const project = repository({
      "sums.js": source((n) => `x + ${n}`),
      "check.js": `process.exitCode = +Object.values(require("./sums")).filter((f, index) => f(50) !== index + 51).length;`,
    });
    const suite = counted("node check.js");
    const findings = numbers.map((n) => edit("sums.js", `x + ${n};`, `${edited(n)};`));
    project.stage(["verify", "--no-sandbox", "--test", suite.command], findings);
    const runs = suite.runs();
    assert.ok(runs <= 14 + 29 * 4, `${runs} runs`);
    const { grades, stderr } = applyTested(project, suite.command, findings, UNCONFINED);
    assert.deepEqual(
      grades,
      numbers.map((n) => (n === 17 ? "tests" : "tested")),
    );
    assert.equal(
      project.read("sums.js"),
      source((n) => (n === 17 ? "x + 17" : edited(n))),
    );
    assert.deepEqual([suite.runs(), stderr.split(" ")[0]], [runs, "Reused"]);
  });

  it("are worked out again when an ignored file or the environment has changed, or with --no-cache", () => {
    const project = cart({ ".gitignore": ".env\n" });
    const suite = counted("true");
    const runsAfter = ({ flags = [], env = {} } = {}) => {
      applyTested(project, suite.command, [UNREACHED], { flags: ["--no-sandbox", ...flags], env });
      return suite.runs();
    };
    assert.equal(runsAfter(), 2);
    project.write({ ".env": "A=1" });
    assert.deepEqual(
      [runsAfter(), runsAfter({ env: { MODE: "b" } }), runsAfter({ flags: ["--no-cache"] })],
      [4, 6, 8],
    );
  });

  it("find every bad edit among many", () => {
    const isBad = [true, false, true, true, false, false, false, false, true, false];
    const source = isBad.map((_, n) => `exports.v${n} = ${n};\n`).join("");
    const findings = isBad.map((bad, n) => edit("a.js", `= ${n};`, `= ${n + (bad ? 2 : 1)} - 1;`));
    const { grades } = applyTested(
      repository({ "a.js": source }),
      `node -e 'assert.equal(Object.values(require("./a")).join(""), "0123456789")'`,
      findings,
    );
    assert.deepEqual(
      grades,
      isBad.map((bad) => (bad ? "tests" : "tested")),
    );
  });

  it("hold the second of two edits that only fail together", () => {
    const project = repository({
      "a.js": "exports.a = 1;\nexports.b = 1;\n",
      "check.js": 'const { a, b } = require("./a");\nrequire("assert").ok(a * b > 0 && a + b < 4);',
    });
    const findings = [edit("a.js", "a = 1", "a = 2"), edit("a.js", "b = 1", "b = 2")];
    assert.deepEqual(applyTested(project, "node check.js", findings).grades, ["tested", "tests"]);
  });

  it("hold an edit that fails at every level, even an inert one", () => {
    const lowered = applyTested(cart(), "node check.mjs", [WRONG, UNREACHED], {
      flags: ["--min-evidence", "unproven"],
    });
    assert.deepEqual(lowered.grades, ["tests", "unproven"]);
    const project = repository(MESSY);
    const { grades } = applyTested(project, "grep -q Initialize src/total.js", project.findings());
    assert.deepEqual(grades, ["tests", "inert", "inert"]);
  });

  it("hold an edit after which fewer tests pass, whatever the exit code", () => {
    const project = cart({ "cart.test.mjs": NODE_TEST });
    const { records } = applyTested(project, "node cart.test.mjs || true", [WRONG]);
    assert.equal(records[0].reason, "with this edit only 1 of the 2 tests pass");
  });

  it("are not sought for an edit that is known to differ, at any level", () => {
    const project = repository({ "fee.js": "export function fee(amount) {\n  return amount * 2;\n}\n" });
    const suite = counted("true");
    for (const level of ["tested", "unproven"]) {
      const flags = ["--no-sandbox", "--min-evidence", level];
      const { grades } = applyTested(project, suite.command, [edit("fee.js", "* 2", "* 3")], { flags });
      assert.deepEqual([grades, suite.runs()], [["differs"], 0]);
    }
  });

  it("do not raise an edit above --min-evidence proven, and need no run when nothing is accepted", () => {
    const suite = counted("node check.mjs");
    const { grades } = applyTested(cart(), suite.command, [RIGHT], {
      flags: ["--min-evidence", "proven", "--no-sandbox"],
    });
    assert.deepEqual([grades, suite.runs()], [["evidence"], 0]);
  });
});

describe("no evidence comes from", () => {
  const INERT = edit("cart.mjs", "half(amount) {", "half( amount ) {");
  const SUITES = {
    "tests that already fail": ["echo oh no; exit 1", /the tests fail before any edit.*\n {2}\| oh no/],
    "a missing command": ["no-such-runner", /no-such-runner: .*not found/],
    "a suite with no tests": ["node check.mjs; node --test", /none of the tests ran/],
    "a test file that holds no test": ["node check.mjs && node --test check.mjs", /none of the tests ran/],
    "the same in another format": ["node --test --test-reporter=spec check.mjs", /none of the tests ran/],
    "a suite that skips them all": [
      "node check.mjs; printf 'Ran 2 tests in 0.1s\\nOK (skipped=2)'",
      /none of the tests ran/,
    ],
    "a suite that fails every other time": ["node check.mjs && [ $((run % 2)) = 1 ]", /the tests are flaky/],
    "a suite that fails once, on the edit": ["node check.mjs && [ $run != 3 ]", /the tests are flaky/],
    "a suite that stops working": ["node check.mjs && [ $run -lt 3 ]", /the tests are flaky/],
    "a suite that stops working on the mutants": ["node check.mjs && [ $run -lt 5 ]", /the tests are flaky/],
  };
  for (const [name, [command, message]] of Object.entries(SUITES)) {
    it(name, () => {
      const { grades, stderr } = applyTested(cart(), counted(command).command, [RIGHT, INERT], UNCONFINED);
      assert.deepEqual(grades, ["evidence", "inert"]);
      assert.match(stderr, message);
    });
  }

  it("a command that never loads the code, or that fails on a probe", () => {
    const reasonUnder = (command) => applyTested(cart(), command, [RIGHT]).records[0].reason;
    assert.match(reasonUnder("true"), /the tests do not load the copy of cart\.mjs/);
    assert.match(
      reasonUnder("! grep -q eslint cart.mjs && node check.mjs"),
      /the tests fail when the code is instrumented/,
    );
    assert.match(
      reasonUnder("node check.mjs && ! grep -q eslint cart.mjs"),
      /the tests fail when the code is instrumented/,
    );
  });

  it("tests of a tree that has changed meanwhile", () => {
    const project = cart();
    const command = `node check.mjs && echo "// mine" >> "$(cat where)/check.mjs"`;
    project.write({ where: project.root });
    const { records } = applyTested(project, command, [RIGHT], UNCONFINED);
    assert.deepEqual(
      [records[0].outcome, records[0].reason],
      ["stale", "check.mjs changed while the tests ran"],
    );
    assert.equal(project.read("cart.mjs"), CART_JS);
  });
});

describe("clean", () => {
  const main = (imports) =>
    `${imports}\nexport function run() {\n  // Return the result\n  return result;\n}\nconst result = 1;\n`;
  const FILES = {
    "package.json": JSON.stringify({
      type: "module",
      imports: { "#*": "./*.js" },
      scripts: { test: "node check.js" },
    }),
    "check.js": 'import { run } from "./main.js";\nprocess.exitCode = run() - globalThis.needed;\n',
    // Loading these may have an effect or not, so only tests can tell whether their imports are needed.
    "set.js": "export const set = (name) => (globalThis[name] = 1);\n",
    "idle.js": 'import { set } from "./set.js";\nexport const idle = set("idle");\n',
    "setup.js": 'import { set } from "./set.js";\nexport const setup = set("needed");\n',
    "main.js": main('import { idle } from "#idle";\nimport { setup } from "#setup";\n'),
  };

  it("suggests the project's tests for what it holds, and with them makes the edits that pass", () => {
    const project = repository(FILES);
    assert.match(
      project.ok("clean", "--all", "--dry-run").stderr,
      /2 edits are held .* --test 'npm test'\n$/,
    );
    const { stdout } = project.ok("clean", "--all", "--test", "node check.js");
    assert.match(stdout, /held: with this edit the tests fail\n[\s\S]*1 inert: .*\n {2}1 tested: /);
    assert.doesNotMatch(stdout, /--test/);
    assert.equal(
      project.read("main.js"),
      main('import { setup } from "#setup";\n').replace(/.*Return the.*\n/, ""),
    );
  });

  it("tests the index's text with --staged --check", () => {
    const project = repository({ ...FILES, "main.js": "" }).write(FILES);
    project.git("add", "main.js");
    project.write({ "check.js": "throw 1;" });
    const { stdout } = project.run(["clean", "--staged", "--check", "--test", "node check.js"]);
    assert.match(stdout, /^-import \{ idle \}.*\n import \{ setup \}/m);
  });
});

it("suggests the runner that a Python project uses", () => {
  const advice = (files) =>
    repository({ "cart.py": CART_PY, ...files }).run(["verify"], { input: toJsonl(cartEdits("cart.py")) })
      .stderr;
  assert.match(advice({ "tests/test_cart.py": UNITTEST }), /--test 'python3 -m unittest discover -s tests'/);
  assert.match(advice({ "test_cart.py": "def test_it(): pass\n" }), /--test 'python3 -m pytest'/);
  assert.equal(advice({}), "");
});

it("refuses an empty command or a bad deadline", () => {
  assertFails(cart().run(["clean", "--test", " "]), 2, /Give a command/);
  assertFails(cart().run(["verify", "--test-timeout", "soon"]), 2, /number of seconds/);
});
