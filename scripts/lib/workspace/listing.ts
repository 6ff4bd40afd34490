import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../system/collections.ts";
import { errorCode } from "../system/errors.ts";
import { gitFields } from "../system/git.ts";
import { warn } from "../system/terminal.ts";
import { isInstalledOrCached } from "./paths.ts";
import { isRepository } from "./root.ts";

const REGULAR_FILE = /^100/;
const NOT_OWN_CODE = ["linguist-generated", "linguist-vendored"];
const SUBMODULE = "160000";
/** Another repository, a virtual environment, or a tool's cache. */
const FOREIGN_MARKS = [".git", "pyvenv.cfg", "CACHEDIR.TAG"];

export interface Listing {
  /** Tracked and unignored files, sorted. */
  paths: string[];
  untracked: Set<string>;
  /** Listed files that are off limits, with the reason. */
  excluded: Map<string, string>;
  /** A sparse checkout leaves out files that could use what is here. */
  isSparse: boolean;
  /** Submodules and nested repositories. Only a listing of a repository's working tree has them. */
  nested?: string[];
}

function markedByAttributes(root: string, paths: string[]): [path: string, reason: string][] {
  // With `--all`, git prints nothing for a file that has no attributes, which is several times quicker.
  const fields = gitFields(
    root,
    "check-attr",
    ["--stdin", "--all"],
    paths.map((path) => `${path}\0`).join(""),
  );
  const marked: [string, string][] = [];
  for (let index = 0; index < fields.length; index += 3) {
    const [path = "", attribute = "", value] = fields.slice(index, index + 3);
    if (NOT_OWN_CODE.includes(attribute) && (value === "set" || value === "true"))
      marked.push([path, `marked ${attribute} in git`]);
  }
  return marked;
}

function listRepository(root: string): Listing {
  const listing: Listing = { paths: [], untracked: new Set(), excluded: new Map(), isSparse: false };
  const found = new Set<string>();
  const nested: string[] = [];
  for (const entry of gitFields(root, "ls-files", ["-t", "--stage", "--others", "--exclude-standard"])) {
    const [, tag, mode = "", stage, tracked] = /^([^?]) (\d+) \w+ (\d)\t(.*)$/s.exec(entry) ?? [];
    const path = tracked ?? entry.slice("? ".length);
    const isFile = tracked ? REGULAR_FILE.test(mode) : !path.endsWith("/");
    if (isFile) found.add(path);
    else if (!tracked || mode === SUBMODULE) nested.push(path);
    if (isFile && !tracked) listing.untracked.add(path);
    if (tracked && stage !== "0") listing.excluded.set(path, "in a merge conflict");
    listing.isSparse ||= tag === "S";
  }
  listing.paths = [...found].sort(compareText);
  for (const [path, reason] of markedByAttributes(root, listing.paths)) listing.excluded.set(path, reason);
  return { ...listing, nested };
}

function* walk(root: string, folder: string): Generator<string> {
  try {
    const entries = readdirSync(join(root, folder), { withFileTypes: true });
    if (folder && entries.some(({ name }) => FOREIGN_MARKS.includes(name))) return;
    for (const entry of entries) {
      if (entry.isFile()) yield folder + entry.name;
      const isOwnCode = !isInstalledOrCached(entry.name) && !entry.name.startsWith(".");
      if (entry.isDirectory() && isOwnCode) yield* walk(root, `${folder}${entry.name}/`);
    }
  } catch (error) {
    if (errorCode(error) !== "EACCES") throw error;
    warn(`skipped ${folder}: permission denied`);
  }
}

export function listFiles(root: string): Listing {
  if (isRepository(root)) return listRepository(root);
  return {
    paths: [...walk(root, "")].sort(compareText),
    untracked: new Set(),
    excluded: new Map(),
    isSparse: false,
  };
}
