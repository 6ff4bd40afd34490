import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { assertFails, Project } from "../../support/project.ts";
import { branch, change, dataIn, readJson, shop, stack } from "../../support/stack.ts";

const slice = (slug, lists) => ({ slug, title: `Slice ${slug}`, ...lists });
const COUPON = slice("coupon", { globs: ["src/pricing/", "test/coupon*"] });
const CART = slice("cart", { globs: ["*"], changes: ["src/*", "test/*", "README.md"] });
const VOUCHER = slice("voucher", { removals: ["*"] });

function build(project, slices, ...flags) {
  project.write({ "slices.json": JSON.stringify(slices) });
  return project.run(["stack", "build", "main", "HEAD", "slices.json", ...flags]);
}

const branchesOf = (project) =>
  project.git("for-each-ref", "--format=%(refname:short)", "refs/heads/review").split("\n").filter(Boolean);

describe("build", () => {
  const project = shop();

  it("names every unclaimed path, undeclared change and empty slice, and makes nothing", () => {
    const result = build(project, [
      COUPON,
      { ...COUPON, slug: "again" },
      slice("cart", { globs: ["src/cart.js"] }),
    ]);
    assertFails(result, 1, /unclaimed: no slice takes README.md, src\/format.js and test\/cart.test.js/);
    assert.match(result.stderr, /unclaimed: no slice removes src\/voucher.js/);
    assert.match(result.stderr, /empty slice: again/);
    assert.match(result.stderr, /undeclared change: cart rewrites src\/cart.js/);
    assert.deepEqual(branchesOf(project), []);
    assert.ok(!existsSync(project.path("meta.json")));
  });

  it("says what is wrong with bad input", () => {
    assertFails(build(project, [{ ...COUPON, slug: "../x" }]), 2, /slices.json: .*slug/);
    assertFails(build(project, [COUPON, COUPON]), 2, /two slices have the slug coupon/);
    assertFails(build(project, [{ ...COUPON, glob: [] }]), 2, /glob/);
    assertFails(build(project, [CART, VOUCHER], "--prefix", "a..b"), 2, /does not allow a branch named/);
    assertFails(
      project.run(["stack", "build", "nope", "HEAD", "slices.json"]),
      2,
      /no commit or branch nope/,
    );
    assertFails(
      project.run(["stack", "build", "HEAD", "main", "slices.json"]),
      1,
      /nothing to cut\. Only committed work/,
    );
    assertFails(new Project().run(["stack", "status"]), 2, /needs git/);
  });

  it("reports a slice whose tests need a later one, on the page too", () => {
    const cart = { ...CART, globs: ["src/cart.js", "src/format.js", "test/cart*", "README.md"] };
    const result = build(project, [cart, COUPON, VOUCHER], "--test", "node --test {}");
    assertFails(result, 1, /1 failing slice: review\/1-cart/);
    assert.match(
      result.stdout,
      /✗ review\/1-cart .*\n(.*\n)*✓ review\/2-coupon .* 1 test passed\n– review\/3-voucher .*no tests ran/,
    );
    project.ok("stack", "page");
    assert.deepEqual(
      dataIn(project.read("review-stack.html")).page.slices.map(({ test }) => [test.status, test.files]),
      [
        ["failed", ["test/cart.test.js"]],
        ["passed", ["test/coupon.test.js"]],
        ["none", []],
      ],
    );
  });

  it("replaces its earlier cut, keeps prose, and leaves the index, HEAD and hooks alone", () => {
    const meta = readJson(project.path("meta.json"));
    meta.slices[1].claim = "A code has a rate.";
    project.write({ "meta.json": JSON.stringify(meta), "README.md": "staged\n" }).git("add", "README.md");
    project.write({ ".git/hooks/post-checkout": `#!/bin/sh\ntouch ${project.path("hooked")}\n` });
    project.exec("chmod", ["+x", ".git/hooks/post-checkout"]);
    const state = () => [
      project.git("ls-files", "--stage"),
      project.git("worktree", "list"),
      project.read("README.md"),
    ];
    const before = state();

    // With no {}, the whole command runs on every slice, and sees that slice's files.
    const { slices, deleted } = JSON.parse(
      build(project, [COUPON, CART, VOUCHER], "--json", "--test", "test -f src/voucher.js").stdout,
    );
    assert.deepEqual(
      slices.map(({ test }) => test.status),
      ["passed", "passed", "failed"],
    );
    assert.deepEqual(deleted, ["review/1-cart", "review/2-coupon"]);
    assert.deepEqual(branchesOf(project), ["review/1-coupon", "review/2-cart", "review/3-voucher"]);
    assert.equal(
      project.git("rev-parse", "review/3-voucher^{tree}"),
      project.git("rev-parse", "HEAD^{tree}"),
    );
    assert.equal(project.git("rev-parse", "review/3-voucher~3"), project.git("rev-parse", "main"));
    assert.deepEqual(state(), before);
    assert.ok(!existsSync(project.path("hooked")));
    assert.deepEqual(readJson(project.path("meta.json")).slices[0], {
      ...{
        slug: "coupon",
        label: "Slice coupon",
        base: project.git("rev-parse", "main"),
        head: "review/1-coupon",
      },
      ...{ lane: "", claim: "A code has a rate.", safety: "", rationale: "", effect: "" },
      ...{ alternatives: "", non_goals: "", technique: "" },
    });
    project.git("reset", "--quiet", "--hard");

    const env = { GIT_AUTHOR_NAME: "other", GIT_COMMITTER_DATE: "2001-01-01T00:00:00Z", TZ: "Asia/Tokyo" };
    const again = project.run(
      ["stack", "build", "main", "HEAD", "slices.json", "--json", "--prefix", "twin"],
      { env },
    );
    assert.deepEqual(
      JSON.parse(again.stdout).slices.map(({ commit }) => commit),
      slices.map(({ commit }) => commit),
    );
  });

  it("names a branch that is not its own, or has moved, and neither moves nor deletes it", () => {
    const main = project.git("rev-parse", "main");
    project.git("branch", "--force", "review/3-voucher", "main");
    project.git("branch", "review/1-all", "main");
    assertFails(build(project, [COUPON, CART, VOUCHER]), 1, /review\/3-voucher has moved since it was built/);
    const all = { ...CART, removals: ["*"] };
    assertFails(build(project, [{ ...all, slug: "all" }]), 1, /review\/1-all was not made by this stack/);
    assertFails(build(project, [all], "--prefix", "coupons"), 1, /the branch coupons keeps git from making/);
    const { code, stderr } = build(project, [all]);
    assert.equal(code, 0);
    assert.match(stderr, /review\/1-all was not made.*\n.*review\/3-voucher has moved/);
    assert.deepEqual(branchesOf(project), ["review/1-all", "review/1-cart", "review/3-voucher"]);
    assert.equal(project.git("rev-parse", "review/1-all", "review/3-voucher"), `${main}\n${main}`);
  });

  it("refuses a last tree that is unlike the tip's", () => {
    const odd = branch({ a: "1" }, { a: "2" });
    const mktree = (input) => odd.exec("git", ["mktree"], { input }).stdout.trim();
    const tree = mktree(`${odd.git("ls-tree", "HEAD")}\n040000 tree ${mktree("")}\tempty\n`);
    odd.git("update-ref", "HEAD", odd.git("commit-tree", tree, "-p", "HEAD", "-m", "Add an empty folder"));
    assertFails(
      build(odd, [slice("a", { globs: ["*"], changes: ["a"] })]),
      1,
      /last slice's tree is not the tip's/,
    );
    assert.deepEqual(branchesOf(odd), []);
  });
});

