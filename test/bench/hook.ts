// The hook on rxjs with TypeScript 7, beside `tsc --noEmit` on the same change.
import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { installPackages } from "../servers/install.ts";
import { AgentProject, assertSilent, placesIn, stopDaemons } from "../support/hook.ts";
import { median } from "./cost.ts";

const ROUNDS = 15;
const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  target: "esnext",
  module: "preserve",
  lib: ["esnext", "dom"],
};
const inSource = (...names) => names.map((name) => `src/internal/${name}.ts`);
const OPERATORS = inSource("operators/map", "operators/filter", "operators/mergeMap");
const CORE = inSource("Observable", "Subscriber", "types");

const packages = installPackages("rxjs@7.8.2", "typescript@7.1.2");
const project = new AgentProject({
  ".gitignore": "node_modules\n",
  "tsconfig.json": JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ["src"] }),
});
const isCode = (path) => !path.endsWith(".json");
cpSync(join(packages, "rxjs/src"), project.path("src"), { recursive: true, filter: isCode });
symlinkSync(packages, project.path("node_modules"));
project.commit();
const originals = Object.fromEntries([...OPERATORS, ...CORE].map((path) => [path, project.read(path)]));

let edits = 0;

/** Adds a function to each file, in words that no cache has seen. */
function edit(paths, hasError = false) {
  project.write(originals);
  for (const [index, path] of paths.entries()) {
    edits += 1;
    const type = hasError && index === 0 ? "string" : "number";
    project.write({
      [path]: `${originals[path]}\nexport function added${edits}(n: number): ${type} {\n  return n + ${edits};\n}\n`,
    });
  }
}

const stop = () => project.hook("Stop", { session_id: `session ${edits}` });
const blocked = () => assert.equal(placesIn(stop()).length, 1);
const silent = () => assertSilent(stop());
const compile = () =>
  assert.match(project.exec("node", ["node_modules/.bin/tsc", "--noEmit"]).stdout, /TS2322/);

const CASES = [
  ["nothing changed", () => edit([]), silent],
  ["three operators, clean", () => edit(OPERATORS), silent],
  ["three operators, one error", () => edit(OPERATORS, true), blocked],
  ["three core files, one error", () => edit(CORE, true), blocked],
  ["tsc --noEmit", () => edit(OPERATORS, true), compile],
];

const TICKS_A_SECOND = 100;

/** From /proc/PID/stat: the user and system time of a process, and then those of its ended children. */
const ticksOf = (pid) =>
  readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 15).map(Number);

/** Of the commands that have ended and the servers that live on. Unlike the clock, it hardly moves with the load. */
const cpuSeconds = () =>
  [...ticksOf("self").slice(2), ...project.processes().flatMap(ticksOf)].reduce((a, b) => a + b) /
  TICKS_A_SECOND;

function time([, prepare, run]) {
  prepare();
  const [cpu, start] = [cpuSeconds(), performance.now()];
  run();
  return { clock: (performance.now() - start) / 1000, cpu: cpuSeconds() - cpu };
}

function cellsOf(timings) {
  return ["clock", "cpu"].flatMap((kind) => {
    const times = timings.map((timing) => timing[kind]);
    return [median(times), Math.max(...times)].map((seconds) => seconds.toFixed(2));
  });
}

const row = (name, ...cells) => console.log(name.padEnd(34) + cells.map((cell) => cell.padStart(8)).join(""));

try {
  console.log(
    `${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, ${ROUNDS} rounds, in seconds`,
  );
  row("", "median", "worst", "CPU", "worst");
  row("cold: no server and no cache", ...cellsOf([time(CASES[2])]));
  project.ok("hook", "stop");
  project.exec("git", ["clean", "-dfx", ".agents"]);
  edit([]);
  project.hook("SessionStart");
  // No agent is done sooner than this.
  await sleep(10_000);
  row("first stop of a session", ...cellsOf([time(CASES[2])]));
  // The cases take turns, so that a busy moment on the machine falls on all of them alike.
  const rounds = Array.from({ length: ROUNDS }, () => CASES.map(time));
  for (const [index, [name]] of CASES.entries()) row(name, ...cellsOf(rounds.map((round) => round[index])));
  console.log(`load ${loadavg()[0].toFixed(1)}`);
} finally {
  stopDaemons();
}
