import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { join, posix } from "node:path";
import { Skipped } from "../../languages/source.ts";
import { errorCode } from "../../system/errors.ts";
import { readIfPresent, statIfPresent, whyOutOfBounds } from "../../system/files.ts";
import { gitFields } from "../../system/git.ts";
import { hashOf } from "../../system/hash.ts";
import { encodingOf } from "../../system/input.ts";
import { Document, MAX_SOURCE_BYTES } from "../document.ts";
import { type Listing, listFiles } from "../listing.ts";
import { foldersAbove, isCode } from "../paths.ts";
import { isRepository } from "../root.ts";
import type { Tree } from "../tree.ts";

const MOST_ENTRIES = 200_000;
const MOST_BYTES = 256 * 1024 * 1024;
const SNIFFED_BYTES = 4096;
/** It is an embedded image or the like. */
const OVERLONG_WORD = /(?<![\w+/=])[\w+/=]{400}[\w+/=]+/g;
const HALF_OVERLONG = 200;

/** Installed packages, caches and build output, which only repeat the project's code or know nothing of it. */
const DERIVED_FOLDER =
  /^(\..*|node_modules|bower_components|site-packages|__pycache__|dist|_?build|out|target|coverage|htmlcov|.*\.egg-info)$/;
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];
const MAY_NAME_CODE =
  /(\.(ipynb|pyw|[qR]md|mdx|astro|html?|j2|jinja2?|ejs|hbs|sql|sh|ps1|bat|ya?ml|toml|ini|cfg|conf)|file)$/;

const isDerived = (folder: string): boolean => DERIVED_FOLDER.test(posix.basename(folder));

const mayUseCode = (path: string): boolean => isCode(path) || MAY_NAME_CODE.test(path);

/** The files that Tidyline does not review but that can still use the project's code. They are only searched. */
export interface HiddenFiles {
  documents: ReadonlyMap<string, Document>;
  /** False when some could not be read, so that any name may have a user. */
  isComplete: boolean;
}

/** Ignored files and folders, nested repositories and submodules. */
function unlistedRoots(root: string, { nested }: Listing): string[] {
  if (!isRepository(root)) return [""];
  const ignored = gitFields(root, "ls-files", ["--others", "--ignored", "--exclude-standard", "--directory"]);
  return [...(nested ?? listFiles(root).nested ?? []), ...ignored].map((path) => path.replace(/\/$/, ""));
}

/** Another checkout of this repository uses its own copy of the code. */
function isWorktree(folder: string): boolean {
  const link = join(folder, ".git");
  return statIfPresent(link)?.isFile() === true && /\/worktrees\/[^/]+$/.test(String(readIfPresent(link)));
}

function entriesOf(root: string, folder: string): string[] {
  const entries = readdirSync(join(root, folder), { withFileTypes: true });
  const isForeign = entries.some(({ name }) => ENVIRONMENT_MARKS.includes(name));
  if (folder && (isForeign || isWorktree(join(root, folder)))) return [];
  return entries
    .filter((entry) => entry.isDirectory() || mayUseCode(entry.name))
    .map(({ name }) => posix.join(folder, name));
}

/** Undefined for a file that looks binary. */
function sniffEncoding(file: string): string | undefined {
  const start = Buffer.alloc(SNIFFED_BYTES);
  const descriptor = openSync(file, "r");
  try {
    const length = readSync(descriptor, start);
    const encoding = encodingOf(start);
    return encoding === "utf-8" && start.subarray(0, length).includes(0) ? undefined : encoding;
  } finally {
    closeSync(descriptor);
  }
}

/** An overlong word fills at least one block of half its length, and looking at those is far quicker than a search. */
function mayHaveOverlongWord(text: string): boolean {
  for (let at = 0; at + HALF_OVERLONG <= text.length; at += HALF_OVERLONG)
    if (!/[^\w+/=]/.test(text.slice(at, at + HALF_OVERLONG))) return true;
  return false;
}

function textOf(file: string, encoding: string | undefined): string {
  const bytes = readIfPresent(file) ?? Buffer.alloc(0);
  const decoded = encoding?.startsWith("utf-16") ? new TextDecoder(encoding).decode(bytes) : bytes.toString();
  // UTF-16 with no byte order mark shows its ASCII names once the zeros are gone.
  const text = decoded.replaceAll("\0", "");
  return mayHaveOverlongWord(text) ? text.replace(OVERLONG_WORD, "") : text;
}

export function readHiddenFiles(root: string, tree: Tree): HiddenFiles {
  const listing = tree.snapshot.listing();
  const listed = new Set(listing.paths);
  const unread = [...listed].filter(
    (path) => mayUseCode(path) && tree.original(path) instanceof Skipped && !whyOutOfBounds(root, path),
  );
  const unlisted = unlistedRoots(root, listing).filter((path) => !foldersAbove(path).some(isDerived));
  const pending = new Set([...unread, ...unlisted]);
  const documents = new Map<string, Document>();
  let [bytes, isComplete] = [0, true];
  for (const path of pending) {
    if (pending.size > MOST_ENTRIES) return { documents, isComplete: false };
    try {
      const file = join(root, path);
      const stats = statIfPresent(file);
      if (stats?.isDirectory() && !isDerived(path))
        for (const entry of entriesOf(root, path)) if (!listed.has(entry)) pending.add(entry);
      if (!stats?.isFile() || !mayUseCode(path)) continue;
      const encoding = sniffEncoding(file);
      // A video may be named `.ts`.
      if (!encoding && stats.size > MAX_SOURCE_BYTES) continue;
      bytes += stats.size;
      if (bytes > MOST_BYTES) return { documents, isComplete: false };
      documents.set(path, new Document(textOf(file, encoding)));
    } catch (error) {
      if (errorCode(error) !== "EACCES") throw error;
      // A closed folder is most often a database's volume, and its code could not run as this user.
      isComplete &&= !mayUseCode(path);
    }
  }
  return { documents, isComplete };
}

export const stampOfHidden = ({ documents, isComplete }: HiddenFiles): string =>
  hashOf([isComplete, [...documents].map(([path, document]) => [path, document.hash()])]);
