import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { repository } from "../support/project.ts";
import { answering, cleanup } from "../support/reviewer.ts";

const old = (index) =>
  `export function old${index}(side) {\n  const d = side * 2;\n  return d + ${index};\n}\n\n`;
const OLD = Array.from({ length: 12 }, (_, index) => old(index)).join("");
const AREA = "export function area(side) {\n  const d = side * 2;\n  return d * d;\n}\n";
const grown = (text = AREA) => repository({ "a.js": OLD }).write({ "a.js": OLD + text });

function run(project, answers = [], ...flags) {
  const reviewer = answering(...answers);
  const { stdout, stderr } = project.ok("clean", ...reviewer.flags, ...flags);
  return { stdout, stderr, prompts: reviewer.calls().map(({ prompt }) => prompt) };
}

const sectionOf = (prompt, title) =>
  new RegExp(`#### ${title}.*\\n\\n\`\`\`\\n([^\`]*)`).exec(prompt)?.[1] ?? "";

describe("a large file", () => {
  it("goes as its changed function with an outline, whatever its line ends", () => {
    const [plain, saved] = [(text) => text, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`].map(
      (save) => {
        const project = repository({ "a.js": save(OLD) }).write({
          "a.js": save(OLD.replace("d + 6", "d - 6")),
        });
        return run(project).prompts[0];
      },
    );
    assert.match(plain, /^1: export function old0\(side\) \{\n6: /m);
    assert.match(
      plain,
      /^31\| export function old6.*\n32\| .*\n- {3}return d \+ 6;\n33\+ {3}return d - 6;\n34\| \}/m,
    );
    assert.doesNotMatch(plain, /d \+ 2/);
    assert.equal(saved, plain);
  });

  it("takes no line of a string for the start of a block", () => {
    const fields = Array.from({ length: 40 }, (_, index) => `    size${index} = ${index}\n`).join("");
    const text = `class Tool:\n    help = """\nUsage\n"""\n${fields}`;
    const project = repository({ "a.py": text }).write({ "a.py": text.replace("= 30", "= -30") });
    const [prompt] = run(project).prompts;
    assert.match(prompt, /^1: class Tool:\n(?!\d+:).*size30 = -30/ms);
  });

  it("goes as the one test case that changed", () => {
    const cases = Array.from(
      { length: 12 },
      (_, index) => `  it("${index}", () => {\n    check(${index});\n  });\n`,
    );
    const text = `describe("all", () => {\n${cases.join("")}});\n`;
    const project = repository({ "a.test.js": text }).write({
      "a.test.js": text.replace("check(6)", "check(-6)"),
    });
    const [prompt] = run(project).prompts;
    assert.match(prompt, /^1: describe\("all".*^21\+ {5}check\(-6\)/ms);
    assert.doesNotMatch(prompt, /check\(2\)/);
  });

  for (const end of ["\n", "\r\n"]) {
    it(`gets an edit at the place that was shown, with ${JSON.stringify(end)} and after another edit`, () => {
      const added = `export const first = () => { return 1; };\n${AREA}`;
      const save = (text) => text.replaceAll("\n", end);
      const padded = `${OLD}${"export {};\n".repeat(4)}`;
      const project = repository({ "a.js": save(padded) }).write({ "a.js": save(padded + added) });
      const edits = [
        ["a.js", "{ return 1; }", "1"],
        ["a.js", "(side) {\n  const d = side * 2;\n", "(side) {\n  const d = (side * 2);\n"],
      ];
      run(project, [cleanup(edits)]);
      const expected = added.replace("{ return 1; }", "1").replace("side * 2", "(side * 2)");
      assert.equal(project.read("a.js"), save(padded + expected));
    });
  }
});

describe("related code", () => {
  const slug = (name) =>
    `function ${name}(text) {\n  return text.trim().toLowerCase().split(" ").join("-");\n}\n`;
  const FILES = {
    "types.ts": "export interface Order {\n  total: number;\n}\nexport interface Unused {}\n",
    "tax.ts": "export function taxOn(total: number): number {\n  return total * 0.2;\n}\n",
    "index.ts": 'export * from "./types";\nexport { taxOn } from "./tax";\n',
    "text.ts": `export ${slug("slugify")}`,
    "shop.ts": 'import { price } from "./price";\nexport const shown = price({ total: 1 });\n',
    "price.ts": "export const price = () => 0;\n",
  };
  const PRICE = `import { type Order, taxOn } from "./index";\nexport const price = (order: Order) => taxOn(order.total);\nexport ${slug("toSlug")}`;

  it("has declarations, callers and lookalikes, the same in every run", () => {
    const project = repository(FILES).write({ "price.ts": PRICE });
    const [[prompt], [again]] = [[], ["--no-cache"]].map(
      (flags) => run(project, [], "--dry-run", "--no-builtin", ...flags).prompts,
    );
    assert.equal(
      sectionOf(prompt, "Declarations"),
      "tax.ts\n1| export function taxOn(total: number): number {\n\ntypes.ts\n1| export interface Order {\n2|   total: number;\n3| }\n",
    );
    assert.equal(
      sectionOf(prompt, "Some of its callers"),
      "shop.ts\n2| export const shown = price({ total: 1 });\n",
    );
    assert.match(sectionOf(prompt, "Existing code"), /^text\.ts\n1\| export function slugify/);
    assert.equal(again, prompt);
  });

  it("follows Python's modules and methods", () => {
    const project = repository({
      "shop/__init__.py": "",
      "shop/store.py":
        "class Store:\n    def save(self, item):\n        pass\n\n    def drop(self):\n        pass\n",
      "shop/tax.py": "def rate(country):\n    return 2\n",
    }).write({
      "shop/sell.py":
        "from . import tax\nfrom .store import Store\n\n\ndef sell(item):\n    Store().save(tax.rate(item))\n",
    });
    assert.equal(
      sectionOf(run(project).prompts[0], "Declarations"),
      "shop/store.py\n1| class Store:\n2|     def save(self, item):\n\nshop/tax.py\n1| def rate(country):\n",
    );
  });

  it("never comes from a file that would be kept back", () => {
    const using = (name) => `import { use } from "./a.js";\nexport const ${name} = use("hidden");\n`;
    const project = repository({
      ".gitignore": "ignored.js\n",
      "tidyline.json": '{"ignore": ["left.js"]}',
      "left.js": using("left"),
      "keyed.js": `${using("keyed")}const id = "AKIA${"A".repeat(16)}";\n`,
      "made.js": `// @generated\n${using("made")}`,
      "open.js": "export const open = 1;\n",
    });
    const names = {
      ignored: "ignored",
      left: "left",
      keyed: "keyed",
      made: "made",
      local: "config.dev",
      open: "open",
    };
    const imports = Object.entries(names).map(([name, file]) => `import { ${name} } from "./${file}.js";\n`);
    project.write({
      "ignored.js": using("ignored"),
      "config.dev.js": using("local"),
      "a.js": `${imports.join("")}export const use = () => [${Object.keys(names)}];\n`,
    });
    const [prompt] = run(project).prompts;
    assert.match(prompt, /1\| export const open = 1;/);
    assert.doesNotMatch(prompt, /hidden/);
  });
});

