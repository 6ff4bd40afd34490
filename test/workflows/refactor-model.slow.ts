import assert from "node:assert/strict";
import { chmodSync, existsSync, statSync } from "node:fs";
import { describe, it } from "node:test";
import { pathWith, runIsolated } from "../models/isolated.ts";
import { Project, repository } from "../support/project.ts";
import {
  APPROVING,
  edits,
  file,
  objecting,
  observed,
  onTerminal,
  playing,
  refactor,
  SHOP,
  shop,
  TESTS,
} from "../support/refactor.ts";

const WAITS = "NEEDS_CLARIFICATION";
const WARNS = "PASS_WITH_WARNINGS";

const REWORK = { complexity: [observed("invoice.js", "prices.reduce", {})] };
const SWAP = ["invoice.js", "sum + price", "price + sum"];

/** A model's steps alone, approved by the flag. */
const run = (project, status, model, ...flags) =>
  refactor(
    project,
    status,
    "invoice.js",
    "--no-builtin",
    "--auto-approve",
    ...(flags.includes("--test") ? [] : ["--no-test"]),
    ...model.flags,
    ...flags,
  );

const exported = (path, names) => names.map((name) => ({ file: path, surface: "export", name }));

it("splits a module of 600 lines into three files, updates its importers, and undoes all of it", () => {
  const parts = ["sales", "stock", "staff"];
  const textOf = (part) =>
    [
      `export const ${part} = (base) => ({`,
      ...Array.from(
        { length: 198 },
        (_, index) => `  ${part}${index}: [base + ${index}, "${part} ${index}"],`,
      ),
      "});\n",
    ].join("\n");
  const project = repository({
    "package.json": JSON.stringify({ type: "module", private: true }),
    "report.js": parts.map(textOf).join(""),
    "page.js":
      'import { sales, stock } from "./report.js";\n\nexport const page = () => [sales(1), stock(2)];\n',
    "roster.js": 'import { staff } from "./report.js";\n\nexport const roster = () => staff(3);\n',
    "all.test.js": `import assert from "node:assert/strict";\nimport { test } from "node:test";\nimport { page } from "./page.js";\nimport { roster } from "./roster.js";\n\ntest("all", () => [...page(), roster()].forEach((part, n) => assert.deepEqual(Object.values(part), Object.keys(part).map((key, index) => [n + 1 + index, key.replace(/\\d/, " $&")]))));\n`,
  });
  const before = project.snapshot();
  const step = {
    action: "Split it by subject",
    files: [
      file("report.js", "delete", 0),
      ...parts.map((part) => file(`report/${part}.js`, "create", 200)),
      ...["page.js", "roster.js"].map((path) => file(path, "change", 4, true)),
    ],
  };
  const created = parts.map((part) => [`report/${part}.js`, null, textOf(part)]);
  const page = [
    "page.js",
    'import { sales, stock } from "./report.js";',
    'import { sales } from "./report/sales.js";\nimport { stock } from "./report/stock.js";',
  ];
  const model = playing({
    analysts: { structure: [observed("report.js", "export const stock", step)], reuse: [] },
    implementer: [
      edits(["report.js", null, null], ...created, page, ["roster.js", "./report.js", "./report/staff.js"]),
    ],
  });
  const limits = "Keep the wording of every label";
  const plan = refactor(
    project,
    WAITS,
    "report.js",
    "--goal",
    "split it",
    "--scope-limits",
    limits,
    ...model.flags,
  );
  assert.deepEqual(
    plan.map.files[0].exports.map(({ callers }) => callers),
    [["page.js"], ["page.js"], ["roster.js"]],
  );
  assert.deepEqual(
    [plan.map.files[0].lines, plan.card.diagnoses[0].line, plan.card.decisions],
    [600, 201, []],
  );
  assert.deepEqual(project.snapshot(), before);
  assert.match(refactor(project, WAITS, "--approve", plan.plan_hash).next, /the same --reviewer/);

  const { report } = refactor(project, "PASS", "--approve", plan.plan_hash, ...model.flags);
  assert.deepEqual(
    report.changes.map(({ path, action, tag, lines_after }) => `${action} ${path} ${tag} ${lines_after}`),
    [
      "change page.js edited-from-clean 4",
      "delete report.js edited-from-clean 0",
      "create report/sales.js created 200",
      "create report/staff.js created 200",
      "create report/stock.js created 200",
      "change roster.js edited-from-clean 3",
    ],
  );
  assert.deepEqual([report.steps[0].evidence, report.validation.after.tests_passed], ["tested", 1]);
  assert.equal(project.exec(process.execPath, ["all.test.js"]).code, 0);
  assert.deepEqual(
    model.calls().map(({ role }) => role),
    ["analyst", "analyst", "implementer", "mapper", "refactor-review"],
  );
  for (const { prompt } of model.calls()) assert.ok(prompt.includes(limits));
  project.ok("undo");
  assert.deepEqual(project.snapshot(), before);
  assert.equal(existsSync(project.path("report")), false);
});

