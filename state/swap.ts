import { linkSync, renameSync, rmSync, type Stats } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../scripts/lib/system/errors.ts";
import { readIfPresent, statIfPresent, whyOutOfBounds } from "../scripts/lib/system/files.ts";
import { sha256 } from "../scripts/lib/system/hash.ts";

/** A file's bytes now, null when there is none, and undefined when something else is there. */
export function currentBytes(root: string, path: string): Buffer | null | undefined {
  if (whyOutOfBounds(root, path)) return undefined;
  const stats = statIfPresent(join(root, path));
  if (stats && !stats.isFile()) return undefined;
  return readIfPresent(join(root, path)) ?? null;
}

/** As `currentBytes`, with their hash in their place. */
export function currentHash(root: string, path: string): string | null | undefined {
  const bytes = currentBytes(root, path);
  return bytes && sha256(bytes);
}

export const isSameFile = (one: Stats | undefined, other: Stats | undefined): boolean =>
  one !== undefined && one.ino === other?.ino && one.dev === other.dev;

/** A second name cannot be had on every file system, across two of them, or on a full one. */
function whereSupported(giveName: () => void): boolean {
  try {
    giveName();
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw error;
    return false;
  }
}

export interface Swap {
  path: string;
  /** The hash that the file must still have; null when there must be none. */
  expected: string | null;
  /** The file that takes its place; null deletes it. */
  source: string | null;
  /** Where its inode stays, with whatever an editor that has it open writes. */
  keptAs: string;
}

/** Unlike a rename, a link never replaces a file that has just appeared. */
function create(source: string, target: string): void {
  if (whereSupported(() => linkSync(source, target))) rmSync(source);
  else renameSync(source, target);
}

function replace(root: string, { path, expected, source, keptAs }: Swap): boolean {
  const target = join(root, path);
  const seen = statIfPresent(target);
  if (expected && source) whereSupported(() => linkSync(target, keptAs));
  if (currentHash(root, path) !== expected) return false;
  if (!source) {
    if (!whereSupported(() => renameSync(target, keptAs))) rmSync(target);
  } else if (!expected) {
    create(source, target);
  } else {
    // A save by rename brings a new inode, which no link keeps, so this is the very last thing to look at.
    if (!isSameFile(seen, statIfPresent(target))) return false;
    renameSync(source, target);
  }
  return true;
}

/** Replaces, creates or deletes one file in a single step. False when it has changed, and so is left alone. */
export function swap(root: string, wanted: Swap): boolean {
  try {
    return replace(root, wanted);
  } catch (error) {
    const isRace = ["ENOENT", "EEXIST"].includes(errorCode(error) ?? "");
    if (isRace && currentHash(root, wanted.path) !== wanted.expected) return false;
    throw error;
  }
}
