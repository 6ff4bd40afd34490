import { join } from "node:path";
import { git } from "../../../system/git.ts";
import { TemporaryFolder } from "../../../system/temporary.ts";
import type { GitChange } from "../../../workspace/git/changes.ts";

/** With these, an index holds exactly what it is given, and changing it runs nothing. */
const PLAIN_INDEX = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.splitIndex=false",
  "core.sparseCheckout=false",
  "core.ignoreCase=false",
  "core.protectNTFS=false",
];

export type IndexCommand = (args: readonly string[], input?: Buffer) => string;

/** Runs git on an index that starts as a commit's tree, and is not the user's. */
export async function withScratchIndex<Result>(
  root: string,
  commit: string,
  work: (run: IndexCommand) => Result,
): Promise<Result> {
  const folder = new TemporaryFolder(0);
  const env = { ...process.env, GIT_INDEX_FILE: join(folder.path, "index") };
  const run: IndexCommand = (args, input) =>
    git(root, args, { input, env, settings: PLAIN_INDEX }).toString().trim();
  try {
    run(["read-tree", commit]);
    return work(run);
  } finally {
    await folder.remove();
  }
}

/** Deletions go first, to make room where a file becomes a folder. */
export function stage(run: IndexCommand, changes: readonly GitChange[]): void {
  const lines = changes
    .toSorted((a, b) => Number(Boolean(a.after)) - Number(Boolean(b.after)))
    .map(({ rawPath, before, after }) => `${after?.mode ?? 0} ${(after ?? before)?.id}\t${rawPath}\0`);
  run(["update-index", "-z", "--index-info"], Buffer.from(lines.join(""), "latin1"));
}

/** Written whole, so that no setting, clock or signature changes its id. */
export function writeCommit(
  root: string,
  tree: string,
  parent: string,
  identity: string,
  message: string,
): string {
  const input = `tree ${tree}\nparent ${parent}\nauthor ${identity}\ncommitter ${identity}\n\n${message.trim()}\n`;
  return git(root, ["hash-object", "-t", "commit", "-w", "--stdin"], { input }).toString().trim();
}
