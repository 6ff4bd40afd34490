import { execa, type Options } from "execa";
import { signalGroup, watchedShell } from "./processes.ts";

/** A daemon that left the group can hold a pipe open for ever. */
const DRAIN_MS = 2000;

type GroupOptions = Pick<Options, "cwd" | "env" | "input" | "timeout" | "cancelSignal">;

/**
 * Starts `sh -c COMMAND sh PARAMETER...` as the leader of a process group. The whole group is killed when the leader
 * ends or Tidyline dies. Output is only streamed, so each caller keeps as much as it can afford.
 */
export function startGroup(command: string, parameters: readonly string[], options: GroupOptions) {
  const leader = execa(...watchedShell(command, parameters), {
    ...options,
    extendEnv: false,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    detached: true,
    killSignal: "SIGKILL",
    buffer: false,
    reject: false,
  });
  // execa signals only the process that it started.
  leader.on("exit", () => {
    signalGroup(leader.pid, "SIGKILL");
    setTimeout(() => {
      for (const stream of leader.stdio) stream.destroy();
    }, DRAIN_MS).unref();
  });
  return leader;
}
