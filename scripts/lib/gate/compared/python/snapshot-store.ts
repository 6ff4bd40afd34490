import { lstatSync, mkdirSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { errorCode, Problem } from "../../../system/errors.ts";
import { readIfPresent, statIfPresent, writeAtomically } from "../../../system/files.ts";
import { sha256 } from "../../../system/hash.ts";

const OTHERS_MAY_WRITE = 0o022;
const DIGEST_LENGTH = 64;
/** One for each build of Tidyline that is in use, at 30 MB each. */
const SNAPSHOTS_KEPT = 3;

function isPrivate(path: string): boolean {
  const { uid, mode } = lstatSync(path);
  return !process.getuid || (uid === process.getuid() && (mode & OTHERS_MAY_WRITE) === 0);
}

/** Without a cache that can be used, Python takes a few seconds more to start. */
function unlessRefused<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch (error) {
    if (errorCode(error) || error instanceof Problem) return undefined;
    throw error;
  }
}

/**
 * Keeps the memory of a Python that has started. Whoever writes it decides every verdict, so it is kept
 * where only the user can write, and never in the project, where a clone could bring one along.
 */
export class SnapshotStore {
  readonly #folder: string;
  readonly #path: string;
  readonly #projectRoot: string;

  constructor(projectRoot: string, id: string) {
    const { XDG_CACHE_HOME: configured = "" } = process.env;
    this.#folder = join(isAbsolute(configured) ? configured : join(homedir(), ".cache"), "tidyline/python");
    this.#path = join(this.#folder, `${id}.snapshot`);
    this.#projectRoot = projectRoot;
  }

  read(): Uint8Array | undefined {
    const bytes = unlessRefused(() =>
      this.#isSafe() && isPrivate(this.#path) ? readIfPresent(this.#path) : undefined,
    );
    const snapshot = bytes?.subarray(DIGEST_LENGTH);
    return snapshot && bytes?.toString("latin1", 0, DIGEST_LENGTH) === sha256(snapshot)
      ? snapshot
      : undefined;
  }

  write(snapshot: Uint8Array): void {
    unlessRefused(() => {
      if (this.#isInProject(this.#folder)) return;
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      if (!this.#isSafe()) return;
      writeAtomically(this.#path, Buffer.concat([Buffer.from(sha256(snapshot)), snapshot]), { mode: 0o600 });
      const paths = readdirSync(this.#folder).map((name) => join(this.#folder, name));
      const timeOf = (path: string): number => statIfPresent(path)?.mtimeMs ?? 0;
      for (const path of paths.sort((a, b) => timeOf(b) - timeOf(a)).slice(SNAPSHOTS_KEPT))
        rmSync(path, { force: true });
    });
  }

  #isInProject(path: string): boolean {
    const roots = [this.#projectRoot, realpathSync(this.#projectRoot)];
    return roots.some((root) => path.startsWith(join(root, "/")));
  }

  #isSafe(): boolean {
    const real = realpathSync(this.#folder);
    return !this.#isInProject(this.#folder) && !this.#isInProject(real) && isPrivate(real);
  }
}
