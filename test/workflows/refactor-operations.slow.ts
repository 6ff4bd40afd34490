import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { describe, it } from "node:test";
import { newFolder, repository } from "../support/project.ts";
import { edits, file, observed, playing, refactor, SHOP, shop, TESTS } from "../support/refactor.ts";

const WAITS = "NEEDS_CLARIFICATION";
const WARNS = "PASS_WITH_WARNINGS";
const NOW = ["--auto-approve", "--no-test"];

const CART = `function unused() {}

function subtotal(prices) {
  let n = 0;
  for (const price of prices) n += price;
  return n;
}

export function total(prices, rate) {
  const n = subtotal(prices);
  const factor = 1 + rate;
  return n * factor;
}
`;

const cart = (more = {}) =>
  repository({
    "package.json": SHOP["package.json"],
    "cart.js": CART,
    "main.js": 'import { total } from "./cart.js";\n\nconsole.log(total([1, 2], 0.5));\n',
    ...more,
  });

const outputOf = (project) => project.exec(process.execPath, ["main.js"]).stdout;

describe("an operation that the user names", () => {
  it("moves code whose types are not installed", () => {
    const project = repository({
      "package.json": SHOP["package.json"],
      "tsconfig.json": '{ "compilerOptions": { "strict": true, "noEmit": true } }',
      "main.ts": `import { readFileSync } from "node:fs";

function load(): string {
  return readFileSync(process.argv[2], "utf8");
}

export const size = (): number => load().length;
`,
    });
    refactor(project, WARNS, "main.ts", "--move", "load", "--to", "load.ts", ...NOW);
    assert.match(project.read("load.ts"), /export function load/);
  });

  it("is the card's only step, and is approved and undone like any other", () => {
    const project = cart();
    const before = project.snapshot();
    const { card, plan_hash } = refactor(
      project,
      WAITS,
      "cart.js",
      "--extract",
      "4-5",
      "--name",
      "sumOf",
      "--no-test",
    );
    assert.deepEqual(
      card.steps.map(({ action }) => action),
      ["Extract lines 4-5 into `sumOf`"],
    );
    assert.deepEqual(project.snapshot(), before);

    const { report } = refactor(project, WARNS, "--approve", plan_hash);
    assert.deepEqual([report.steps[0].evidence, report.approved_by], ["proven", "user"]);
    assert.equal(report.changes[0].lines_after, card.files[0].lines);
    assert.match(project.read("cart.js"), /function unused.*= sumOf\(prices\)/s);
    assert.equal(outputOf(project), "4.5\n");
    project.ok("undo");
    assert.deepEqual(project.snapshot(), before);
  });

  it("shows a short extraction as the lines that go and the function that gets them", () => {
    const project = repository({
      "a.py": "def greet(name):\n    if name:\n        print(1)\n        print(name)\n    return name\n",
    });
    const { stdout } = project.run(["refactor", "a.py", "--extract", "3-4", "--name", "_show", "--no-test"]);
    assert.match(stdout, /- {8}print\(name\)\n +\+ {8}_show\(name\)\n.*\+def _show.*\+ {4}print\(name\)/s);
  });

  it("asks which of two declarations is meant, and takes a line or a function for an answer", () => {
    const project = cart();
    const { reason, next } = refactor(project, WAITS, "cart.js", "--rename", "n=sum");
    assert.deepEqual(
      [reason, next],
      ["cart.js declares `n` on lines 4 and 10.", "Pick one with --line, as in --line 4."],
    );
    refactor(project, WARNS, "cart.js", "--rename", "n=sum", "--line", "4", ...NOW);
    const { stdout } = project.ok("refactor", "cart.js:total", "--rename", "n=net", ...NOW);
    assert.match(project.read("cart.js"), /return sum;.*return net \* factor/s);
    assert.match(stdout, /^Approval +by --auto-approve.*\nModel +none/m);
  });

  it("moves a function to a new file, named from the folder that the user is in", () => {
    const project = cart({ "lib/readme.txt": "" });
    const flags = ["--move", "subtotal", "--to", "sums/subtotal.js", ...NOW];
    assert.equal(project.run(["refactor", "../cart.js", ...flags], { cwd: "lib" }).code, 0);
    assert.match(project.read("lib/sums/subtotal.js"), /^export function subtotal/);
    assert.equal(outputOf(project), "4.5\n");
  });

  it("is refused with the reason, and writes nothing", () => {
    const project = cart();
    const { reason, written } = refactor(project, "BLOCKED", "cart.js", "--rename", "factor=rate", ...NOW);
    assert.match(reason, /^Cannot rename `factor` to `rate`: .*`rate`/);
    assert.deepEqual([written, project.git("status", "--short")], [[], ""]);
  });

  it("says what is wrong with its flags", () => {
    const project = cart();
    const wrong = [
      ["cart.js --rename n", /Give OLD=NEW/],
      ["cart.js --rename n=1x", /is not a name/],
      ["cart.js --inline a --inline b", /Give it only once/],
      ["cart.js --inline a --move b", /cannot be used with/],
      ["cart.js --extract 5-4 --name f", /the first line and the last/],
      ["cart.js --extract 4-5", /needs --name/],
      ["cart.js --move total", /needs --to/],
      ["cart.js --move total --to ../out.js", /is outside/],
      ["cart.js --line 4", /goes with --rename or --inline/],
      ["cart.js main.js --inline n", /works on one file/],
    ];
    for (const [words, reason] of wrong)
      assert.match(refactor(project, "ERROR", ...words.split(" ")).reason, reason);
  });
});

