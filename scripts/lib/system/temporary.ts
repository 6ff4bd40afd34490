import { chmodSync, mkdtempSync, readdirSync, realpathSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode, Problem } from "./errors.ts";
import { statIfPresent } from "./files.ts";
import { onInterruption } from "./interruption.ts";
import { isAlive, startTimeOf } from "./processes.ts";
import { figure } from "./words.ts";

const NAME = /^tidyline-scratch-(\d+)-(\d+)-\w{6}$/;
/** In another container a living owner cannot be seen, so only a folder this old counts as abandoned. */
const ABANDONED_MS = 24 * 3600_000;

function makeWritable(path: string): void {
  if (!statIfPresent(path)?.isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) makeWritable(join(path, name));
}

/** Removes a file, a link or a whole folder, even one that was made read-only. */
export function removeAll(path: string): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  try {
    remove();
  } catch (error) {
    if (!["EACCES", "EPERM"].includes(errorCode(error) ?? "")) throw error;
    makeWritable(path);
    remove();
  }
}

function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    const [, pid, started = ""] = NAME.exec(name) ?? [];
    const stats = pid ? statIfPresent(join(parent, name)) : undefined;
    const isOldAndOurs =
      stats && stats.uid === process.getuid?.() && Date.now() - stats.mtimeMs > ABANDONED_MS;
    if (isOldAndOurs && !isAlive(Number(pid), started)) removeAll(join(parent, name));
  }
}

/** A private folder that goes even when a signal ends the process. After SIGKILL, a later run removes it. */
export class TemporaryFolder {
  readonly path: string;
  readonly #cancelCleanUp: () => Promise<void>;

  constructor(bytesNeeded: number) {
    const parent = realpathSync(tmpdir());
    removeAbandoned(parent);
    const { bavail, bsize } = statfsSync(parent);
    if (bytesNeeded > bavail * bsize) {
      throw new Problem(
        `a scratch copy needs ${figure(Math.ceil(bytesNeeded / 2 ** 20))} MB, more than ${parent} has free. Set TMPDIR to a larger disk.`,
      );
    }
    this.path = mkdtempSync(join(parent, `tidyline-scratch-${process.pid}-${startTimeOf(process.pid)}-`));
    this.#cancelCleanUp = onInterruption(() => removeAll(this.path));
  }

  async remove(): Promise<void> {
    removeAll(this.path);
    await this.#cancelCleanUp();
  }
}