it("moves several files with their modes, which the tests see too", () => {
  const [build, helper] = ["#!/bin/sh\necho build\n", "greet() { echo hello; }\n"];
  const project = repository({
    "bin/build.sh": build + helper,
    "bin/deploy.sh": "#!/bin/sh\necho deploy\n",
    "bin/names.sh": "NAME=shop\n",
  });
  const modes = { "build.sh": 0o755, "deploy.sh": 0o700, "names.sh": 0o640 };
  for (const [name, mode] of Object.entries(modes)) chmodSync(project.path(`bin/${name}`), mode);
  const created = {
    "tools/ship.sh": project.read("bin/deploy.sh"),
    "tools/make.sh": build,
    "tools/greet.sh": helper,
    "tools/names.sh": project.read("bin/names.sh"),
  };
  const gone = Object.keys(modes).map((name) => `bin/${name}`);
  const files = [
    ...gone.map((path) => file(path, "delete", 0)),
    ...Object.keys(created).map((path) => file(path, "create")),
  ];
  const model = playing({
    analysts: { structure: [observed("bin/build.sh", "echo build", { files })] },
    implementer: [
      edits(
        ...gone.map((path) => [path, null, null]),
        ...Object.entries(created).map(([path, text]) => [path, null, text]),
      ),
    ],
  });
  const test = "test -x bin/build.sh || test -x tools/make.sh";
  const { plan_hash } = refactor(project, WAITS, "bin/build.sh", "--test", test, ...model.flags);
  refactor(project, WARNS, "--approve", plan_hash, ...model.flags);
  assert.deepEqual(
    Object.keys(created).map((path) => (statSync(project.path(path)).mode & 0o777).toString(8)),
    ["700", "755", "644", "640"],
  );
});

