import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runShell } from "../shell.ts";
import { TemporaryFolder } from "../temporary.ts";
import { bubblewrap } from "./bubblewrap.ts";
import type { Sandbox } from "./sandbox.ts";
import { sandboxExec } from "./sandbox-exec.ts";
import { unshare } from "./unshare.ts";

const CHECK_SECONDS = 30;
const IS_MAC = process.platform === "darwin";

/** What a user can do when no sandbox is found. */
export const SANDBOX_REMEDY = IS_MAC
  ? "run Tidyline where sandbox-exec works, outside any other sandbox"
  : "install bubblewrap and allow user namespaces";

/** A program can be installed and still be refused, as in most containers, so it is tried on two files. */
async function confines(sandbox: Sandbox): Promise<boolean> {
  const folder = new TemporaryFolder(0);
  try {
    const inside = join(folder.path, "inside");
    mkdirSync(inside);
    const { exitCode } = await runShell("echo >../refused; echo >allowed", {
      cwd: inside,
      launcher: sandbox.launcher(inside, inside),
      seconds: CHECK_SECONDS,
    });
    return exitCode === 0 && readdirSync(folder.path).length === 1 && readdirSync(inside).includes("allowed");
  } finally {
    await folder.remove();
  }
}

/** The first sandbox that works on this machine. */
export async function findSandbox(): Promise<Sandbox | undefined> {
  for (const sandbox of IS_MAC ? [sandboxExec] : [bubblewrap, unshare])
    if (await confines(sandbox)) return sandbox;
  return undefined;
}
