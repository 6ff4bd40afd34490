import {
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, isMissing, Problem } from "./errors.ts";

const MAX_NAME_LENGTH = 255;
const ORDINARY_PATH = /^\w[\w.-]*(\/\w[\w.-]*)*$/;
/** Half of Linux's limit, which leaves room for the root. */
export const MAX_PATH_LENGTH = 2048;

export function statIfPresent(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error) || ["ENAMETOOLONG", "ELOOP"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Reads a file that is not a symbolic link. */
export function readIfPresent(path: string): Buffer | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch (error) {
    if (isMissing(error)) return undefined;
    if (errorCode(error) === "ELOOP")
      throw new Problem(`${path} is a symbolic link. Replace it with a file.`);
    throw error;
  }
  try {
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

interface NewFileOptions {
  mode?: number | undefined;
  owner?: { uid: number; gid: number } | undefined;
  /** Wait until the bytes are on the disk. */
  durable?: boolean;
}

/** Creates a file that must not exist yet, and leaves nothing behind on failure. */
export function writeNewFile(path: string, data: string | Uint8Array, options: NewFileOptions = {}): void {
  const { mode, owner, durable } = options;
  const descriptor = openSync(path, "wx", mode === undefined ? 0o666 : 0o600);
  try {
    writeFileSync(descriptor, data);
    if (owner) {
      const { uid, gid } = fstatSync(descriptor);
      if (uid !== owner.uid || gid !== owner.gid) fchownSync(descriptor, owner.uid, owner.gid);
    }
    if (mode !== undefined) fchmodSync(descriptor, mode);
    if (durable) fsyncSync(descriptor);
  } catch (error) {
    rmSync(path, { force: true });
    throw Object.assign(error as Error, { path });
  } finally {
    closeSync(descriptor);
  }
}

/** Waits until the names in these folders are on the disk, where the system can do that. */
export function syncFolders(folders: readonly string[]): void {
  for (const folder of new Set(folders)) {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(folder, "r");
      fsyncSync(descriptor);
    } catch (error) {
      if (!["EINVAL", "ENOTSUP", "EPERM", "EACCES", "EISDIR"].includes(errorCode(error) ?? "")) throw error;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

/** The name under which this process prepares a file or folder, or takes one apart. */
export const temporaryFor = (path: string): string =>
  join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);

/** The id of the process that gave this name, if it is such a one. */
export const writerOfTemporary = (name: string): number | undefined =>
  Number(/^\..+\.(\d+)\.tmp$/.exec(name)?.[1]) || undefined;

/** The file appears by rename, so one that exists is complete. */
export function writeAtomically(path: string, data: string | Uint8Array, options: NewFileOptions = {}): void {
  const temporary = temporaryFor(path);
  rmSync(temporary, { force: true });
  try {
    writeNewFile(temporary, data, options);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw Object.assign(error as Error, { path });
  }
}

/** Why a record's path cannot name a file of the repository, judging by the path alone. */
export function whyMalformed(path: string): string | undefined {
  if (path.length <= MAX_NAME_LENGTH && ORDINARY_PATH.test(path)) return undefined;
  const parts = path.split("/");
  if (path.startsWith("/") || parts.includes("..")) return "outside the repository";
  if (parts.some((part) => part.toLowerCase() === ".git")) return "under .git";
  if (path.length > MAX_PATH_LENGTH || parts.some((part) => part.length > MAX_NAME_LENGTH))
    return "too long for a path";
  if (path.includes("\0") || !path.isWellFormed() || parts.some((part) => part === "" || part === ".")) {
    return "not a plain path from the repository root";
  }
  return undefined;
}

/** Why one step of a path leads out of the repository. */
export function whyLeadsOut(path: string, stats: Stats): string | undefined {
  if (stats.isSymbolicLink()) return "reached through a symbolic link";
  return stats.isDirectory() && statIfPresent(join(path, ".git")) ? "inside another repository" : undefined;
}

/** Why a path does not lead to a place inside the repository itself. */
export function whyOutOfBounds(root: string, path: string): string | undefined {
  const malformed = whyMalformed(path);
  if (malformed) return malformed;
  let current = root;
  for (const part of path.split("/")) {
    current = join(current, part);
    const stats = statIfPresent(current);
    if (!stats) return undefined;
    const why = whyLeadsOut(current, stats);
    if (why) return why;
  }
  return undefined;
}