it("renames with the reviewer and the model that made the plan, without their being named again", async () => {
  const answers = {
    mapper: { status: "PASS", dimensions: ["naming"] },
    analyst: { findings: [observed("invoice.js", "toCents", {})] },
    implementer: edits(["invoice.js", null, SHOP["invoice.js"].replaceAll("toCents", "rounded")]),
    "refactor-review": APPROVING,
  };
  const said = Object.entries(answers).map(([role, structured_output]) => [
    role,
    JSON.stringify({ type: "result", subtype: "success", is_error: false, structured_output }),
  ]);
  const fake = new Project({
    ...Object.fromEntries(said),
    claude: '#!/bin/sh\ncat > /dev/null\necho "$@" > "$FAKE/args"\ncat "$FAKE/$TIDYLINE_ROLE"\n',
  });
  chmodSync(fake.path("claude"), 0o755);
  const env = { PATH: pathWith({ claude: fake.path("claude") }), FAKE: fake.root };
  const project = shop();
  const ask = async (...args) =>
    JSON.parse((await runIsolated(project, ["refactor", "--json", ...args], env)).stdout);
  const plan = await ask(
    "invoice.js",
    "--no-builtin",
    "--no-test",
    "--reviewer",
    "claude",
    "--model",
    "haiku",
  );
  assert.equal(plan.targets[0].card.steps.length, 1, "two analysts' steps for one line are one step");
  assert.equal((await ask("--approve", plan.plan_hash)).status, WARNS);
  assert.match(fake.read("args"), /--model[ =]haiku/);
  assert.match(project.read("invoice.js"), /return rounded\(/);
});

describe("the card", () => {
  it("keeps the sound steps, says why it left the others, and gathers the decisions", () => {
    const names = ["best", "doubted", "layered", "lockfile", "large", "public", "noted"];
    const project = shop({
      "invoice.js": `${SHOP["invoice.js"]}${names.map((name) => `export const ${name}Rate = 1;\n`).join("")}`,
    });
    project.write({ "money.js": `${SHOP["money.js"]}// mine\n` });
    const about = (name, step, more) => observed("invoice.js", `${name}Rate`, step, more);
    const touching = (...files) => ({ files: [file("invoice.js"), ...files] });
    const model = playing({
      analysts: {
        naming: [
          about("best", { rung: "new-code" }),
          about("best", { rung: "new-code", ...touching(file("other.js", "create")) }),
          about("doubted", {}, { confident: false }),
          about("layered", { abstraction: { name: "RateFactory", lost_without: null } }),
          about("lockfile", touching(file("package-lock.json", "create"))),
          about("invented", {}),
          about("noted", null),
          observed("invoice.js", "function toCents", {}),
        ],
        reuse: [
          about("best", { rung: "stdlib" }),
          about("large", touching(file("rates.js", "create", 300), file("money.js"))),
          about("public", {
            ...touching(file("package.json")),
            surfaces: exported("invoice.js", ["publicRate"]),
          }),
        ],
        tests: null,
      },
    });
    const { card } = refactor(project, WAITS, "invoice.js", "--auto-approve", ...TESTS, ...model.flags);
    assert.deepEqual(
      card.steps.map(({ by, rung }) => `${by} ${rung}`),
      ["builtin reuse-repo", "model stdlib", "model n/a", "model n/a"],
    );
    assert.deepEqual(
      card.left_alone.map(({ text }) => text),
      [
        "About doubtedRate, but the analyst doubts that a change would keep behaviour",
        "About layeredRate, but the proposed `RateFactory` could be deleted again with nothing lost",
        "About notedRate",
        "About bestRate, but its step conflicts with another",
        "About lockfileRate, but package-lock.json is a lockfile",
      ],
    );
    assert.deepEqual(
      card.decisions.map(({ kind, file }) => `${kind} ${file}`),
      [
        "size-waiver rates.js",
        "protected-surface invoice.js",
        "protected-surface package.json",
        "protected-surface money.js",
      ],
    );
    assert.match(String(card.disclosures), /analysis of tests failed.*Dropped 1 finding/);
    assert.equal(model.calls("analyst").length, 4, "the failed analyst is tried once more");
    assert.equal(model.calls("implementer").length, 0);
  });

  it("is not drawn up when the mapper sees nothing, or when no analyst answers", () => {
    const project = shop();
    const content = playing({
      analysts: { reuse: null, complexity: null },
      mapper: [{ status: "NO_CHANGE", dimensions: [] }],
    });
    run(project, "NO_CHANGE", content);
    assert.equal(content.calls("analyst").length, 0);
    assert.match(run(project, "ERROR", content, "--goal", "shorten it").reason, /Every analyst failed/);
  });
});

describe("the implementer", () => {
  const stops = {
    "a file outside the card": [
      edits(SWAP, ["money.js", "amount)", "sum)"]),
      /S1 needs money.js, outside the card/,
    ],
    "a protected surface": [
      edits(["invoice.js", "function total", "function sum"]),
      /needs your approval.*export `total`/,
    ],
    "a file that it changes by itself": [
      { ...edits(SWAP), write: ["money.js", ""] },
      /money.js changed on the disk.*outside the card/,
    ],
  };
  for (const [name, [answer, reason]] of Object.entries(stops)) {
    it(`is stopped at ${name}`, () => {
      const project = shop();
      const result = run(project, "BLOCKED", playing({ analysts: REWORK, implementer: [answer] }));
      assert.match(result.reason, reason);
      assert.deepEqual([result.written, project.read("invoice.js")], [[], SHOP["invoice.js"]]);
    });
  }

  it("is sent back by failing tests, and a failed analyst or a minor finding caps the result", () => {
    const model = playing({
      analysts: { ...REWORK, naming: null },
      implementer: [edits(["invoice.js", "sum + price", "sum - price"]), edits(SWAP)],
      reviews: [objecting("minor", "odd order")],
    });
    // With `eval` the edit cannot be compared, and with two prices the tests notice its mutants.
    const project = shop({
      "invoice.js": SHOP["invoice.js"].replace("price, 0)", 'price, eval("0"))'),
      "test/invoice.test.js": `${SHOP["test/invoice.test.js"]}test("adds", () => assert.equal(total([1, 2]), 3));\n`,
    });
    const { report, warnings } = run(project, WARNS, model, ...TESTS);
    assert.match(model.calls("implementer")[1].prompt, /S1 was refused: with this edit the tests fail/);
    assert.deepEqual(
      [report.fix_cycles, report.steps[0].evidence, report.validation.reached],
      [1, "tested", true],
    );
    assert.match(warnings.join("\n"), /^The analysis of naming failed.*\nThe review notes: odd order.$/);
  });

  it("may pass the size limit only with a waiver", () => {
    const analysts = (lines) => ({
      complexity: [observed("invoice.js", "prices.reduce", { files: [file("invoice.js", "change", lines)] })],
    });
    const implementer = [
      edits(["invoice.js", "  return toCents(", "  if (!prices) throw prices;\n  return toCents("]),
      edits(),
    ];
    const project = shop();
    const understated = playing({ analysts: analysts(6), implementer });
    assert.match(
      run(project, "BLOCKED", understated, "--max-lines", "6").reason,
      /8 lines, over the limit of 6/,
    );
    assert.equal(project.read("invoice.js"), SHOP["invoice.js"]);

    const honest = playing({ analysts: analysts(8), implementer });
    const { plan_hash } = run(project, WAITS, honest, "--max-lines", "6");
    const { report, warnings } = refactor(project, WARNS, "--approve", plan_hash, ...honest.flags);
    assert.deepEqual([report.changes[0].size, report.steps[0].evidence], ["waived", "unproven"]);
    assert.match(warnings[1], /^S1 is unproven/);
  });
});

describe("the review", () => {
  it("blocks after two fix cycles, reverts nothing, and names undo", () => {
    const project = shop();
    const model = playing({
      analysts: REWORK,
      implementer: [
        edits(SWAP),
        edits(["invoice.js", ", 0)", ", +0)"]),
        edits(["invoice.js", "no such text", ""]),
      ],
      reviews: [objecting("important", "too clever"), { ...APPROVING, behaviour_kept: false }],
    });
    const { code, stdout } = project.run([
      "refactor",
      "invoice.js",
      "--no-builtin",
      "--no-test",
      "--auto-approve",
      ...model.flags,
    ]);
    assert.equal(code, 1);
    assert.match(
      stdout,
      /^BLOCKED\n.*behaviour kept: NO.*Still failing after 2 rounds of fixes.*review objects.*tidyline undo/s,
    );
    assert.equal(model.calls("implementer").length, 3);
    assert.match(project.read("invoice.js"), /price \+ sum, \+0/);
  });

  it("writes nothing that it objects to when the fix cannot be asked for, so the run can be repeated", () => {
    const project = shop();
    const script = {
      analysts: REWORK,
      implementer: [edits(SWAP), edits(["invoice.js", ", 0)", ", +0)"])],
      reviews: [objecting("critical", "the sum differs"), APPROVING],
    };
    const failed = run(project, "ERROR", playing({ ...script, implementer: [edits(SWAP), null] }));
    assert.deepEqual([failed.written, project.read("invoice.js")], [[], SHOP["invoice.js"]]);

    const model = playing(script);
    const { written, plan_hash } = run(project, "BLOCKED", model, "--max-dispatches", "5");
    assert.deepEqual([written, model.calls("refactor-review").length], [[], 1]);
    refactor(project, WARNS, "--approve", plan_hash, ...model.flags);
    assert.equal(model.calls("implementer").length, 2);
  });

  it("needs a new approval for a fix outside the card, which only a person can give", () => {
    const script = {
      analysts: REWORK,
      implementer: [edits(SWAP), edits(["money.js", "amount + Number.EPSILON", "Number.EPSILON + amount"])],
      reviews: [objecting("important", "do the same in money.js"), APPROVING],
    };
    const project = shop();
    const { reason, written } = run(project, "BLOCKED", playing(script));
    assert.match(reason, /fix F1 needs money.js, outside the card, and so a new approval/);
    assert.deepEqual(written, ["invoice.js"]);

    const flags = ["invoice.js", "--no-builtin", "--no-test", ...playing(script).flags];
    const { code, screen } = onTerminal(
      project.write(SHOP),
      flags,
      ["decline (n)?", "y\n"],
      ["decline (n)?", "y\n"],
    );
    assert.equal(code, 0, screen);
    assert.match(project.read("money.js"), /EPSILON \+ amount/);
  });

  const moves = {
    "ES modules": {
      files: {
        "package.json": '{ "type": "module" }',
        "lib.js": "const RATE = 2;\nexport const tax = (net) => net * RATE;\nexport const fee = () => 1;\n",
        "main.js": 'import { tax } from "./lib.js";\n\nconsole.log(tax(1));\n',
        "index.js": 'export * from "./lib.js";\n',
      },
      quote: "const tax",
      broken: [
        ["lib.js", null, "export const fee = () => 1;\n"],
        ["tax.js", null, "export const tax = (net) => net * RATE;\n"],
      ],
      fixed: [
        ["lib.js", "export const fee", 'export { tax } from "./tax.js";\nexport const fee'],
        ["tax.js", "export", "const RATE = 2;\nexport"],
      ],
      faults:
        /imports `tax` from lib.js, which does not offer.*uses `RATE`, which it neither.*"index.js",[^}]*no longer offers `tax`/s,
    },
    CommonJS: {
      files: {
        "lib.js": 'const tax = (net) => [net, "net of tax"];\nmodule.exports = { tax };\n',
        "index.js": 'const { tax } = require("./lib");\n\nmodule.exports = { tax };\n',
      },
      quote: "const tax",
      broken: [
        ["lib.js", null, 'const { tax } = require("./taxes");\nmodule.exports = { tax };\n'],
        ["tax.js", null, 'const tax = (net) => [net, "Net of tax."];\nmodule.exports = { tax };\n'],
      ],
      fixed: [
        ["lib.js", "./taxes", "./tax"],
        ["tax.js", "Net of tax.", "net of tax"],
      ],
      faults: /imports \\".\/taxes\\", which is not there.*has become \\"Net of tax/s,
    },
    Python: {
      files: {
        "lib.py": "RATE = 2\n\n\ndef tax(net):\n    return net * RATE\n",
        "main.py": "from lib import tax\n\nprint(tax(1))\n",
      },
      quote: "def tax",
      broken: [
        ["lib.py", null, "from tax import tax\n\nRATE = 2\n"],
        ["tax.py", null, "from lib import RATE\n\n\ndef tax(net):\n    return net * RATE\n"],
      ],
      fixed: [
        ["lib.py", null, "from tax import RATE, tax\n"],
        ["tax.py", "from lib import RATE", "RATE = 2"],
      ],
      faults: /now in an import cycle/,
    },
  };
  for (const [name, { files, quote, broken, fixed, faults }] of Object.entries(moves)) {
    it(`finds a broken move in ${name} without tests or a model's help`, () => {
      const [[from], [to]] = broken;
      const surfaces = [from, to].flatMap((path) => exported(path, ["tax", "RATE"]));
      const step = { files: [file(from), file(to, "create")], surfaces };
      const model = playing({
        analysts: { reuse: [observed(from, quote, step)] },
        implementer: [edits(...broken), edits(...fixed)],
      });
      const { report } = refactor(repository(files), WARNS, from, "--auto-approve", ...model.flags);
      assert.match(model.calls("implementer")[1].prompt, faults);
      assert.deepEqual([report.fix_cycles, model.calls("refactor-review").length], [1, 1]);
    });
  }
});