describe("a model", () => {
  const rename = (name, to, line = null) => ({ kind: "rename", file: "cart.js", name, to, line });
  const naming = (quote, ...operations) => observed("cart.js", quote, { files: [], operations });

  it("names operations by the lines that it saw, and each step's are made all or none", () => {
    const project = cart();
    const extract = { kind: "extract", file: "./cart.js", start: 4, end: 5, name: "sumOf" };
    const model = playing({
      analysts: {
        complexity: [naming("let n = 0", rename("n", "sum", 4), extract)],
        naming: [naming("const factor", rename("n", "net", 10), rename("factor", "rate"))],
      },
    });
    const { card, report } = refactor(project, WARNS, "cart.js", ...NOW, ...model.flags);
    assert.deepEqual(
      report.steps.map(({ evidence }) => evidence),
      ["proven", "proven"],
    );
    assert.deepEqual(
      card.steps.map(({ by }) => by),
      ["builtin", "model"],
    );
    assert.match(card.left_alone[0].text, /but Tidyline cannot rename `factor` to `rate`/);
    assert.match(project.read("cart.js"), /^function subtotal.*sum = sumOf\(prices\).*return n \* factor/s);
    assert.deepEqual(model.calls("implementer"), []);
    assert.match(report.dispatch, /the cmd reviewer/);
  });

  it("implements with edits and operations together, and hears why one was refused", () => {
    const project = cart();
    const swap = edits(["cart.js", "function unused() {}\n\n", ""]);
    const model = playing({
      analysts: { naming: [observed("cart.js", "const factor", {})], reuse: [] },
      implementer: [
        { ...swap, operations: [rename("factor", "rate")] },
        { ...swap, operations: [rename("n", "net", 10)] },
      ],
    });
    const { report } = refactor(project, WARNS, "cart.js", "--no-builtin", ...NOW, ...model.flags);
    assert.equal(report.fix_cycles, 1);
    assert.match(model.calls("implementer")[1].prompt, /S1 was refused: cannot rename `factor`/);
    assert.match(project.read("cart.js"), /^function subtotal.*return net \* factor/s);
  });

  it("can ask the user, as an analyst or as the implementer", () => {
    const project = cart();
    const asking = { status: WAITS, question: "Which total?" };
    const analyst = playing({ analysts: { naming: asking, reuse: [] } });
    const early = refactor(project, WAITS, "cart.js", ...NOW, ...analyst.flags);
    assert.deepEqual([early.reason, early.plan_hash], ["Which total?", null]);
    const implementer = playing({
      analysts: { naming: [observed("cart.js", "const factor", {})] },
      implementer: [asking],
    });
    const late = refactor(project, WAITS, "cart.js", ...NOW, ...implementer.flags);
    assert.deepEqual([late.reason, late.written], ["Which total?", []]);
  });

  it("gets a card whose sizes count every step, and no built-in step outside the goal", () => {
    const project = cart();
    const shrinking = (quote, by) =>
      observed("cart.js", quote, { files: [file("cart.js", "change", 13 - by)], net_lines: -by });
    const model = playing({
      analysts: { naming: [shrinking("let n = 0", 2), shrinking("const factor", 1)] },
    });
    const sizes = (...flags) => {
      const { card } = refactor(project, WAITS, "cart.js", "--no-test", ...model.flags, ...flags);
      return [card.steps.length, card.files[0].lines, card.expected.net_lines];
    };
    assert.deepEqual(sizes(), [3, 8, -5]);
    assert.deepEqual(sizes("--goal", "use better names"), [2, 10, -3]);
  });
});

