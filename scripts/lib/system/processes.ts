import { readFileSync } from "node:fs";
import { errorCode } from "./errors.ts";

/** The state and start time of a process, where /proc tells them. */
function statusOf(pid: number): { state: string; started: string } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { state: fields[0] ?? "", started: fields[19] ?? "0" };
  } catch {
    // No /proc here, or no such process: the caller falls back on a signal.
    return undefined;
  }
}

/** Tells this process from a later one that is given the same id. */
export const startTimeOf = (pid: number): string => statusOf(pid)?.started ?? "0";

export function isAlive(pid: number, started: string): boolean {
  const status = statusOf(pid);
  return status ? status.state !== "Z" && status.started === started : isRunning(pid);
}

/** Whether any process has this id. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

export function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (leader !== undefined) process.kill(-leader, signal);
  } catch (error) {
    // macOS says EPERM of a group whose members are all dead.
    if (!["ESRCH", "EPERM"].includes(errorCode(error) ?? "")) throw error;
  }
}

/** The watcher sees descriptor 3 close when Tidyline dies, even of SIGKILL, and then ends the group. */
const WATCHED = `( (trap '' TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec sh -c "$@" 3<&-`;

/** A shell command that runs its parameters as a program and its arguments. */
export const RUN_PARAMETERS = 'exec "$@"';

/** The program and arguments for a shell command. Start it detached, with a pipe as descriptor 3. */
export const watchedShell = (command: string, parameters: readonly string[]): [string, string[]] => [
  "/bin/sh",
  ["-c", WATCHED, "sh", command, "sh", ...parameters],
];
