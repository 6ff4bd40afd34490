import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { describe, it } from "node:test";
import { repository } from "../support/project.ts";
import { refactor } from "../support/refactor.ts";
import { PYTHON_BINARY } from "../support/trial.ts";

const WAITS = "NEEDS_CLARIFICATION";
const WARNS = "PASS_WITH_WARNINGS";
const PACKAGE = { "package.json": '{ "type": "module", "private": true }\n' };

const lines = (amount, lineAt) => Array.from({ length: amount }, (_, at) => `${lineAt(at)}\n`).join("");
const actionsOf = ({ steps }) => steps.map(({ action }) => action);

/** Approves the card, and checks that the program prints the same and that the files are as long as it said. */
function approve(project, { card, plan_hash }, ...command) {
  const before = project.exec(command[0], command.slice(1)).stdout;
  const { report } = refactor(project, WARNS, "--approve", plan_hash);
  assert.notEqual(before, "");
  assert.equal(project.exec(command[0], command.slice(1)).stdout, before);
  assert.deepEqual(
    Object.fromEntries(report.changes.map(({ path, lines_after }) => [path, lines_after])),
    Object.fromEntries(card.files.map(({ path, lines }) => [path, lines])),
  );
  assert.equal(report.net_lines, card.expected.net_lines);
  return report;
}

describe("an oversized module", () => {
  const declare = (name, first) =>
    `function ${name}(text) {\n  const parts = [${first}];\n${lines(8, (at) => `  parts.push(text.slice(${at}).${name.length % 2 ? "trim" : "toUpperCase"}() + "${name}"${" + text".repeat(at % name.length)});`)}  return parts.join();\n}\n\n`;
  const MAIN = `let calls = 0;

${declare("splitDate", "")}${declare("formatDate", "splitDate(text)")}export function report(text) {
${lines(24, (at) => `  calls += text.length * ${at};`)}  return formatDate(text) + calls;
}

console.log(report("2020-01-02"));
`;
  const project = () => repository({ ...PACKAGE, "main.js": MAIN });
  const FLAGS = ["main.js", "--goal", "split it", "--no-test"];

  it("loses a cluster to a file that is named after it", () => {
    const own = project();
    const planned = refactor(own, WAITS, ...FLAGS, "--max-lines", "40");
    assert.deepEqual(actionsOf(planned.card), ["Move them to main-date.js"]);
    assert.equal(approve(own, planned, process.execPath, "main.js").steps[0].evidence, "proven");
    assert.match(own.read("main-date.js"), /^function splitDate.*\nexport function formatDate/s);
  });

  it("is not split by --auto-approve if the new file would need a waiver", () => {
    const own = project();
    assert.equal(refactor(own, WAITS, ...FLAGS, "--max-lines", "20").card.decisions[0].kind, "size-waiver");
    const { card } = refactor(own, WAITS, ...FLAGS, "--max-lines", "20", "--auto-approve");
    assert.deepEqual(card.steps, []);
    assert.match(card.left_alone[0].text, /would need a size waiver/);
  });
});

describe("a Python module at the end of a long chain of imports", () => {
  it("is split without reading that chain once for each path through it", () => {
    const layer = (at) => [
      `layer${at}.py`,
      `${at < 14 ? `from layer${at + 1} import ${["a", "b", "c", "d"].map((name) => name + (at + 1)).join(", ")}\n` : ""}${lines(4, (n) => `${"abcd"[n]}${at} = ${n}`)}`,
    ];
    const method = (at) => `    def step${at}(self) -> int:\n        return self.size + ${at}\n`;
    const project = repository({
      ...Object.fromEntries(Array.from({ length: 15 }, (_, at) => layer(at))),
      "shop.py": `from layer0 import a0, b0


class JobQueue:
    def __init__(self) -> None:
        self.size: int = 1

${lines(8, method)}
def report(queue: JobQueue) -> None:
${lines(30, (at) => `    print(queue.size, a0, b0, ${at})`)}`,
      "main.py": "from shop import JobQueue, report\n\nreport(JobQueue())\n",
    });
    const planned = refactor(
      project,
      WAITS,
      "shop.py",
      "--goal",
      "split it",
      "--max-lines",
      "50",
      "--no-test",
    );
    assert.deepEqual(actionsOf(planned.card), ["Move it to job_queue.py"]);
    approve(project, planned, PYTHON_BINARY, "main.py");
  });
});

