import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { anchorAt } from "../../../scripts/lib/web/review-shared/anchors.ts";
import { newEvent } from "../../../scripts/lib/web/review-shared/threads.ts";
import { assertFails, fromJsonl, succeeded, toJsonl } from "../../support/project.ts";
import { branch, change, dataIn, numbered, stack, threadsIn } from "../../support/stack.ts";

const notes = (name, edit) => numbered(30, edit).replaceAll("step", name);
const embeddedIn = ({ page }) => dataIn(readFileSync(page, "utf8"));
const load = (project, events, ...flags) =>
  project.run(["stack", "comments", ...flags, "--import"], { input: toJsonl(events) });

function commentOn(project, path, line, side = "new") {
  const name = `${side === "new" ? "HEAD" : "main"}:${path}`;
  const range = { start: line, end: line };
  const anchor =
    line && anchorAt(project.git("show", name).split("\n"), side, project.git("rev-parse", name), range);
  return newEvent({ type: "comment", slice: "any", path, anchor, text: "Why?" }, "reviewer", 1);
}

describe("after a rebase, with renames on both sides", () => {
  const names = ["kept", "ours", "theirs", "clash"];
  const all = (edit) => Object.fromEntries(names.map((name) => [`${name}.txt`, notes(name, edit)]));
  const MINE = { 20: "the total is rounded up" };
  const project = branch(all(), all(MINE));
  stack(project, "run", "main");
  succeeded(
    load(project, [
      commentOn(project, "kept.txt", 20),
      commentOn(project, "kept.txt", 20, "old"),
      commentOn(project, "ours.txt", 20),
      commentOn(project, "ours.txt"),
      commentOn(project, "theirs.txt", 20),
    ]),
  );
  change(project, { "ours.txt": null, "renamed.txt": notes("ours", MINE) });
  stack(project, "run", "main");

  const UPSTREAM = { 1: "upstream\nwrote\nthis" };
  project.git("switch", "--quiet", "main");
  change(project, {
    ...all(UPSTREAM),
    "theirs.txt": null,
    "moved.txt": notes("theirs", UPSTREAM),
    "clash.txt": notes("clash", { 20: "upstream too" }),
    "other.txt": "upstream\n",
  });
  project.git("switch", "--quiet", "work");
  project.git("rebase", "--quiet", "-Xours", "main");
  const FIXED = { ...UPSTREAM, 20: "a new line\nthe total is rounded down" };
  change(project, { "kept.txt": notes("kept", FIXED), "renamed.txt": notes("ours", FIXED) });
  const { page } = embeddedIn(stack(project, "run", "main", "--recut"));

  it("places each thread on its line, or on what that became", () => {
    assert.deepEqual(
      threadsIn(project).map(({ file, side, line, outdated }) => [file, side, line, outdated]),
      [
        ["kept.txt", "new", 23, true],
        ["kept.txt", "old", 22, false],
        ["renamed.txt", "new", 23, true],
        ["renamed.txt", null, null, false],
        ["moved.txt", "new", 22, false],
      ],
    );
  });

  it("shows only the branch's own edits as changes since a version, and names a conflict", () => {
    const [{ files, rebase }] = page.since;
    assert.deepEqual(
      files.map(({ path, edits }) => [path, edits]),
      ["kept.txt", "renamed.txt"].map((path) => [path, [{ oldAt: 21, removed: 1, newAt: 21, added: 2 }]]),
    );
    assert.deepEqual(rebase, { conflicts: ["clash.txt"] });
  });
});

describe("with two stacks", () => {
  const project = branch({ "a.txt": "a\n" }, { "a.txt": "first\n" });
  const first = stack(project, "run", "main");
  const onFirst = () => ({ ...earlier, id: newEvent({}).id });
  const earlier = commentOn(project, "a.txt", 1);
  project.git("switch", "--quiet", "--create", "second", "main");
  change(project, { "a.txt": "second\n" });
  stack(project, "run", "main", "--skip-prefix", "work");

  it("imports a download into the stack that it names, and into that stack's page file", () => {
    const named = { ...onFirst(), stack: "review/work" };
    assertFails(
      load(project, [named], "--prefix", "review/second"),
      1,
      /are on review\/work, not review\/second/,
    );
    assertFails(load(project, [{ ...named, stack: "gone" }]), 1, /no such stack/);
    assertFails(load(project, [named, { ...named, stack: "review/second" }]), 1, /one download at a time/);
    assert.match(load(project, [named]).stderr, /1 new entry into review\/work/);
    assert.deepEqual(
      embeddedIn(first).events.map(({ id }) => id),
      [named.id],
    );
  });

  it("finds the stack of a download from release 0.1.0, which names none", () => {
    const landmark = { text: "first", above: [], below: [], twins: 1, ordinal: 0, rivalry: -1 };
    const released = { ...onFirst(), anchor: { ...earlier.anchor, first: landmark, last: landmark } };
    const { stderr, stdout } = load(project, [released]);
    assert.match(stderr, /1 new entry into review\/work/);
    assert.equal(fromJsonl(stdout).at(-1).code, "first");
    const unclear = commentOn(project, "a.txt");
    assertFails(load(project, [unclear]), 1, /could belong to any of .* --prefix/);
    assert.deepEqual(threadsIn(project), []);
    assert.match(load(project, [unclear], "--prefix", "review/second").stderr, /into review\/second/);
  });

  it("leaves a page file alone once it is another stack's", () => {
    for (const prefix of ["review/work", "review/second"]) stack(project, "page", "--prefix", prefix);
    const before = project.read("review-stack.html");
    stack(project, "reply", threadsIn(project, "--prefix", "review/work")[0].id, "Checking.");
    assert.equal(project.read("review-stack.html"), before);
  });
});

it("flags a slice in the refactor lane that changes behaviour, and no other", () => {
  const fee = (test) => `export function fee(total) {\n  return ${test} ? 0 : 5;\n}\n`;
  const project = branch(
    { "wrong.js": fee("total >= 50"), "right.js": fee("total >= 50"), "meant.js": fee("total >= 50") },
    { "wrong.js": fee("total > 50"), "right.js": fee("50 <= total"), "meant.js": fee("total > 60") },
  );
  const slices = Object.entries({ wrong: "refactor", right: "refactor", meant: "behavior" }).map(
    ([slug, lane]) => ({ slug, title: slug, lane, globs: [`${slug}.js`], changes: ["*"] }),
  );
  stack(project.write({ "slices.json": JSON.stringify(slices) }), "build", "main", "HEAD", "slices.json");
  const { code, stdout } = project.run(["stack", "check", "--json"]);
  const { remarks } = JSON.parse(stdout);
  assert.deepEqual([code, remarks.map(({ slice, line }) => [slice, line])], [1, [["wrong", 1]]]);
  assert.match(
    remarks[0].message,
    /`fee` behaves differently.*total = 50; before: returns 0; after: returns 5/,
  );
});

it("takes a squash commit's rationale from its prose, not from its list of subjects", () => {
  for (const [body, expected] of [
    ["* Add coupons\n\nMarketing hands\nout codes.\n\n* fix a typo", "Marketing hands out codes."],
    ["* add coupons\n\n* fix a typo\n\n---------\n\nCo-authored-by: test <test@example.test>", undefined],
    ["Add coupons.", undefined],
  ]) {
    const project = branch({ "a.txt": "" }, { "a.js": "use(1);\n" }, `Add coupons (#12)\n\n${body}`);
    const [{ title, rationale }] = stack(project, "cut", "main").slices;
    assert.deepEqual([title, rationale], ["Add coupons (#12)", expected]);
  }
});
