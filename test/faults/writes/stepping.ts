import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { ENTRY, ENV } from "../../support/project.ts";

export const STATE = ".agents/local/state";
export const PENDING = `${STATE}/journal.pending.json`;
const DEADLINE_MS = 120_000;

/** The phases of a write, in order. Before them comes `reading`, and after a kill `rolling back`. */
export const PHASES = ["preparing", "journalling", "staging", "replacing", "finishing"];

/** Returned by `onStep`: the call fails with ENOSPC. */
export const FAIL = "F";

/** The phase that a step belongs to, told from the calls alone. */
function phaseOf({ call, path, to }, previous, root) {
  const phase = previous?.phase ?? "reading";
  if (call === "open" && path === PENDING && existsSync(join(root, PENDING))) return "rolling back";
  if (previous?.call === "rm" && previous.path === PENDING) return "preparing";
  if (previous?.to?.endsWith("/journal.json")) return "finishing";
  if (phase === "reading" && /^(create|mkdir)$/.test(call) && /\/(lock|\.apply|\.clean)\b/.test(path))
    return "preparing";
  if (phase === "preparing" && call === "mkdir" && /\/(journal|undo-[^/]+)$/.test(path)) return "journalling";
  if (previous?.to === PENDING) return "staging";
  return phase === "staging" && to ? "replacing" : phase;
}

/**
 * Runs the real command one file operation at a time. `onStep` gets `{call, path, to, phase, nth}` and the
 * process, which waits until it returns; `nth` counts the steps of that phase from 0.
 */
export async function stepThrough(project, { args, input = "" }, onStep = () => undefined) {
  const stepper = join(import.meta.dirname, "stepper.cjs");
  const child = spawn(process.execPath, ["--require", stepper, ENTRY, ...args], {
    cwd: project.root,
    env: ENV,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    timeout: DEADLINE_MS,
    killSignal: "SIGABRT",
  });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  const [stdin, , , channel] = child.stdio;
  // A killed process leaves both with no reader.
  for (const stream of [stdin, channel]) stream.on("error", () => undefined);
  stdin.end(input);

  const [steps, counts] = [[], {}];
  let failure: unknown;
  createInterface({ input: channel })
    .on("error", () => undefined)
    .on("line", async (line) => {
      const [call, path, to] = JSON.parse(line);
      const phase = phaseOf({ call, path, to }, steps.at(-1), project.root);
      counts[phase] ??= 0;
      steps.push({ call, path, to, phase, nth: counts[phase]++ });
      try {
        channel.write((await onStep(steps.at(-1), child)) === FAIL ? FAIL : ".");
      } catch (error) {
        failure = error;
        child.kill("SIGKILL");
      }
    });
  const [[code, signal], stdout, stderr] = await ended;
  if (failure) throw failure;
  return { code, signal, stdout, stderr, steps };
}

export const isAt = (step, moment) => step.phase === moment.phase && step.nth === moment.nth;

/** Resolves once the process is dead, so that it takes no further step. */
export const kill = (child) => child.kill("SIGKILL") && once(child, "exit");