it("sends identical conventions once, and of long ones the rules about code", () => {
  const steps = `## Releasing\n\n${"Run the script and wait.\n".repeat(400)}`;
  const text = `${steps}\n## Code style\n\n- Name booleans as questions.\n`;
  const project = repository({ "CLAUDE.md": text, "AGENTS.md": text.replaceAll("\n", "\r\n") }).write({
    "a.js": AREA,
  });
  const [prompt] = run(project).prompts;
  assert.equal(prompt.match(/Name booleans/g).length, 1);
  assert.match(prompt, /### CLAUDE\.md, AGENTS\.md \(the parts about code\)/);
  assert.doesNotMatch(prompt, /Run the script/);
});

it("sends nothing of long conventions with no rule about code, unless it cannot read their language", () => {
  const long = (title, line) => `## ${title}\n\n${`${line}\n`.repeat(400)}`;
  const project = repository({
    "CLAUDE.md": long("Status", "Run the script and wait."),
    "AGENTS.md": long("Regeln", "Namen sind immer deutsch."),
  }).write({ "a.js": AREA });
  const [prompt] = run(project).prompts;
  assert.match(prompt, /Namen sind/);
  assert.doesNotMatch(prompt, /Run the script/);
});

it("shows the heading above a change to Markdown, and takes no comment in a block for one", () => {
  const text = `# Setup\n\n\`\`\`sh\n# Start it\n\`\`\`\n${"Words.\n".repeat(40)}`;
  const [prompt] = run(repository({ "a.md": text }).write({ "a.md": `${text}More.\n` })).prompts;
  assert.match(prompt, /^1: # Setup$/m);
});

it("cuts a long new document to its start and its headings, unless there are instructions", () => {
  const text = `# Plan\n${"Words.\n".repeat(100)}## Steps\nThe end.\n`;
  const project = repository({ "a.js": AREA }).write({ "plan.md": text });
  const [prompt] = run(project).prompts;
  assert.match(prompt, /^40\| Words\.\n…\n102: ## Steps\n```/m);
  assert.match(run(project, [], "--instructions", "Shorten the plan").prompts[0], /^The end\.$/m);
});

it("spends no dispatch on a changelog line and a version, but sends them along with code", () => {
  const project = repository({ "CHANGELOG.md": "# Log\n", "package.json": '{"version": "1.0.0"}\n' });
  project.write({ "CHANGELOG.md": "# Log\n- Fix it\n", "package.json": '{"version": "1.0.1"}\n' });
  const { prompts, stderr } = run(project);
  assert.deepEqual(prompts, []);
  assert.match(stderr, /did not ask the model about CHANGELOG\.md and package\.json/);
  assert.equal(run(project, [], "--instructions", "Check the log").prompts.length, 1);
  assert.match(run(project.write({ "a.js": AREA })).prompts.join(), /### a\.js.*### CHANGELOG\.md/s);
});

describe("the next round", () => {
  const RENAME = ["a.js", "d = side * 2;\n  return d * d", "width = side * 2;\n  return width * width"];

  it("follows one in which every edit was skipped, and hears why", () => {
    const project = grown();
    const { prompts } = run(project, [cleanup([["a.js", "nowhere", ""]]), cleanup([RENAME])]);
    assert.match(
      prompts[1],
      /Round 1, a\.js: why\n {2}-nowhere\n {2}Not made: the text to replace is not in a\.js/,
    );
    assert.match(project.read("a.js"), /width \* width/);
  });

  it("hears of the input on which an edit differed", () => {
    const { prompts } = run(grown(), [cleanup([["a.js", "d * d", "d + d"], RENAME])]);
    assert.match(prompts[1], /\+d \+ d\n {2}Not made: `area` would behave differently\n {2}input: side = /);
  });
});

describe("a group", () => {
  const inGroup = (edits) => ({
    ...cleanup(),
    mechanical_edits: cleanup(edits).mechanical_edits.map((edit) => ({ ...edit, group: "one" })),
  });
  const DECLARATION = ["a.js", "area(side) {\n  const d", "area(side) {\n  const width"];

  it("is made when no part would pass alone", () => {
    const project = grown();
    const { stdout } = run(project, [inGroup([DECLARATION, ["a.js", "d * d", "width * width"]])]);
    assert.equal(project.read("a.js"), OLD + AREA.replace(/\bd\b/g, "width"));
    assert.match(stdout, /Made 1 edit/);
  });

  it("is not made at all when one part fails", () => {
    const project = grown();
    const harmless = ["a.js", "d * d", "(d * d)"];
    run(project, [
      inGroup([harmless, ["a.js", "area(side) {\n  const d = side * 2", "area(side) {\n  const d = side"]]),
    ]);
    assert.equal(project.read("a.js"), OLD + AREA);
  });
});
