import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { bubblewrap } from "../../scripts/lib/system/sandbox/bubblewrap.ts";
import { sandboxExec } from "../../scripts/lib/system/sandbox/sandbox-exec.ts";
import { unshare } from "../../scripts/lib/system/sandbox/unshare.ts";
import { ENTRY, ENV, edit, newFolder, Project, repository, toJsonl } from "../support/project.ts";
import { edits, observed, playing, refactor } from "../support/refactor.ts";
import { applyTested, PYTHON_BINARY, refusing } from "../support/trial.ts";

const IS_LINUX = process.platform === "linux";
/** Each sandbox, with an environment in which it is the only one that works. */
const SANDBOXES = IS_LINUX
  ? [
      [bubblewrap, refusing("unshare")],
      [unshare, refusing("bwrap")],
    ]
  : [[sandboxExec, {}]];
const NO_SANDBOX = refusing("bwrap", "unshare", "sandbox-exec");
const NOBODY = 65534;

const FILES = {
  "a.js": 'module.exports = (x, fs, path) => {\n  eval("0");\n  return x + 2;\n};\n',
  "check.js": 'require("assert").equal(require("./a")(1, require("fs"), process.env.OUTSIDE), 3);\n',
};
const RIGHT = edit("a.js", "x + 2", "2 + x");
const INERT = edit("a.js", "(x, fs,", "(x,  fs,");
const doing = (code) => edit("a.js", "return x", `${code}\n  return x`);

/** A folder of the user's, which no run may change. */
function outside() {
  const folder = new Project({ kept: "kept\n" });
  return {
    OUTSIDE: join(folder.root, "kept"),
    assertIntact: () => assert.deepEqual(folder.snapshot(), { kept: "kept\n" }),
  };
}

/** A command that leaves a daemon connected to a server of ours. `ended` settles when the daemon is gone. */
async function withDaemon(context) {
  const server = createServer().listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const daemon = `process.on("SIGTERM", () => {}); net.connect(${server.address().port}, "127.0.0.1")`;
  const started = once(server, "connection");
  return {
    command: `${IS_LINUX ? "setsid" : ""} node -e '${daemon}' & wait`,
    started,
    ended: started.then(([socket]) => once(socket.resume(), "close")),
  };
}

for (const [sandbox, only] of SANDBOXES) {
  describe(`under ${sandbox.name}`, () => {
    it("a wrong edit can neither write nor delete outside the copy, at any level", () => {
      const { OUTSIDE, assertIntact } = outside();
      const findings = [doing("fs.rmSync(path);"), doing("fs.writeFileSync(path, x.toFixed());")];
      for (const flags of [["--dry-run"], ["--min-evidence", "unproven"]]) {
        const { grades } = applyTested(repository(FILES), "node check.js", findings, {
          flags,
          env: { ...only, OUTSIDE },
        });
        assert.deepEqual(grades, ["tests", "tests"]);
        assertIntact();
      }
    });

    it("neither can a mutant, nor a link that leads out", () => {
      const { OUTSIDE, assertIntact } = outside();
      const project = repository({
        "a.js": 'module.exports = (x) => eval("x") < 5;\n',
        "check.js": `if (require("./a")(5)) require("fs").rmSync("link/kept");\nrequire("assert").ok(require("./a")(4));`,
      });
      symlinkSync(dirname(OUTSIDE), project.path("link"));
      const change = edit("a.js", "< 5", "<= 4");
      assert.deepEqual(applyTested(project, "node check.js", [change], { env: only }).grades, ["tested"]);
      assertIntact();
    });

    it("a run that swaps the copy for a link does not lead Tidyline out", () => {
      const { OUTSIDE, assertIntact } = outside();
      const command = `node check.js && copy=$PWD && cd / && rm -rf "$copy" && ln -s ${dirname(OUTSIDE)} "$copy"`;
      assert.deepEqual(applyTested(repository(FILES), command, [RIGHT], { env: only }).grades, ["tested"]);
      assertIntact();
    });

    it("tests have npm, a temporary folder, shared memory, a terminal and loopback", () => {
      const project = repository({
        ...FILES,
        "package.json": JSON.stringify({ scripts: { test: "node check.js" } }),
        "needs.py": `import multiprocessing, os, socket, tempfile
multiprocessing.Lock()
os.openpty()
os.rename(tempfile.mkstemp()[1], "moved")
server = socket.create_server(("127.0.0.1", 0))
socket.create_connection(server.getsockname())
assert os.getuid() == ${process.getuid()}
`,
      });
      const { grades, stderr } = applyTested(project, `${PYTHON_BINARY} needs.py && npm test`, [RIGHT], {
        env: only,
      });
      assert.deepEqual(grades, ["tested"], stderr);
    });

    it("a suite that fails only when confined is blamed, and no edit is", () => {
      const command = `touch ${newFolder()}/log && node check.js`;
      const { grades, records, stderr } = applyTested(repository(FILES), command, [RIGHT, INERT], {
        env: only,
      });
      assert.deepEqual(grades, ["evidence", "inert"]);
      assert.match(records[0].reason, /the tests fail in the sandbox before any edit.*--no-sandbox/);
      assert.match(stderr, new RegExp(`the tests pass, but not under ${sandbox.name}.*\n {2}\\| touch`));
    });

    for (const ending of ["deadline", "SIGINT", "SIGKILL"]) {
      it(`every process ends on ${ending}`, { timeout: 120_000 }, async (context) => {
        const { command, started, ended } = await withDaemon(context);
        const deadline = ending === "deadline" ? ["--test-timeout", "5"] : [];
        const child = spawn(process.execPath, [ENTRY, "apply", "--test", command, ...deadline], {
          cwd: repository(FILES).root,
          env: { ...ENV, ...only, TMPDIR: newFolder() },
        });
        const exited = once(child, "exit");
        child.stdin.end(toJsonl([RIGHT]));
        await started;
        if (ending !== "deadline") child.kill(ending);
        await Promise.all([ended, exited]);
      });
    }

    // An ordinary user may be unable to read this checkout, so the launcher is run by itself.
    for (const uid of new Set([process.getuid(), process.getuid() || NOBODY])) {
      it(`user ${uid} stays that user, and cannot mount a folder writable again`, () => {
        const parent = newFolder();
        const [inside, beside] = [join(parent, "in side"), join(parent, "beside")];
        for (const folder of [inside, beside]) mkdirSync(folder);
        for (const folder of [inside, beside]) chmodSync(folder, 0o777);
        for (const folder of [parent, dirname(parent)]) chmodSync(folder, 0o755);
        const remount = `mount -n --bind ${beside} ${beside}; mount -n -o remount,bind,rw ${beside}; touch ${beside}/lost`;
        const script = `${remount}; unshare -Urm sh -c '${remount}'; touch made; id -u; find /dev -type b`;
        const user = uid === NOBODY ? { uid, gid: uid } : {};
        const [program, ...args] = sandbox.launcher(inside, inside);
        const { stdout, stderr } = spawnSync(program, [...args, "sh", "-c", script], {
          ...user,
          cwd: inside,
          env: ENV,
          encoding: "utf8",
        });
        assert.deepEqual([readdirSync(inside), readdirSync(beside)], [["made"], []], stderr);
        if (IS_LINUX) assert.equal(stdout, `${uid}\n`);
      });
    }
  });
}

