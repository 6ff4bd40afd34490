import assert from "node:assert/strict";
import { it } from "node:test";
import { branch, stack } from "../../support/stack.ts";

const STEPS = "prepare(order);\nvalidate(order);\ncharge(order);\nnotify(order);\n";
const OLD =
  "/**\n * Old prose,\n * over two lines.\n */\nconst oldMgr = 1;\nconst unusedBefore = 2;\nprint(oldMgr);\n";

const project = branch(
  { "old.js": OLD, "steps.js": `start();\n${STEPS}`, ".gitignore": "dist\n" },
  {
    "old.js": `${OLD}print(2);\n`,
    "steps.js": "start();\n",
    "again.js": STEPS,
    "new.js": [
      "/**\n * New prose,\n * over two lines.\n */",
      "const retryCnt = 1;",
      "/** One line. */",
      "const urlifier = 2;",
      "const htmlMgr = 3;",
      "print(retryCnt, urlifier, htmlMgr);",
      "export function leftOver() {}\n",
    ].join("\n"),
    ".gitignore": "dist\nout\n",
    "debug.log": "started\n",
    "PLAN.md": "1. Do it\n",
  },
);
const first = { slug: "first", title: "First", globs: ["steps.js"], changes: ["steps.js"] };
const rest = { slug: "rest", title: "Rest", globs: ["*"], changes: ["old.js", ".gitignore"] };

it("finds each of the six in added lines, and none in old ones", () => {
  project.write({ "slices.json": JSON.stringify([first, rest]) });
  stack(project, "build", "main", "HEAD", "slices.json");
  project.write({ "slices.json": JSON.stringify([first, { ...rest, changes: [".gitignore"] }]) });
  const { code, stdout } = project.run(["stack", "check", "--json"]);
  const { remarks, line } = JSON.parse(stdout);
  assert.deepEqual(
    remarks.map(({ check, path, line }) => [check, path, line].join(" ").trim()),
    [
      "names new.js 5",
      "names new.js 7",
      "doc-comments new.js 1",
      "unread-code new.js 10",
      "stray-files .gitignore 2",
      "stray-files PLAN.md",
      "stray-files debug.log",
      "undoing again.js 1",
      "declared-changes old.js",
    ],
  );
  assert.deepEqual([code, line], [1, "self-review: 6/6 checked, 9 found"]);
});

it("names the checks that it skipped, and why", () => {
  const off = ["names", "doc-comments", "unread-code", "stray-files", "undoing"];
  project.write({
    "slices.json": JSON.stringify([first, rest]),
    "tidyline.json": JSON.stringify({ stackChecks: Object.fromEntries(off.map((name) => [name, "off"])) }),
  });
  assert.match(
    project.ok("stack", "check").stdout,
    /\nself-review: 1\/6 checked, 0 found; skipped names: turned off in tidyline.json; .*\n$/,
  );

  const go = branch({ "a.txt": "" }, { "main.go": "package main\n" });
  assert.match(
    stack(go, "run", "main").check.line,
    /3\/6 checked, 0 found; skipped names: cannot check main.go/,
  );
});
