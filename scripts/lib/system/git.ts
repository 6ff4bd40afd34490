import { spawnSync } from "node:child_process";
import { errorCode, Problem } from "./errors.ts";

// `git diff` would otherwise rewrite the index, and `[id].ts` would also match `i.ts`.
const READ_ONLY = ["--no-optional-locks", "--literal-pathspecs", "-c", "diff.autoRefreshIndex=false"];

interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

export interface GitCall {
  input?: string | Buffer | undefined;
  env?: NodeJS.ProcessEnv;
  /** As for `git -c`. */
  settings?: readonly string[];
}

// Not execa: loading it takes longer than most of these calls, and every command makes them.
export function spawnGit(root: string, args: readonly string[], call: GitCall = {}): GitResult {
  const { input = "", env, settings = [] } = call;
  const all = [...READ_ONLY, ...settings.flatMap((setting) => ["-c", setting]), ...args];
  const result = spawnSync("git", all, { cwd: root, input, env, maxBuffer: 2 ** 31 });
  if (errorCode(result.error) === "ENOENT") throw new Problem("git was not found. Install it and try again.");
  if (result.error && errorCode(result.error) !== "EPIPE") throw result.error;
  return { ok: result.status === 0, stdout: result.stdout, stderr: result.stderr.toString() };
}

export function git(root: string, args: readonly string[], call?: GitCall): Buffer {
  const { ok, stdout, stderr } = spawnGit(root, args, call);
  if (ok) return stdout;
  const [cause] = stderr.replace(/^(fatal|error): /, "").split("\n");
  throw new Problem(`git ${args[0]} failed: ${cause}. Check that \`git status\` works here.`);
}

/** The one-line answer of a command, or undefined when git says no. */
export function gitAnswer(root: string, args: readonly string[]): string | undefined {
  const { ok, stdout } = spawnGit(root, args);
  return ok ? stdout.toString().trim() : undefined;
}

/** The NUL-separated fields of a command's output. */
export function gitFields(root: string, command: string, args: readonly string[], input?: string): string[] {
  return git(root, [command, "-z", ...args], { input })
    .toString()
    .split("\0")
    .slice(0, -1);
}

/** The contents of the blobs with these object ids. */
export function gitBlobs(root: string, ids: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const output = git(root, ["cat-file", "--batch"], { input: `${ids.join("\n")}\n` });
  let position = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", position) + 1;
    const size = output.toString("latin1", position, start).split(" ")[2];
    if (size === undefined) throw new Problem(`git lacks the object ${id}. Run \`git fetch\` and try again.`);
    blobs.set(id, output.subarray(start, start + Number(size)));
    position = start + Number(size) + 1;
  }
  return blobs;
}
