import assert from "node:assert/strict";
import { it } from "node:test";
import { assertFails } from "../../support/project.ts";
import { scripted } from "../../support/reviewer.ts";
import { branch, change, dataIn, readJson, shop, stack } from "../../support/stack.ts";

const pathsOf = (slices) =>
  slices.map(({ lane, globs, removals }) => [lane, ...globs, ...removals].join(" "));
const long = (name) =>
  Array.from({ length: 45 }, (_, index) => `export const ${name}${index} = ${index};\n`).join("");

it("puts dependencies first, tests and data with their code, and the mechanical apart", () => {
  const logging = (call) =>
    Object.fromEntries(["a", "b", "c"].map((name) => [`src/${name}.js`, `${call}("${name}");\n`]));
  const project = branch(
    {
      ...logging("log"),
      "src/util.js": "export const one = 1;\n",
      "src/user.js": 'import { one } from "./util.js";\nprint(one);\n',
      "src/spaced.js": "print( 1 )\n",
      "src/main.js": 'import "./legacy.js";\n',
      "src/legacy.js": "print(0);\n",
      "src/orphan.js": "print(2);\n",
    },
    {
      "src/main.js": `import "./view/page.js";\n${long("main")}`,
      "src/legacy.js": null,
      "src/orphan.js": null,
    },
    "Start from the page",
  );
  change(
    project,
    {
      "src/view/page.js": `import "../store/rows.js";\nrender("layout");\n${long("page")}`,
      "templates/layout.html": "<p>\n",
    },
    "Draw the page\n\nIt was\nblank.\n\nSigned-off-by: test",
  );
  change(
    project,
    { "src/store/rows.js": long("row"), "test/rows.test.js": 'import "../src/store/rows.js";\n' },
    "Store the rows",
  );
  change(project, {
    ...logging("logger.info"),
    "src/util.js": null,
    "src/shared/util.js": "export const one = 1;\n",
    "src/user.js": 'import { one } from "./shared/util.js";\nprint(one);\n',
    "src/spaced.js": "print(1);\n",
    "test/command.test.js": 'import "node:child_process";\nimport "../src/store/rows.js";\n',
    "docs/page.md": "# The page\n",
  });
  const { slices, notes } = stack(project, "cut", "main");
  assert.deepEqual(pathsOf(slices), [
    "refactor src/spaced.js",
    "refactor src/shared/util.js src/user.js src/util.js",
    "behavior src/store/rows.js test/rows.test.js",
    "behavior src/view/page.js templates/layout.html",
    "behavior src/main.js",
    "refactor src/a.js src/b.js src/c.js test/command.test.js",
    "docs docs/page.md",
    "cleanup src/orphan.js",
    "cleanup src/legacy.js",
  ]);
  assert.deepEqual([slices[3].title, slices[3].rationale], ["Draw the page", "It was blank."]);
  assert.match(slices[5].title, /^Replace log with logger.info/);
  assert.match(notes.join(), /^delete-orphan .* could land first\.$/);
  assert.deepEqual(readJson(project.path("slices.json")), slices);

  project.write({ "slices.json": "[]" });
  assertFails(project.run(["stack", "cut", "main"]), 1, /may hold your edits/);
});

it("orders Python by its imports", () => {
  const values = (name) => long(name).replace(/export const |;/g, "");
  const project = branch(
    { "app/__init__.py": "" },
    { "app/api.py": `from . import store\n${values("api")}` },
    "Serve rows",
  );
  change(
    project,
    { "app/store.py": values("row"), "tests/test_store.py": "from app.store import row1\n" },
    "Store rows",
  );
  assert.deepEqual(pathsOf(stack(project, "cut", "main").slices), [
    "behavior app/store.py tests/test_store.py",
    "behavior app/api.py",
  ]);
});

it("has a model word the claims, without secrets and with no say in the files", () => {
  const project = change(shop(), { ".env": "KEY=hunter2\n" });
  const reviewer = scripted(() => ({ title: "Worded", claim: "It holds.", lane: "nonsense", globs: ["*"] }));
  const plain = stack(project, "cut", "main").slices;
  const worded = stack(project, "cut", "main", "--force", ...reviewer.flags).slices;
  assert.deepEqual(pathsOf(worded), pathsOf(plain));
  assert.ok(worded.every(({ title, claim }) => title === "Worded" && claim === "It holds."));
  const prompts = reviewer
    .calls("stack-claim")
    .map(({ prompt }) => prompt)
    .join();
  assert.match(prompts, /\+export const discountOf/);
  assert.doesNotMatch(prompts, /hunter2/);
});

it("runs from a branch to a page, beside another stack, and keeps edits to the cut", () => {
  const project = shop();
  const first = stack(project, "run", "main", "--test", "node --test {}");
  assert.equal(first.check.line, "self-review: 6/6 checked, 0 found");
  assert.equal(project.git("status", "--porcelain"), "");
  assert.deepEqual(first.slices.flatMap(({ test }) => test.files).sort(), [
    "test/cart.test.js",
    "test/coupon.test.js",
  ]);
  assert.ok(first.slices.every(({ branch }) => branch.startsWith("review/coupons/")));

  const slices = readJson(first.slices_file);
  slices[0].title = "Mine";
  project.write({ [first.slices_file.slice(project.root.length)]: JSON.stringify(slices) });
  project.git("switch", "--quiet", "--create", "later");
  change(project, { "docs/more.md": "More.\n" });
  assert.equal(stack(project, "run", "coupons").prefix, "review/later");
  project.git("switch", "--quiet", "coupons");
  project.git("merge", "--quiet", "later");
  const second = stack(project, "run", "main", "--out", "page.html");
  const { page } = dataIn(project.read("page.html"));
  assert.deepEqual([second.version, page.slices[0].label], [2, "Mine"]);
  assert.deepEqual(
    page.since[0].files.map(({ path }) => path),
    ["docs/more.md"],
  );
  assert.match(project.git("branch", "--list", "review/later/*"), /review\/later\/1-/);
  assert.equal(project.ok("runs").stdout.includes("stack"), false);
});
