import { runShell, type ShellCall } from "../system/shell.ts";
import { MAX_ANSWER_BYTES, type Request, ROLE_VARIABLE, tooLate, tooLong } from "./backend.ts";

const STDERR_KEPT = 8000;
const LOOK_UP_SECONDS = 30;

interface ChildCall extends Pick<ShellCall, "cwd" | "env" | "parameters" | "input"> {
  /** By earlier programs of the same dispatch. */
  secondsUsed?: number;
}

export interface ChildResult {
  exitCode: number | null;
  stdout: string;
  /** Only its end. */
  stderr: string;
}

/** Whether the shell knows a program, builtin or keyword by this name. */
export async function shellKnows(name: string, cwd: string): Promise<boolean> {
  const { exitCode } = await runShell('command -v -- "$1"', {
    cwd,
    parameters: [name],
    seconds: LOOK_UP_SECONDS,
  });
  return exitCode === 0;
}

/** Runs a reviewer's program. It and all that it started end at the deadline, or when it prints too much. */
export async function runChild(
  command: string,
  { role, model, seconds }: Request,
  { env, secondsUsed = 0, ...call }: ChildCall,
): Promise<ChildResult> {
  const overflow = new AbortController();
  let [stdout, stderr, bytes] = ["", "", 0];
  const { exitCode, timedOut } = await runShell(command, {
    ...call,
    env: { ...process.env, ...env, [ROLE_VARIABLE]: role, TIDYLINE_MODEL: model ?? "" },
    seconds: Math.max(seconds - secondsUsed, 0),
    signal: overflow.signal,
    onOutput(text, stream) {
      if (stream === "stderr") {
        stderr = (stderr + text).slice(-STDERR_KEPT);
        return;
      }
      bytes += Buffer.byteLength(text);
      if (bytes > MAX_ANSWER_BYTES) overflow.abort();
      else stdout += text;
    },
  });
  if (overflow.signal.aborted) throw tooLong();
  if (timedOut) throw tooLate(seconds);
  return { exitCode, stdout, stderr };
}

/** `it exited with 1: its last error, or its last line` */
export function describeExit({ exitCode, stderr }: ChildResult): string {
  const lines = stderr.trim().split("\n");
  const why = lines.findLast((line) => /^\w*error:/i.test(line)) ?? lines.at(-1);
  return `${exitCode === null ? "it was killed" : `it exited with ${exitCode}`}${why ? `: ${why}` : ""}`;
}