describe("tests that fail before any edit", () => {
  const BROKEN = { "test/invoice.test.js": SHOP["test/invoice.test.js"].replace("1.01", "7") };
  const analysts = { complexity: [observed("invoice.js", "prices.reduce", {})] };

  it("stop the run before the first dispatch, if the user named them", () => {
    const model = playing({ analysts });
    const { reason } = refactor(shop(BROKEN), "BLOCKED", "invoice.js", ...TESTS, ...model.flags);
    assert.match(reason, /^Before any edit, .* the tests fail/);
    assert.deepEqual(model.calls(), []);
  });

  it("otherwise run only once approved, and stop it before the implementer", () => {
    const trace = `${newFolder()}/ran`;
    const project = shop({
      "test/invoice.test.js": `import fs from "node:fs";\nfs.writeFileSync(${JSON.stringify(trace)}, "");\nprocess.exit(1);\n`,
    });
    const model = playing({ analysts });
    const flags = ["--no-sandbox", ...model.flags];
    const { plan_hash } = refactor(project, WAITS, "invoice.js", ...flags);
    assert.equal(existsSync(trace), false);
    assert.match(refactor(project, "BLOCKED", "--approve", plan_hash, ...flags).reason, /^Before any edit/);
    assert.deepEqual([existsSync(trace), model.calls("implementer")], [true, []]);
  });
});

describe("the card of an operation in a Python library", () => {
  const library = () =>
    repository({
      "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[build-system]\nrequires = ["hatchling"]\n',
      "shop/__init__.py": "from .text import size\n",
      "shop/text.py":
        "LIMIT = 3\n\n\ndef pad(s):\n    return s.ljust(LIMIT)\n\n\ndef size(s):\n    return len(s)\n",
    });

  it("asks for no change of public API when the old name stays", () => {
    const { card } = refactor(library(), WAITS, "shop/text.py", "--rename", "size=width");
    assert.match(card.steps[0].diff, /^\+size = width$/m);
    assert.deepEqual(card.decisions, []);
  });

  it("names what a move takes along", () => {
    const { card } = refactor(library(), WAITS, "shop/text.py", "--move", "pad", "--to", "shop/padding.py");
    assert.equal(card.steps[0].action, "Move `pad` to shop/padding.py, and take along `LIMIT`");
  });

  it("suggests the name that was meant", () => {
    for (const flags of [
      ["--rename", "sise=width"],
      ["--inline", "sise"],
      ["--move", "sise", "--to", "shop/b.py"],
    ])
      assert.match(
        library().run(["refactor", "shop/text.py", ...flags]).stdout,
        /Did\s+you\s+mean\s+`size`\?/,
      );
  });
});
