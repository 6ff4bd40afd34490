import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { errorCode } from "./errors.ts";
import { onInterruption } from "./interruption.ts";

const GRACE_MS = 2000;

/** The watcher sees descriptor 3 close when Tidyline dies, even of SIGKILL, and then ends the group. */
export const WATCHED = `( (trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec sh -c "$@" 3<&-`;

export interface ShellCall {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** `$1` and so on, which need no quoting. */
  parameters?: readonly string[];
  /** A program, with its arguments, that runs the shell in turn. */
  launcher?: readonly string[] | undefined;
  input?: string;
  seconds: number;
  /** Ends the command at once. */
  signal?: AbortSignal;
  onOutput(text: string, stream: "stdout" | "stderr"): void;
}

export interface ShellEnd {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
}

export function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (leader !== undefined) process.kill(-leader, signal);
  } catch (error) {
    // macOS says EPERM of a group whose members are all dead.
    if (!["ESRCH", "EPERM"].includes(errorCode(error) ?? "")) throw error;
  }
}

/** A daemon that left the group can hold a pipe open for ever. */
const drained = (stream: Readable): Promise<void> =>
  finished(stream, { signal: AbortSignal.timeout(GRACE_MS), writable: false }).catch(() => undefined);

/** Runs a user's command line in a process group of its own, and leaves none of that group behind. */
export async function runShell(command: string, call: ShellCall): Promise<ShellEnd> {
  const { cwd, env, parameters = [], launcher, input = "", seconds, onOutput } = call;
  const launch = launcher ? ['exec "$@"', "sh", ...launcher, "sh", "-c"] : [];
  const child = spawn("/bin/sh", ["-c", WATCHED, "sh", ...launch, command, "sh", ...parameters], {
    cwd,
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  }) as ChildProcessWithoutNullStreams;
  const kill = (): void => signalGroup(child.pid, "SIGKILL");
  const cancelCleanUp = onInterruption(kill);
  call.signal?.addEventListener("abort", kill);
  let timedOut = false;
  let timer = setTimeout(() => {
    timedOut = true;
    signalGroup(child.pid, "SIGTERM");
    timer = setTimeout(kill, GRACE_MS);
  }, seconds * 1000);
  for (const stream of ["stdout", "stderr"] as const)
    child[stream].setEncoding("utf8").on("data", (text: string) => onOutput(text, stream));
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(input);
  try {
    const [exitCode] = await once(child, "exit");
    return { exitCode, timedOut };
  } finally {
    clearTimeout(timer);
    kill();
    call.signal?.removeEventListener("abort", kill);
    await cancelCleanUp();
    await Promise.all([drained(child.stdout), drained(child.stderr)]);
    for (const stream of child.stdio) stream?.destroy();
  }
}
