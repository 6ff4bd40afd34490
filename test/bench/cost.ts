import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { STATE_PATH } from "../../state/directory.ts";
import { ENTRY, ENV } from "../support/project.ts";

// Node cannot read what a child process used, and Python can.
const MEASURE = `
import resource, subprocess, sys, time
start = time.monotonic()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(done.returncode, used.ru_utime + used.ru_stime, used.ru_maxrss, time.monotonic() - start)`;

/** The CPU seconds, wall seconds and peak megabytes of a whole process, with its threads and children. */
export function cost(project, command, succeeded = (code) => code === 0) {
  const options = { cwd: project.root, env: ENV, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { stdout, stderr } = spawnSync("python3", ["-c", MEASURE, ...command], options);
  const [code, seconds, kilobytes, elapsed] = stdout.split(" ").map(Number);
  assert.ok(succeeded(code), `${command.join(" ")} exited with ${code}\n${stderr.slice(-2000)}`);
  return { seconds, megabytes: kilobytes / 1024, elapsed };
}

export const tidyline = (project, ...args) => cost(project, [process.execPath, ENTRY, ...args]);

export function coldTidyline(project, ...args) {
  rmSync(project.path(STATE_PATH), { recursive: true, force: true });
  return tidyline(project, ...args);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median seconds of each case. They take turns, so that a busy moment falls on all of them alike. */
export function inTurns(rounds, ...cases) {
  const results = Array.from({ length: rounds }, () => cases.map((run) => run().seconds));
  return cases.map((_, index) => median(results.map((round) => round[index])));
}

export function report(what, ours, peer, theirs, limit) {
  const ratio = ours / theirs;
  const verdict = limit === undefined ? "" : `, limit ${limit}${ratio > limit ? ": over" : ""}`;
  console.log(
    `${what}: ${ours.toFixed(2)} s, ${ratio.toFixed(2)}× ${peer} (${theirs.toFixed(2)} s)${verdict}`,
  );
}
