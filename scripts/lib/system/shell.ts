import { onInterruption } from "./interruption.ts";
import { RUN_PARAMETERS, signalGroup } from "./processes.ts";

/** From the request to end, at the deadline, until the kill. */
const GRACE_MS = 2000;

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
  onOutput?(text: string, stream: "stdout" | "stderr"): void;
}

export interface ShellEnd {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
}

/** Runs a user's command line in a process group of its own, and leaves none of that group behind. */
export async function runShell(command: string, call: ShellCall): Promise<ShellEnd> {
  const { cwd, env = process.env, parameters = [], launcher, input = "", seconds, signal, onOutput } = call;
  // execa is loaded only here, so that a run which starts no command does not wait for it.
  const { startGroup } = await import("./process-group.ts");
  const options = {
    cwd,
    env,
    input,
    timeout: seconds * 1000 + GRACE_MS,
    ...(signal && { cancelSignal: signal }),
  };
  const leader = launcher
    ? startGroup(RUN_PARAMETERS, [...launcher, "sh", "-c", command, "sh", ...parameters], options)
    : startGroup(command, parameters, options);
  const cancelCleanUp = onInterruption(() => signalGroup(leader.pid, "SIGKILL"));
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    signalGroup(leader.pid, "SIGTERM");
  }, seconds * 1000);
  leader.on("exit", () => clearTimeout(deadline));
  for (const stream of ["stdout", "stderr"] as const)
    leader[stream].setEncoding("utf8").on("data", (text: string) => onOutput?.(text, stream));

  const { exitCode = null, cause } = await leader;
  clearTimeout(deadline);
  await cancelCleanUp();
  if (leader.pid === undefined) throw cause;
  return { exitCode, timedOut };
}
