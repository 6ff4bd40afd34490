import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, startTimeOf } from "../../scripts/lib/system/processes.ts";
import { ENTRY, ENV, edit, newFolder, Project, repository, toJsonl } from "../support/project.ts";
import {
  applyTested,
  CART_GRADES,
  CART_JS,
  CART_PY,
  cartEdits,
  PYTHON_BINARY,
  UNCONFINED,
} from "../support/trial.ts";

const FILES = {
  "a.js": 'module.exports = (x) => eval("x") + 2;\n',
  "check.js": 'require("assert").equal(require("./a")(1), 3);\n',
};
const EDIT = edit("a.js", '("x") + 2', '("x") * 3');
const DRY = { flags: ["--dry-run"] };

async function until(holds) {
  while (!holds()) await sleep(20);
}

const hasEnded = (pid) => !isAlive(pid, startTimeOf(pid));

it("lets nothing that the tests write reach the project or the next run", () => {
  const project = repository({ ...FILES, ".gitignore": "node_modules\n", "data/kept.txt": "kept\n" }).write({
    "node_modules/dep/index.js": "kept\n",
  });
  const detour = join(newFolder(), "detour");
  symlinkSync(project.path("data"), detour);
  const links = {
    absolute: project.path("data"),
    relative: "data",
    roundabout: detour,
    dangling: project.path("data/new.txt"),
    parent: "..",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(name));
  const targets = [
    "absolute/kept.txt",
    "relative/kept.txt",
    "roundabout/kept.txt",
    "dangling",
    "node_modules/dep/index.js",
    "$DATA/kept.txt",
    project.path("data/kept.txt"),
  ];
  const command = [
    "set -e; [ ! -e parent ]; [ ! -e left ]; [ $(cat node_modules/dep/index.js) = kept ]; touch left",
    ...targets.map((path) => `echo lost >> ${path}`),
    "node check.js",
  ].join("; ");
  const { grades } = applyTested(project, command, [EDIT], { ...DRY, env: { DATA: project.path("data") } });
  assert.deepEqual(grades, ["tested"]);
  assert.deepEqual(readdirSync(project.path("data")), ["kept.txt"]);
  assert.equal(project.read("data/kept.txt") + project.read("node_modules/dep/index.js"), "kept\nkept\n");
});

it("gives the tests a repository of their own, also in a linked worktree and under a hook", () => {
  const main = repository(FILES);
  const linked = new Project();
  main.git("worktree", "add", "--quiet", "-b", "side", linked.root);
  const gitDir = linked.git("rev-parse", "--absolute-git-dir");
  const state = () => [main.git("show-ref"), readFileSync(join(gitDir, "index"), "hex")];
  const before = state();
  const command =
    "git ls-files | grep a.js && touch b && git add b && git commit -q --allow-empty -m b && node check.js";
  const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: join(gitDir, "index") };
  assert.deepEqual(applyTested(linked, command, [EDIT], { ...DRY, env }).grades, ["tested"]);
  assert.deepEqual(state(), before);
});

it("has workspace links lead to the edited package", () => {
  const project = repository({
    ".gitignore": "node_modules\n",
    "packages/cart/package.json": '{ "type": "module", "exports": "./cart.js" }',
    "packages/cart/cart.js": CART_JS,
    "check.mjs":
      'import { double, total } from "cart";\nprocess.exitCode = Number(total([1, 3]) !== double(2));\n',
  });
  mkdirSync(project.path("node_modules"));
  symlinkSync(project.path("packages/cart"), project.path("node_modules/cart"));
  assert.deepEqual(
    applyTested(project, "node check.mjs", cartEdits("packages/cart/cart.js")).grades,
    CART_GRADES,
  );
});

it("finds packages that are installed above the project", () => {
  const outer = new Project({ "node_modules/dep/index.js": "", "inner/a.js": FILES["a.js"] });
  const command = `node -e 'require("dep"); assert.equal(require("./a")(1), 3)'`;
  assert.deepEqual(applyTested(outer, command, [EDIT], { cwd: "inner" }).grades, ["tested"]);
});

it("lets a runner keep its cache in a node_modules that is a link", () => {
  const packages = new Project({ "dep/index.js": "", ".cache/old": "" });
  const project = repository({ ...FILES, ".gitignore": "node_modules\n" });
  symlinkSync(packages.root, project.path("node_modules"));
  const command = "mkdir node_modules/.cache && node -r dep check.js";
  assert.deepEqual(applyTested(project, command, [EDIT]).grades, ["tested"]);
});

it("has a path file outside the project lead to the edited module", () => {
  const project = repository({
    "src/cart.py": CART_PY,
    "check.py": "from cart import *\nassert total([1, 3]) == double(2)\n",
  });
  const user = new Project({});
  const env = { PYTHONUSERBASE: user.root };
  const site = user
    .exec(PYTHON_BINARY, ["-c", "import site; print(site.getusersitepackages())"], { env })
    .stdout.trim();
  user.write({ [`${site.slice(user.root.length)}/cart.pth`]: `${project.path("src")}\n` });
  assert.deepEqual(
    applyTested(project, `${PYTHON_BINARY} check.py`, cartEdits("src/cart.py"), { env }).grades,
    CART_GRADES,
  );
});

it("ends the whole process group at the deadline, and after a run that passed", async () => {
  const pids = join(newFolder(), "pids");
  const stray = `(trap '' TERM; exec sleep 600) & echo $! >> ${pids}`;
  const late = applyTested(repository(FILES), `${stray}; wait`, [EDIT], {
    flags: ["--test-timeout", "0.5", "--no-sandbox"],
  });
  assert.deepEqual(late.grades, ["evidence"]);
  assert.match(late.stderr, /do not finish in 0\.5 s before any edit.*--test-timeout/);
  assert.deepEqual(applyTested(repository(FILES), `${stray}; node check.js`, [EDIT], UNCONFINED).grades, [
    "tested",
  ]);
  await until(() => readFileSync(pids, "utf8").match(/\d+/g).map(Number).every(hasEnded));
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  it(`ends the tests and writes nothing on ${signal}`, { timeout: 120_000 }, async () => {
    const [project, TMPDIR, pid] = [repository(FILES), newFolder(), join(newFolder(), "pid")];
    const command = `sleep 600 & echo $! > ${pid}.new; mv ${pid}.new ${pid}; wait`;
    const child = spawn(process.execPath, [ENTRY, "apply", "--no-sandbox", "--test", command], {
      cwd: project.root,
      env: { ...ENV, TMPDIR },
    });
    child.stdin.end(toJsonl([EDIT]));
    await until(() => existsSync(pid));
    child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [null, signal]);
    await until(() => hasEnded(Number(readFileSync(pid, "utf8"))));
    assert.deepEqual(project.snapshot(), FILES);
    if (signal === "SIGINT") assert.deepEqual(readdirSync(TMPDIR), []);
  });
}
