import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, startTimeOf } from "../../scripts/lib/system/processes.ts";
import { runShell } from "../../scripts/lib/system/shell.ts";
import { ENV, newFolder } from "../support/project.ts";

async function run(command, call = {}) {
  const said = { stdout: "", stderr: "" };
  const onOutput = (text, stream) => (said[stream] += text);
  const end = await runShell(command, { cwd: newFolder(), env: ENV, seconds: 120, onOutput, ...call });
  return { ...end, ...said };
}

async function assertEnds(pid) {
  const lives = () => isAlive(pid, startTimeOf(pid));
  for (let tries = 0; tries < 200 && lives(); tries += 1) await sleep(50);
  assert.ok(!lives());
}

it("passes input and parameters, and gives the output as it was written", async () => {
  const end = await run('cat; echo "$1" >&2; exit 3', { input: "é\r\n\n", parameters: ["a 'b'"] });
  assert.deepEqual(end, { exitCode: 3, timedOut: false, stdout: "é\r\n\n", stderr: "a 'b'\n" });
});

it("adds nothing to the environment that it is given", async (test) => {
  process.env.NOT_GIVEN = "1";
  test.after(() => delete process.env.NOT_GIVEN);
  const { stdout } = await run('echo "$GIVEN,$NOT_GIVEN,$PATH"', { env: { GIVEN: "1", PATH: "/bin" } });
  assert.equal(stdout, "1,,/bin\n");
});

it("lets a command leave its input unread", async () =>
  assert.equal((await run("true", { input: "x".repeat(2 ** 22) })).exitCode, 0));

it("fails when the command cannot start", () =>
  assert.rejects(run("true", { cwd: join(newFolder(), "gone") }), { code: "ENOENT" }));

it("ends what a command left running", async () => {
  const { stdout } = await run("sleep 600 & echo $!");
  await assertEnds(Number(stdout));
});

it("asks the whole group to end at the deadline", async () => {
  const cwd = newFolder();
  const worker = `sh -c 'trap ": >asked; exit" TERM; sleep 600 & wait'`;
  const { timedOut } = await run(`trap : TERM; ${worker}; true`, { cwd, seconds: 2 });
  assert.ok(timedOut && existsSync(join(cwd, "asked")));
});

it("kills a group that ignores that", async () => {
  const { stdout, exitCode, timedOut } = await run("trap '' TERM; sleep 600 & echo $!; wait", { seconds: 2 });
  assert.deepEqual([exitCode, timedOut], [null, true]);
  await assertEnds(Number(stdout));
});

it("kills the group when it is cancelled", async () => {
  const cancel = new AbortController();
  let pid = 0;
  const onOutput = (text) => {
    pid = Number(text);
    cancel.abort();
  };
  const end = await run("trap '' TERM; sleep 600 & echo $!; wait", { signal: cancel.signal, onOutput });
  assert.deepEqual([end.exitCode, end.timedOut], [null, false]);
  await assertEnds(pid);
});

it("does not wait for a daemon that left the group with its output", async (test) => {
  const daemon = `const child = require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "inherit" });
    child.unref();
    console.log(child.pid);`;
  const { stdout, exitCode } = await run('"$1" -e "$2"', { parameters: [process.execPath, daemon] });
  test.after(() => process.kill(Number(stdout)));
  assert.equal(exitCode, 0);
  assert.ok(isAlive(Number(stdout), startTimeOf(Number(stdout))));
});
