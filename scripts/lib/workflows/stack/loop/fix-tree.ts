import { relative, resolve } from "node:path";
import { Problem } from "../../../system/errors.ts";
import { whyMalformed } from "../../../system/files.ts";
import { git } from "../../../system/git.ts";
import { withScratchIndex } from "../git/scratch-index.ts";

export function fromRoot(root: string, typed: string): string {
  const path = relative(root, resolve(typed));
  const why = path && whyMalformed(path);
  if (why) throw new Problem(`${typed} is ${why}. Name the files of the fix.`);
  return path;
}

const fieldsOf = (output: Buffer): string[] => output.toString("latin1").split("\0").slice(0, -1);

const asInput = (rawPaths: readonly string[]): Buffer =>
  Buffer.from(rawPaths.map((path) => `${path}\0`).join(""), "latin1");

/** The raw paths that git would look at under these. It passes over a sparse or assumed-unchanged file. */
function candidatesUnder(root: string, head: string, paths: readonly string[]): string[] {
  const listing = ["ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard", "--"];
  const pathspecs = paths.map((path) => path || ".");
  const entries = fieldsOf(git(root, [...listing, ...pathspecs]));
  const pathOf = (entry: string): string => entry.slice("H ".length).replace(/\/$/, "");
  const passedOver = new Set(entries.filter((entry) => /^[Sa-z]/.test(entry)).map(pathOf));
  // The index has forgotten what `git rm` or `git mv` took away.
  const committed = fieldsOf(git(root, ["ls-tree", "-r", "-z", "--name-only", head, "--", ...pathspecs]));
  return [...new Set([...committed, ...entries.map(pathOf)])].filter((path) => !passedOver.has(path));
}

/** The tree that committing these paths would give. */
export const treeWith = (root: string, head: string, paths: readonly string[]): Promise<string> =>
  withScratchIndex(root, head, (run) => {
    const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    run(update, asInput(candidatesUnder(root, head, paths)));
    return run(["write-tree"]);
  });