describe("page", () => {
  const project = shop();
  const pageWith = (edit) => {
    const meta = readJson(project.path("meta.json"));
    edit(meta.slices);
    project.write({ "edited.json": JSON.stringify(meta) });
    return project.run(["stack", "page", "--slices", "edited.json"]);
  };

  it("refuses before any build", () => {
    assertFails(project.run(["stack", "page"]), 1, /no stack has been built/);
    assert.equal(build(project, [COUPON, CART, VOUCHER]).code, 0);
  });

  it("refuses a head that the build did not make", () => {
    assertFails(
      pageWith((slices) => (slices[2].head = "coupons")),
      1,
      /voucher: its head coupons is not a commit that the last build made/,
    );
  });

  it("refuses a base that is not the previous head", () => {
    assertFails(
      pageWith((slices) => (slices[1].base = "main")),
      1,
      /cart: its base main is not the previous head/,
    );
  });

  it("refuses a base that is not under its head", () => {
    assertFails(
      pageWith((slices) => (slices[0].base = "coupons")),
      1,
      /coupon: its base coupons is not under its head/,
    );
  });

  it("refuses uncommitted edits to tracked files", () => {
    project.write({ "README.md": "edited\n" });
    assertFails(project.run(["stack", "page"]), 1, /uncommitted edits to README.md/);
    assert.ok(!existsSync(project.path("review-stack.html")));
    for (const flags of [[], ["--defer-all", "--why", "later"]])
      assertFails(project.run(["stack", "run", "main", ...flags]), 1, /Commit or stash them/);
    assert.deepEqual(stack(project, "status").deferred, []);
    project.git("restore", "README.md");
  });

  it("overwrites no file that is not a page", () => {
    const mine = "<!doctype html>\n<h1>Mine</h1>\n";
    project.write({ "index.html": mine });
    for (const args of [
      ["page", "--out", "index.html"],
      ["run", "main", "--out", "README.md"],
    ])
      assertFails(project.run(["stack", ...args]), 2, /is not a review page/);
    assert.deepEqual([project.read("index.html"), project.git("diff")], [mine, ""]);
  });

  it("makes a new version only for something new", () => {
    assert.deepEqual([stack(project, "page").version, stack(project, "page").version], [1, 1]);
    assert.equal(stack(project, "page", "--title", "Coupons").version, 2);
  });

  it("folds one copy of a deleted file as its move, and shows the others", () => {
    const copied = branch({ "old.txt": "text\n" }, { "old.txt": null, "a.txt": "text\n", "b.txt": "text\n" });
    assert.equal(build(copied, [slice("all", { globs: ["*"], removals: ["*"] })]).code, 0);
    const { slices } = dataIn(readFileSync(stack(copied, "page").page, "utf8")).page;
    assert.deepEqual(
      slices[0].files.map(({ fold }) => fold?.why),
      ["Moved from old.txt, byte for byte.", undefined, "Moved to a.txt, byte for byte."],
    );
  });

  it("folds what the gate vouches for, and nothing that merely looks harmless", () => {
    const pick = "export function pick(a) {\n  if (a) {\n    return 1;\n  } else {\n    return 2;\n  }\n}\n";
    const base = {
      "inert.js": "f(1)\n",
      "proven.js": pick,
      "bound.js": "f(a < 1);\n",
      "why.js": "// The bank rejects zero.\nf(1);\n",
      "mode.js": "f(1)\n",
      "old.txt": "text\n",
    };
    const edited = branch(base, { "mode.js": "f(1);\n" });
    edited.exec("chmod", ["+x", "mode.js"]);
    change(edited, {
      "inert.js": "f(1);\n",
      "proven.js": "export function pick(a) {\n  if (a) {\n    return 1;\n  }\n  return 2;\n}\n",
      "bound.js": "f(a <= 1);\n",
      "why.js": "f(1);\n",
      "old.txt": null,
      "new.txt": "text\n",
    });
    stack(edited, "run", "main", "--out", "page.html");
    const { slices } = dataIn(edited.read("page.html")).page;
    assert.deepEqual(
      slices.map(({ files }) => files.map(({ path, fold }) => `${path} ${fold?.label ?? "open"}`)),
      [
        ["inert.js inert", "proven.js proven"],
        ["new.txt moved", "old.txt moved"],
        ["mode.js open"],
        ["bound.js open", "why.js open"],
      ],
    );
  });
});
