import { accessSync, constants } from "node:fs";
import { dirname, join } from "node:path";
import { PENDING_JOURNAL, STATE_PATH } from "../../../state/directory.ts";
import { Skipped } from "../languages/source.ts";
import { once } from "../system/collections.ts";
import { errorCode } from "../system/errors.ts";
import { readIfPresent, statIfPresent, whyLeadsOut, whyMalformed } from "../system/files.ts";
import { type Document, decode, MAX_SOURCE_BYTES, TOO_LARGE } from "./document.ts";
import { type Listing, listFiles } from "./listing.ts";

/** Undefined when there is no such file. */
export type Contents = Document | Skipped | undefined;

/** The files as they are before any edit. */
export interface Snapshot {
  /** It is what is on the disk, so another thread or process can read the same. */
  isWorkingTree?: true;
  /** The files in which it differs from the working tree. */
  versions?: ReadonlyMap<string, Contents>;
  listing(): Listing;
  read(path: string): Contents;
  /** Why a file cannot be replaced without losing something about it. */
  whyUnwritable(path: string): string | undefined;
}

type FolderState = "present" | "missing" | Skipped;

/** Remembered, since an import is looked for in many folders that do not exist. */
type Folders = Map<string, FolderState>;

function stateOf(root: string, folder: string, folders: Folders): FolderState {
  const known = folders.get(folder);
  if (known) return known;
  let state = stateOf(root, dirname(folder), folders);
  if (state === "present") {
    const stats = statIfPresent(join(root, folder));
    const outOfBounds = stats && whyLeadsOut(join(root, folder), stats);
    if (outOfBounds) state = new Skipped(outOfBounds);
    else if (!stats?.isDirectory()) state = "missing";
  }
  folders.set(folder, state);
  return state;
}

function readFile(root: string, path: string, folders: Folders): Contents {
  try {
    const malformed = whyMalformed(path);
    const folder = malformed ? new Skipped(malformed) : stateOf(root, dirname(path), folders);
    if (folder instanceof Skipped) return folder;
    if (folder === "missing") return undefined;
    const file = `${root}/${path}`;
    const stats = statIfPresent(file);
    if (!stats) return undefined;
    if (!stats.isFile()) return new Skipped(whyLeadsOut(file, stats) ?? "not a regular file");
    if (stats.size > MAX_SOURCE_BYTES) return TOO_LARGE;
    const bytes = readIfPresent(file);
    return bytes && decode(bytes);
  } catch (error) {
    if (errorCode(error) !== "EACCES") throw error;
    return new Skipped("not readable");
  }
}

function canWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch (error) {
    return errorCode(error) === "ENOENT" && canWrite(dirname(path));
  }
}

function isUnderFile(path: string): boolean {
  const parent = statIfPresent(dirname(path));
  return parent ? !parent.isDirectory() : isUnderFile(dirname(path));
}

function whyUnwritable(root: string, path: string): string | undefined {
  const stats = statIfPresent(path);
  if (isUnderFile(path)) return "under a path that is a file, not a folder";
  if (!canWrite(dirname(path))) return "in a folder that is read-only";
  if (!stats) return undefined;
  if ((stats.mode & 0o222) === 0 || !canWrite(path)) return "read-only";
  if (stats.nlink > 1 && statIfPresent(join(root, STATE_PATH, PENDING_JOURNAL)))
    return "part of another run's unfinished write";
  if (stats.nlink > 1) return "a hard link, and replacing it would break the link";
  const user = process.geteuid?.() ?? 0;
  const keepsOwner = user === 0 || (stats.uid === user && process.getgroups?.().includes(stats.gid));
  return keepsOwner ? undefined : "owned by another user or group, and replacing it would change its owner";
}

export function workingTree(root: string): Snapshot {
  const folders: Folders = new Map([[".", "present"]]);
  return {
    isWorkingTree: true,
    listing: once(() => listFiles(root)),
    read: (path) => readFile(root, path, folders),
    whyUnwritable: (path) => whyUnwritable(root, join(root, path)),
  };
}

/** A snapshot with some files replaced by other versions, or left out. For reading only. */
export function withVersions(snapshot: Snapshot, versions: ReadonlyMap<string, Contents>): Snapshot {
  return {
    versions,
    listing: once(() => {
      const listing = snapshot.listing();
      return { ...listing, paths: [...new Set([...listing.paths, ...versions.keys()])].sort() };
    }),
    read: (path) => (versions.has(path) ? versions.get(path) : snapshot.read(path)),
    whyUnwritable: () => undefined,
  };
}
