import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PythonSandbox, SandboxFailure } from "../../scripts/lib/gate/compared/python/sandbox.ts";
import { SnapshotStore } from "../../scripts/lib/gate/compared/python/snapshot-store.ts";
import {
  CHECKOUT,
  ENV,
  edit,
  fromJsonl,
  newFolder,
  repository,
  succeeded,
  toJsonl,
} from "../support/project.ts";

const cache = newFolder();
process.env.XDG_CACHE_HOME = cache;

const REPORT = `try:
    result = attempt()
except Exception as error:
    result = error
repr(result)`;

// These run plain Python with its real modules, as code that had escaped the stand-ins would.
describe("the Python sandbox", () => {
  const sandbox = new PythonSandbox(newFolder());
  const attempt = (code) =>
    sandbox
      .evaluate(`def attempt():\n${code.replace(/^/gm, "    ")}\n${REPORT}`)
      .catch((error) => (error instanceof SandboxFailure ? `failed: ${error.cause}` : Promise.reject(error)));

  it("runs the real standard library", async () => {
    assert.equal(
      await attempt("import os, socket\nreturn type(os.system).__name__"),
      "'builtin_function_or_method'",
    );
  });

  it("reads no file of the machine", async () => {
    const path = join(newFolder(), "private.txt");
    writeFileSync(path, "private words");
    assert.match(await attempt(`return open(${JSON.stringify(path)}).read()`), /FileNotFoundError/);
  });

  it("writes no file, on the machine or in its own memory", async () => {
    const folder = newFolder();
    assert.match(await attempt(`open("${folder}/made", "w").write("x")`), /PermissionError/);
    assert.match(await attempt('open("/tmp/made", "w").write("x")'), /PermissionError/);
    assert.deepEqual(readdirSync(folder), []);
  });

  it("starts no process", async () => {
    const path = join(newFolder(), "made");
    assert.match(await attempt(`import os\nreturn os.system("touch ${path}")`), /restricted/);
    assert.match(await attempt(`import subprocess\nsubprocess.run(["touch", "${path}"])`), /OSError/);
    assert.equal(existsSync(path), false);
  });

  it("opens no socket", async (t) => {
    let connections = 0;
    const server = createServer((socket) => {
      connections += 1;
      socket.destroy();
    }).listen(0, "127.0.0.1");
    t.after(() => server.close());
    await once(server, "listening");
    const code = `import socket\nsocket.socket().connect(("127.0.0.1", ${server.address().port}))`;
    assert.match(await attempt(code), /PermissionError/);
    assert.equal(connections, 0);
  });

  it("has no bridge to JavaScript", async () => {
    assert.match(await attempt("import js"), /ModuleNotFoundError/);
    assert.match(await attempt("import pyodide_js"), /ModuleNotFoundError/);
    const throughAnObject =
      "from pyodide.ffi import to_js\nreturn to_js([]).constructor.constructor('return 1')()";
    assert.match(await attempt(throughAnObject), /Code generation from strings disallowed/);
  });

  it("runs out of its own memory, and not the machine's", async () => {
    const code = `held = []
try:
    while len(held) < 64:
        held.append(bytearray(32 << 20))
except MemoryError:
    return len(held)`;
    assert.ok(Number(await attempt(code)) <= 16);
  });

  it("ends a loop that swallows every exception, and starts again", async () => {
    const loop = "while True:\n    try:\n        while True: pass\n    except BaseException: pass";
    await assert.rejects(sandbox.evaluate(loop, 1), /timed out/);
    assert.equal(await attempt("return 1 + 1"), "2");
  });

  it("forgets all that earlier code did", async () => {
    await attempt("import builtins, json\njson.dumps = builtins.len = None");
    assert.equal(await attempt("import json\nreturn json.dumps(len('ab'))"), "'2'");
  });

  it("does not outlive a parent that is killed", async () => {
    const script = `
      import { subscribe } from "node:diagnostics_channel";
      import { PythonSandbox } from "./scripts/lib/gate/compared/python/sandbox.ts";
      let child;
      subscribe("child_process", (event) => { child = event.process; });
      await new PythonSandbox(process.cwd()).evaluate("''");
      console.log(child.pid);
      setInterval(() => {}, 1000);`;
    const parent = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script], {
      cwd: CHECKOUT,
      env: { ...ENV, XDG_CACHE_HOME: cache },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const pid = Number((await once(parent.stdout, "data"))[0]);
    const isRunning = () =>
      repository({ a: "" })
        .exec("ps", ["-o", "stat=", "-p", String(pid)])
        .stdout.match(/^\s*[^Z\s]/);
    assert.ok(isRunning());
    parent.kill("SIGKILL");
    for (let tries = 0; tries < 200 && isRunning(); tries += 1) await sleep(100);
    assert.ok(!isRunning());
  });
});

describe("the snapshot of Python's memory", () => {
  const bytes = Buffer.from("memory");
  const storeIn = (home, root = newFolder()) => {
    process.env.XDG_CACHE_HOME = home;
    const store = new SnapshotStore(root, "id");
    process.env.XDG_CACHE_HOME = cache;
    return store;
  };
  const pathIn = (home) => join(home, "tidyline/python/id.snapshot");

  it("is kept where only the user can write", () => {
    const home = newFolder();
    storeIn(home).write(bytes);
    assert.deepEqual(storeIn(home).read(), bytes);
    assert.equal(statSync(pathIn(home)).mode & 0o077, 0);
    chmodSync(join(home, "tidyline/python"), 0o777);
    assert.equal(storeIn(home).read(), undefined);
  });

  it("is not loaded from the project, even through a link", () => {
    const root = newFolder();
    const [inside, link] = [join(root, ".cache"), join(newFolder(), "link")];
    storeIn(inside).write(bytes);
    symlinkSync(inside, link);
    assert.deepEqual(storeIn(inside).read(), bytes);
    assert.equal(storeIn(inside, root).read(), undefined);
    assert.equal(storeIn(link, root).read(), undefined);
  });

  it("is not loaded when it is damaged", () => {
    const home = newFolder();
    storeIn(home).write(bytes);
    writeFileSync(pathIn(home), readFileSync(pathIn(home)).subarray(0, -1));
    assert.equal(storeIn(home).read(), undefined);
  });

  it("is not needed: an edit is compared where no cache can be made", () => {
    const home = newFolder();
    mkdirSync(join(home, "tidyline"));
    writeFileSync(join(home, "tidyline/python"), "a file in the way");
    const [old, current] = ["len([x for x in xs if x > 2])", "sum(1 for x in xs if x > 2)"];
    const project = repository({ "a.py": `def count(xs: list[int]) -> int:\n    return ${old}\n` });
    const input = toJsonl([edit("a.py", old, current)]);
    const result = project.run(["verify"], { input, env: { XDG_CACHE_HOME: home } });
    succeeded(result);
    assert.equal(fromJsonl(result.stdout)[0].evidence, "compared");
  });
});