describe("a long function", () => {
  it("loses its headed passages to functions that are named after the headings", () => {
    const project = repository({
      ...PACKAGE,
      "main.js": `export function checkout(order) {
  // Add up the prices
  let sum = 0;
${lines(20, (at) => `  sum += order.price * ${at};`)}
  // Print the receipt
${lines(20, (at) => `  console.log("line ${at}", sum);`)}
  // This is needed because the till is slow
${lines(8, (at) => `  console.log("wait ${at}");`)}}

checkout({ price: 2 });
`,
    });
    const planned = refactor(project, WAITS, "main.js", "--goal", "shorten it", "--no-test");
    assert.deepEqual(planned.card.steps[0].calls, ["printReceipt(sum);", "const sum = sumPrices(order);"]);
    assert.deepEqual(planned.card.expected.longest_function, { before: 56, after: 24 });
    approve(project, planned, process.execPath, "main.js");
  });

  it("keeps the handlers that it registers, and loses their bodies", () => {
    const handler = (name) =>
      `        @self.routes.append\n        def ${name}(text):\n${lines(24, (at) => `            print(self.name, text, "${name}", ${at})`)}\n`;
    const project = repository({
      "main.py": `class Server:
    def __init__(self):
        self.name = "shop"
        self.routes = []

    def register(self):
${handler("list_items")}${handler("read_item")}
server = Server()
server.register()
for route in server.routes:
    route("a")
`,
    });
    const planned = refactor(project, WAITS, "main.py", "--goal", "shorten it", "--no-test");
    assert.deepEqual(planned.card.steps[0].calls, ["self._read_item(text)", "self._list_items(text)"]);
    approve(project, planned, PYTHON_BINARY, "main.py");
  });
});

describe("the card", () => {
  const table = (name, key) =>
    `  const ${name} = {\n${lines(30, (at) => `    ${key}${at}: size * ${at},`)}  };\n`;

  it("goes on to other functions until none has more than two thirds of the longest", () => {
    const names = ["alpha", "beta", "gamma", "delta", "omega"];
    const declare = (name) =>
      `export function ${name}(size) {\n${table(`${name}Sizes`, name)}${lines(24, (at) => `  console.log("${name}", ${name}Sizes.${name}${at});`)}}\n${name}(2);\n`;
    const project = repository({ ...PACKAGE, "main.js": names.map(declare).join("\n") });
    const planned = refactor(project, WAITS, "main.js", "--goal", "shorten it", "--no-test");
    assert.deepEqual(planned.card.expected.longest_function, { before: 58, after: 34 });
    approve(project, planned, process.execPath, "main.js");
  });

  it("cites the user's own line for what it leaves alone, although a step has shifted it", () => {
    const text = `function unused() {
${lines(9, (at) => `  console.log(${at});`)}}

export async function send(order) {
  // Post the items
${lines(30, (at) => `  await order.post(${at});`)}
  // Print the receipt
${lines(30, (at) => `  await order.print(${at});`)}}
`;
    const project = repository({ ...PACKAGE, "main.js": text });
    const { card } = refactor(project, WAITS, "main.js", "--no-test");
    assert.deepEqual(actionsOf(card), ["Delete `unused`"]);
    assert.match(card.left_alone[0].text, /"print receipt" cannot be extracted: line 47 has an `await`/);
  });

  it("gives the sizes that the formatter leaves", () => {
    const name = "theVeryLongNameOfTheFirstVariableThatThisFunctionWorksOut";
    const project = repository({
      ...PACKAGE,
      ".prettierrc": "{}\n",
      "main.js":
        "function area(width) {\n  const size = width * 2;\n  console.log(size, size + 1, size + 2);\n}\n\narea(2);\n",
    });
    const planned = refactor(project, WAITS, "main.js", "--rename", `size=${name}`, "--no-test");
    assert.deepEqual([planned.card.steps[0].net_lines, planned.card.expected.net_lines], [0, 4]);
    approve(project, planned, process.execPath, "main.js");
  });

  it("leaves out the one extraction that the type checker would hold", () => {
    const project = repository({
      ...PACKAGE,
      "tsconfig.json": '{ "compilerOptions": { "strict": true } }',
      "main.ts": `export function report(size: number, order: { note?: string }): unknown[] {
${table("widths", "w")}  if (!order.note) return [];
  const labels = {
${lines(30, (at) => `    l${at}: [order.note.length, ${at}],`)}  };
  return [widths, labels];
}
`,
    });
    const planned = refactor(project, WAITS, "main.ts", "--goal", "shorten it", "--no-test");
    assert.deepEqual(planned.card.steps[0].calls, ["const widths = buildWidths(size);"]);
    assert.match(planned.card.left_alone[0].text, /left out, as the edit adds a type error/);
    refactor(project, WARNS, "--approve", planned.plan_hash);
  });
});