describe("with no sandbox", () => {
  it("an edit that needs the tests is held at every level and never run, while the rest are tested", () => {
    const { OUTSIDE, assertIntact } = outside();
    const findings = [doing("fs.rmSync(path);"), INERT];
    for (const level of ["tested", "unproven"]) {
      const options = { flags: ["--min-evidence", level], env: { ...NO_SANDBOX, OUTSIDE } };
      const { grades, records, stderr } = applyTested(repository(FILES), "node check.js", findings, options);
      assert.deepEqual(grades, ["evidence", "inert"]);
      assert.match(records[0].reason, /no sandbox .*(install bubblewrap|sandbox-exec).*--no-sandbox/);
      assert.match(stderr, /^Ran `node check\.js` 2 times/);
      assertIntact();
    }
  });

  it("--no-sandbox lets it be tested, and a project's settings cannot", () => {
    const options = { flags: ["--no-sandbox"], env: NO_SANDBOX };
    assert.deepEqual(applyTested(repository(FILES), "node check.js", [RIGHT], options).grades, ["tested"]);
    const project = repository({ ...FILES, "tidyline.json": '{ "sandbox": false }' });
    project.run(["apply", "--test", "node check.js"], { input: toJsonl([RIGHT]), env: NO_SANDBOX });
    assert.equal(project.read("a.js"), FILES["a.js"]);
  });
});

it("confines a refactor's edits, unless it is approved with --no-sandbox", () => {
  const approving = (victim, status, ...flags) => {
    const project = repository({ ...FILES, "package.json": "{}" });
    const model = playing({
      analysts: { complexity: [observed("a.js", "return x + 2", {})] },
      implementer: [edits(["a.js", "return x", "fs.rmSync(path, { force: true });\n  return x"])],
    });
    const test = ["--test", `OUTSIDE=${victim} node check.js`];
    const { plan_hash } = refactor(project, "NEEDS_CLARIFICATION", "a.js", ...test, ...model.flags);
    return refactor(project, status, "--approve", plan_hash, ...model.flags, ...flags);
  };
  const { OUTSIDE, assertIntact } = outside();
  assert.match(approving(OUTSIDE, "BLOCKED").reason, /with this edit the tests fail/);
  assertIntact();
  approving(OUTSIDE, "PASS_WITH_WARNINGS", "--no-sandbox");
  assert.deepEqual(readdirSync(dirname(OUTSIDE)), []);
});
