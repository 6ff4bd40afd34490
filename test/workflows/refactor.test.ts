import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";
import { classifyCommand } from "../../scripts/lib/gate/tested/command-class.ts";
import { workingTree } from "../../scripts/lib/workspace/snapshot.ts";
import { Tree } from "../../scripts/lib/workspace/tree.ts";
import { Project, repository } from "../support/project.ts";
import { onTerminal, refactor, SHOP, shop, TESTS } from "../support/refactor.ts";
import { PYTHON_BINARY } from "../support/trial.ts";

const WAITS = "NEEDS_CLARIFICATION";

const MESSY = `import { inspect } from "node:util";

${SHOP["invoice.js"]}
function pad(text) {
  return inspect(text).padEnd(20);
}

function legacy(price) {
  return pad(price);
}

export function label(order) {
  if (order.isPaid) {
    if (order.isSent) {
      console.log("done");
    }
  }
}

export function grade(score) {
  if (score > 9) {
    return "a";
  } else if (score > 7) {
    return "b";
  } else if (score > 5) {
    return "c";
  } else {
    return "d";
  }
}
`;

const runFiles = (project, { run }) => readdirSync(project.path(`.agents/local/state/refactor-${run}`));

describe("a private copy of a shared function", () => {
  it("is imported in TypeScript once the card is approved", () => {
    const typed = (text) => text.replace(/\((amount|value)\)/, "($1: number): number");
    const project = repository({
      "package.json": JSON.stringify({ type: "module", private: true }),
      "src/money.ts": typed(SHOP["money.js"]),
      "src/invoice.ts": typed(SHOP["invoice.js"]),
      "test/invoice.test.ts": SHOP["test/invoice.test.js"].replace("../", "../src/"),
    });
    const before = project.snapshot();
    const command = `node --import ${import.meta.resolve("tsx")} --test test/invoice.test.ts`;
    const card = project.run(["refactor", "invoice", "--test", command]);
    assert.equal(card.code, 1);
    assert.match(card.stdout, /^NEEDS_CLARIFICATION\n\nRefactor src\/invoice.ts at [0-9a-f]{7}\n/);
    assert.match(
      card.stdout,
      /^D1 +Line 1: `toCents` repeats `roundMoney` in src\/money.ts:1\nS1 .*\n.*reuses the project's code/m,
    );
    assert.match(card.stdout, /^ +\+import \{ roundMoney \} from ".\/money.js";$/m);
    assert.match(card.stdout, /3 duplicate lines removed.*known\s+test.*^Decisions +none$/ms);
    assert.deepEqual(project.snapshot(), before);

    const { stdout } = project.ok("refactor", "--approve", /^Plan hash +(\w+)/m.exec(card.stdout)[1]);
    assert.match(stdout, /^PASS\n/);
    assert.match(
      stdout.replace(/\s+/g, " "),
      /exit 0, 2 tests passed, before and after; they reached the change/,
    );
    assert.match(stdout, /edited, 7 to 5 lines.*tidyline undo [0-9a-f-]{36}\n$/s);
    assert.match(
      project.read("src/invoice.ts"),
      /^import \{ roundMoney \} from ".\/money.js";\n\nexport.*\n {2}return roundMoney\(/,
    );
    assert.equal(project.git("status", "--short"), "M src/invoice.ts");
  });

  it("is imported in Python, and what that orphans goes", () => {
    const rounding = (name, value) =>
      `import math\n\n\ndef ${name}(${value}):\n    return math.floor(${value} * 100 + 0.5) / 100\n`;
    const project = repository({
      "money.py": rounding("round_money", "amount"),
      "invoice.py": `${rounding("_round", "value")}\n\ndef total(prices):\n    return _round(sum(prices))\n`,
      "test_invoice.py":
        "import unittest\nfrom invoice import total\n\n\nclass Total(unittest.TestCase):\n    def test_rounds(self):\n        self.assertEqual(total([1.239]), 1.24)\n",
    });
    const plan = refactor(project, WAITS, "invoice.py", "--test", `${PYTHON_BINARY} -m unittest`);
    assert.deepEqual(plan.map.test_commands, ["python3 -m unittest"]);
    assert.equal(project.git("status", "--short"), "");
    const done = refactor(project, "PASS", "--approve", plan.plan_hash);
    assert.deepEqual(done.report.validation.after, { exit_code: 0, tests_passed: 1 });
    assert.equal(
      project.read("invoice.py"),
      "from money import round_money\n\n\ndef total(prices):\n    return round_money(sum(prices))\n",
    );
    assert.deepEqual(runFiles(project, done), [
      "card.txt",
      "journal",
      "plan.json",
      "result.json",
      "run.json",
    ]);
  });
});

describe("approval", () => {
  it("holds only for the card and the files that were shown", () => {
    const project = shop();
    const { plan_hash: hash, run, card } = refactor(project, WAITS, "invoice.js");
    assert.deepEqual([card.test.command, card.test.runs], ["npm test", ["node test/invoice.test.js"]]);
    const changes = {
      "invoice.js": [`${SHOP["invoice.js"]}// mine\n`, /stale: invoice.js changed/],
      "money.js": [SHOP["money.js"].replace("round(", "floor("), /stale: money.js changed/],
      "package.json": [SHOP["package.json"].replace("node test", "rm test"), /what `npm test` runs changed/],
    };
    for (const [path, [text, reason]] of Object.entries(changes)) {
      const before = project.write({ ...SHOP, [path]: text }).snapshot();
      assert.match(refactor(project, "BLOCKED", "--approve", hash).reason, reason);
      assert.deepEqual(project.snapshot(), before);
    }
    project.write({
      ...SHOP,
      "package.json": SHOP["package.json"].replace("node test", "UPDATE=1 node test"),
    });
    assert.match(refactor(project, "BLOCKED", "--approve", hash).reason, /what `npm test` runs changed/);
    const stored = project.write(SHOP).path(`.agents/local/state/refactor-${run}/plan.json`);
    writeFileSync(stored, readFileSync(stored, "utf8").replace('"npm test"', '"true"'));
    assert.match(refactor(project, "BLOCKED", "--approve", hash).reason, /no plan with the hash/);
  });

  it("can be declined, or adjusted once, and goes on top of uncommitted work", () => {
    const project = shop().write({ "invoice.js": MESSY, "notes.txt": "mine" });
    const plan = refactor(project, WAITS, "invoice.js", ...TESTS, "--max-lines", "10", "--keep");
    assert.deepEqual(plan.map.dirty, ["invoice.js", "notes.txt"]);
    assert.deepEqual(plan.map.dimensions, ["structure", "reuse", "dead code", "complexity"]);
    assert.deepEqual(
      plan.card.steps.map(({ id, diagnosis, rung, action }) => `${id} ${diagnosis} ${rung}: ${action}`),
      [
        "S1 D1 avoid: Delete `legacy`, with what that orphans: 1 unused function (`pad`) and 1 unused import (`inspect`)",
        "S2 D2 reuse-repo: Delete `toCents`, and import `roundMoney` from money.js",
        "S3 D3 n/a: Simplify the control flow of `label`",
      ],
    );
    assert.match(plan.card.disclosures[0], /uncommitted changes in invoice.js/);
    const declined = refactor(project, WAITS, "--decline", plan.plan_hash);
    assert.match(readFileSync(/kept in (.*)\.$/.exec(declined.reason)[1], "utf8"), /^S3 +Simplify/m);

    const adjusted = refactor(project, WAITS, "--adjust", plan.plan_hash, "--drop", "S1");
    assert.deepEqual(
      adjusted.card.steps.map(({ rung }) => rung),
      ["reuse-repo", "n/a"],
    );
    assert.match(refactor(project, "BLOCKED", "--approve", plan.plan_hash).reason, /was adjusted/);
    assert.match(
      refactor(project, WAITS, "--adjust", adjusted.plan_hash, "--drop", "S1").reason,
      /only once/,
    );
    assert.equal(project.read("invoice.js"), MESSY);

    const done = refactor(project, "PASS_WITH_WARNINGS", "--approve", adjusted.plan_hash);
    assert.match(String(done.warnings), /^The tests did not reach S2: no test runs/);
    assert.deepEqual(
      done.report.changes.map(({ tag, size }) => [tag, size]),
      [["edited-over-pre-existing", "exempt"]],
    );
    assert.match(project.read("invoice.js"), /roundMoney\(.*function legacy.*isPaid && order.isSent/s);
    const roles = runFiles(project, done).flatMap((name) => /^role-\d+-(.*)\.json/.exec(name)?.[1] ?? []);
    assert.deepEqual([...new Set(roles)], ["mapper", "analyst", "implementer", "refactor-review"]);
    project.ok("undo");
    assert.equal(project.read("invoice.js"), MESSY);
  });

  it("is asked for on a terminal, like a missing target", () => {
    const project = shop({ "invoice.js": MESSY });
    const declined = onTerminal(project, ["invoice.js"], ["decline (n)?", "\u0004"]);
    assert.equal(declined.code, 1);
    assert.match(declined.screen, /\nNEEDS_CLARIFICATION\n\nReason +Declined/);
    assert.equal(project.read("invoice.js"), MESSY);

    const { code, screen } = onTerminal(
      project,
      TESTS,
      ["Target:", "invoice\n"],
      ["Approve (y), adjust, decline (n)?", "a\n"],
      ["Approve (y), adjust, decline (n)?", "adjust\n"],
      ["Steps to drop", "s3\n"],
      ["A new goal", "\n"],
      ["Approve (y), decline (n)?", "y\n"],
    );
    assert.equal(code, 0, screen);
    assert.match(screen, /^S3 +Simplify.*^Decisions +none.*^PASS$.*2 tests\s+passed/ms);
    assert.match(project.read("invoice.js"), /^import \{ roundMoney.*if \(order.isSent\)/s);
  });
});

describe("the test command", () => {
  it("needs approval unless it is safe, and is not run before", () => {
    const project = shop();
    const marker = new Project().path("ran");
    for (const [command, kind] of [
      [`rm -rf data; touch ${marker}`, "destructive"],
      [`touch ${marker}`, "state-mutating"],
    ]) {
      const { card, reason } = refactor(project, WAITS, "invoice.js", "--auto-approve", "--test", command);
      assert.deepEqual([card.test.class, card.decisions.map(({ kind }) => kind)], [kind, ["test-command"]]);
      assert.match(reason, /--auto-approve does not apply/);
    }
    assert.throws(() => readFileSync(marker), /ENOENT/);
    assert.equal(project.git("status", "--short"), "");
  });

  it("is classed by what it comes down to", () => {
    const scripts = {
      test: "vitest run",
      pretest: "tsc",
      snap: "jest -u",
      wipe: "npm run db && jest",
      db: "dropdb shop",
      loop: "npm run loop",
    };
    const tree = new Tree(workingTree(new Project({ "package.json": JSON.stringify({ scripts }) }).root));
    const classes = {
      safe: [
        "npm test",
        "yarn test",
        "uv run pytest -q",
        "CI=1 npx jest 2>&1",
        "python3 -m unittest && ruff check",
        "go test ./...",
      ],
      "state-mutating": [
        "npm run snap",
        "npm test -- -u",
        "eslint --fix .",
        "make test",
        "pytest > log",
        "pytest $(cat x)",
        "npm run loop",
        "pytest | sh",
      ],
      destructive: [
        "npm run wipe",
        "git reset --hard && pytest",
        "pytest; rm -r data",
        "sh -c 'rm x'",
        "find . -delete",
      ],
    };
    for (const [expected, commands] of Object.entries(classes))
      for (const command of commands) assert.equal(classifyCommand(tree, command).class, expected, command);
  });

  it("has not run when it finds no tests, and the warning comes first", () => {
    const project = shop({ "empty/readme.txt": "" });
    const { stdout } = project.ok(
      "refactor",
      "invoice.js",
      "--auto-approve",
      "--test",
      "cd empty && node --test",
    );
    assert.match(stdout, /^PASS_WITH_WARNINGS\nWarning +`cd empty && node --test` ran no tests/);
    assert.match(stdout, /^Tests +not run: .*exit 0, 0 tests passed/m);
  });

  it("blocks even a proven step that it fails on", () => {
    const project = shop();
    const { plan_hash } = refactor(project, WAITS, "invoice.js", "--test", "grep -q toCents invoice.js");
    const { reason, next, written } = refactor(project, "BLOCKED", "--approve", plan_hash);
    assert.match(reason, /S1 did not pass the safety checks: with this edit the tests fail/);
    assert.match(next, new RegExp(`--adjust ${plan_hash} --drop S1`));
    assert.deepEqual([written, project.git("status", "--short")], [[], ""]);

    const adjusted = refactor(project, WAITS, "--adjust", plan_hash, "--max-lines", "9");
    assert.match(
      refactor(project, "BLOCKED", "--approve", adjusted.plan_hash).next,
      /^Plan again.*invoice.js/,
    );
  });
});

describe("targets", () => {
  it("run in turn, share an approval and an undo, and total to the worst", () => {
    const project = shop({
      "invoice.js": MESSY,
      "broken.js": "function (",
      "a/util.js": "",
      "b/util.js": "",
    });
    const before = project.snapshot();
    const names = [
      "invoice.js:label",
      "invoice.js",
      "./invoice.js",
      "money.js",
      "util",
      "make it nicer",
      "money.js:nope",
      "broken.js",
    ];
    const plan = refactor(project, "BLOCKED", ...names, "--no-test");
    assert.deepEqual(plan.targets.map(({ card }) => card?.steps.map(({ id }) => id)).slice(0, 3), [
      ["S1"],
      ["S2", "S3"],
      [],
    ]);
    assert.match(plan.targets[3].reason, /could be any of a\/util.js and b\/util.js/);
    const done = refactor(project, "BLOCKED", "--approve", plan.plan_hash);
    assert.deepEqual(
      done.targets.map(({ status }) => status),
      ["PASS_WITH_WARNINGS", "PASS_WITH_WARNINGS", "NO_CHANGE", WAITS, WAITS, WAITS, "BLOCKED"],
    );
    assert.deepEqual(done.targets[0].report.validation.result, "not run");
    assert.doesNotMatch(project.read("invoice.js"), /toCents|legacy|if \(order.isSent/);
    project.ok("undo");
    assert.deepEqual(project.snapshot(), before);
  });

  it("keep to the limits, also outside git", () => {
    const project = new Project({ ...SHOP, "invoice.js": MESSY });
    const limits = "Do not touch `legacy` or label.";
    const done = refactor(
      project,
      "NO_CHANGE",
      "total",
      "invoice.js",
      "--no-test",
      "--auto-approve",
      "--scope-limits",
      limits,
    );
    const { map, card, status } = done.targets[1];
    assert.deepEqual(
      [status, map.commit, card.non_goals[0], card.steps.length],
      ["PASS_WITH_WARNINGS", "no-vcs", limits, 1],
    );
    assert.match(project.read("invoice.js"), /roundMoney\(.*function legacy.*if \(order.isSent\)/s);
  });

  it("are asked for when missing, and so is a model for a goal", () => {
    const project = shop();
    assert.match(refactor(project, WAITS).reason, /no target/);
    assert.match(refactor(project, WAITS, "money.js", "--goal", "split it").next, /--reviewer/);
    const { code, stdout, stderr } = project.run(["refactor", "invoice.js", "--drop", "S1"]);
    assert.deepEqual([code, stdout], [2, "ERROR\n"]);
    assert.match(stderr, /--drop needs a card/);
  });
});

it("gives a status for a wrong flag too, and none for --help", () => {
  const project = new Project();
  assert.match(refactor(project, "ERROR", "--approve", "a", "--decline", "b").reason, /cannot be used with/);
  const late = project.run(["refactor", "--max-lines", "x", "--json"]);
  assert.deepEqual([late.code, JSON.parse(late.stdout).status], [2, "ERROR"]);
  const { stdout, stderr } = project.run(["refactor", "--bogus", "--", "--json"]);
  assert.equal(stdout, "ERROR\n");
  assert.match(stderr, /unknown option '--bogus'/);
  assert.match(project.ok("refactor", "--help").stdout, /^Usage/);
});

it("sums a file up by its own header, and never by the second line of its licence", () => {
  const licence =
    "// Copyright 2009 The Authors.\n// Use of this source code is governed by a BSD-style\n// license.\n\n";
  const summaryOf = (header) =>
    repository({ "a.js": `${header}export const a = 1;\n` })
      .run(["refactor", "a.js"])
      .stdout.split("\n")[3];
  assert.match(summaryOf(licence), /^5 lines; exports `a`/);
  assert.match(summaryOf(`${licence}// Holds the rates.\n\n`), /^Holds the rates\. 7 lines/);
});

it("says why it cannot shorten a long function, and which --extract gives a card", () => {
  const calls = (name, amount) =>
    Array.from({ length: amount }, (_, at) => `  log.${name}(${at});\n`).join("");
  const project = repository({
    "long.mjs": `export function run(log) {\n${calls("info", 75)}  if (log.isOn) {\n${calls("warn", 12)}  }\n}\n`,
  });
  const [{ text }] = refactor(project, "NO_CHANGE", "long.mjs").card.left_alone;
  assert.match(text, /but none of its long passages has a heading.*--name NAME.* --extract 77-90$/);
  assert.equal(
    refactor(project, WAITS, "long.mjs", "--extract", "77-90", "--name", "warn").card.steps.length,
    1,
  );
});