describe("a sparse checkout", () => {
  it("is named as the cause of a refusal", () => {
    const project = repository({
      "src/shop.js": "export class A {\n  up() {\n    this.n += 1;\n  }\n}\n",
      "src/shop.py": "def _one():\n    return 1\n\n\ndef two():\n    return _one() + 1\n",
      "other/away.js": "export {};\n",
    });
    project.git("sparse-checkout", "set", "src");
    for (const flags of ["src/shop.js --extract 3-3 --name bump", "src/shop.py --inline _one"])
      assert.match(refactor(project, "BLOCKED", ...flags.split(" ")).reason, /the checkout is sparse/);
  });
});

describe("near-identical functions", () => {
  it("get one body, named by the words that they share", () => {
    const render = (which) => `export function render${which}Scores(scores) {
  const rows = [];
  for (const { name, points } of scores) {
    if (points === undefined) continue;
    const cell = name.trim().padEnd(12, ".");
    rows.push(cell + points.toFixed(1));
  }
  rows.sort();
  rows.unshift("${which} players");
  rows.push("-".repeat(20));
  return rows.join("\\n");
}
`;
    const project = repository({
      ...PACKAGE,
      "main.js": `${render("Top")}\n${render("Bottom")}
const scores = [{ name: "a", points: 1 }];
console.log(renderTopScores(scores), renderBottomScores(scores));
`,
    });
    const planned = refactor(project, WAITS, "main.js", "--no-test");
    assert.deepEqual(actionsOf(planned.card), [
      "Make `renderTopScores` and `renderBottomScores` share one body, `renderScores`",
    ]);
    approve(project, planned, process.execPath, "main.js");
  });
});

describe("code that is likely dead", () => {
  const MONEY = `import { toRow } from "./csv.js";

const HEADER = "cents";

export function toCents(amount) {
  const cents = Math.round(amount * 100);
  return cents;
}

export function toCsv(amounts) {
  return [HEADER, ...amounts.map(toRow)].join("\\n");
}
`;
  const project = () =>
    repository({
      ...PACKAGE,
      "main.js": 'import { toCents } from "./money.js";\n\nconsole.log(toCents(1.5));\n',
      "money.js": MONEY,
      "csv.js": "export const toRow = (amount) => amount.toFixed(2);\n",
    });

  it("is a decision on the card, and goes with all that it orphans", () => {
    const own = project();
    const before = own.snapshot();
    const planned = refactor(own, WAITS, "money.js", "--no-test");
    assert.match(planned.card.steps[0].action, /^Delete `toCsv`, with what that orphans: .*csv\.js/);
    assert.match(
      String(planned.card.decisions.map(({ text }) => text)),
      /^Delete the code of S1\.[^,]*, but[^,]*$/,
    );
    const { steps } = approve(own, planned, process.execPath, "main.js");
    assert.deepEqual(
      steps.map(({ evidence }) => evidence),
      ["unproven", "proven"],
    );
    assert.match(own.read("money.js"), /^export function toCents[^}]*}\n$/);
    assert.equal(existsSync(own.path("csv.js")), false);
    own.ok("undo");
    assert.deepEqual(own.snapshot(), before);
  });

  it("stays if its step is dropped, forbidden or outside the goal, and under --auto-approve", () => {
    const own = project();
    const { plan_hash } = refactor(own, WAITS, "money.js", "--no-test");
    const cards = [
      refactor(own, WAITS, "--adjust", plan_hash, "--drop", "S1"),
      refactor(own, WAITS, "money.js", "--no-test", "--scope-limits", "do not touch csv.js"),
      refactor(own, WAITS, "money.js", "--no-test", "--goal", "flatten it"),
      refactor(own, WARNS, "money.js", "--no-test", "--auto-approve"),
    ];
    for (const { card } of cards)
      assert.deepEqual(actionsOf(card), ["Simplify the control flow of `toCents`"]);
    assert.match(cards[3].card.left_alone[0].text, /`toCsv`/);
  });

  it("stays if another file comes to use it after the card was made", () => {
    const own = project();
    const { plan_hash } = refactor(own, WAITS, "money.js", "--no-test");
    own.write({
      "main.js": 'import { toCents, toCsv } from "./money.js";\n\nconsole.log(toCsv([toCents(1)]));\n',
    });
    assert.match(refactor(own, "BLOCKED", "--approve", plan_hash).reason, /^S1 can no longer be made/);
    assert.equal(own.read("money.js"), MONEY);
  });

  it("may be the whole target", () => {
    const own = project();
    own.write({ "legacy.js": "export function old(a) {\n  const b = a + 1;\n  return b;\n}\n" });
    const planned = refactor(own, WAITS, "legacy.js", "--no-test");
    assert.deepEqual(actionsOf(planned.card), ["Delete legacy.js"]);
    approve(own, planned, process.execPath, "main.js");
  });
});
