import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod/mini";
import { validate } from "../schemas/primitives.ts";
import { FORMAT } from "../schemas/stored.ts";
import { errorCode, Problem } from "../scripts/lib/system/errors.ts";
import {
  readIfPresent,
  statIfPresent,
  whyOutOfBounds,
  writeAtomically,
} from "../scripts/lib/system/files.ts";
import { gitFields } from "../scripts/lib/system/git.ts";

export const STATE_PATH = ".agents/local/state";
/** Exists from before a write's first change until after its last, when it moves in with its backups. */
export const PENDING_JOURNAL = "journal.pending.json";

/** Runs hold copies of source, which may hold a key. */
const OWNER_ONLY = 0o700;

function closeToOthers(folder: string): void {
  try {
    if (((statIfPresent(folder)?.mode ?? 0) & 0o077) !== 0) chmodSync(folder, OWNER_ONLY);
  } catch (error) {
    // It is another user's, or on a file system without modes.
    if (!["EPERM", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
  }
}

/** The one folder in which Tidyline stores anything. Opening it creates nothing. */
export class StateDirectory {
  readonly root: string;
  readonly path: string;

  /** State that came with a clone, or that points elsewhere, is not ours and is never read. */
  constructor(root: string) {
    this.root = root;
    this.path = this.#checked(STATE_PATH);
    const mayBeTracked = statIfPresent(this.path) && statIfPresent(join(root, ".git"));
    if (mayBeTracked && gitFields(root, "ls-files", ["--", STATE_PATH]).length > 0) {
      throw new Problem(
        `${STATE_PATH} is tracked in git, so it did not come from this machine. Remove it: git rm -r ${STATE_PATH}`,
      );
    }
  }

  resolve(name: string): string {
    return this.#checked(`${STATE_PATH}/${name}`);
  }

  makeFolder(name: string): string {
    const folder = this.resolve(name);
    mkdirSync(this.path, { recursive: true });
    // This also closes what an earlier release stored there.
    closeToOthers(this.path);
    const ignoreFile = join(this.path, ".gitignore");
    if (!statIfPresent(ignoreFile)) writeAtomically(ignoreFile, "*\n");
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    return folder;
  }

  #checked(path: string): string {
    const why = whyOutOfBounds(this.root, path);
    if (why) throw new Problem(`${path} is ${why}, so Tidyline will not use it. Make it a plain folder.`);
    return join(this.root, path);
  }
}

/** Reads a stored JSON file that carries a format number. */
export function readStored<Data>(path: string, schema: z.ZodMiniType<Data>): Data | undefined {
  const bytes = readIfPresent(path);
  if (!bytes) return undefined;
  const damaged = (why: string): Problem =>
    new Problem(`${path} is damaged (${why}). Move it away to go on.`);
  let stored: { format?: unknown } | null;
  try {
    stored = JSON.parse(bytes.toString());
  } catch (error) {
    throw damaged((error as Error).message);
  }
  if (typeof stored?.format === "number" && stored.format > FORMAT) {
    throw new Problem(
      `${path} has format ${stored.format}, and this Tidyline reads format ${FORMAT}. Upgrade it.`,
    );
  }
  const { data, problem } = validate(schema, stored);
  if (problem !== undefined) throw damaged(problem);
  return data;
}

export const toStored = (data: object): string => `${JSON.stringify(data, null, 2)}\n`;
