import { relative, resolve, sep } from "node:path";
import { Problem } from "../../system/errors.ts";
import { statIfPresent } from "../../system/files.ts";
import { gitAnswer, gitFields } from "../../system/git.ts";
import { commitOf, headOrEmpty } from "../../workspace/git/bases.ts";
import { fromRoot } from "../../workspace/root.ts";

export interface Request {
  /** The id of a commit or a tree. */
  base: string;
  /** Undefined for the working tree. */
  tip: string | undefined;
  /** From the root. With none, everything is compared. */
  paths: string[];
}

type Ends = Pick<Request, "base" | "tip">;

const RANGE = /^(.*?)(\.{2,3})(?!\/)(.*)$/;
const FULL_ID = /^[0-9a-f]{40,64}$/;

function treeOf(root: string, revision: string): string {
  const tree = gitAnswer(root, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${revision}^{tree}`,
  ]);
  if (tree) return tree;
  if (revision === "HEAD") return headOrEmpty(root);
  if (revision && statIfPresent(resolve(revision)))
    throw new Problem(`${revision} is a path, not a revision. Put paths after \`--\`.`);
  if (FULL_ID.test(revision)) {
    throw new Problem(
      `git has no commit or snapshot called ${revision}. Fetch it if it is a commit; \`git gc\` removes old snapshots.`,
    );
  }
  return commitOf(root, revision);
}

function mergeBase(root: string, left: string, right: string): string {
  const base = gitAnswer(root, ["merge-base", commitOf(root, left), commitOf(root, right)]);
  if (base) return base;
  throw new Problem(
    `${left} and ${right} share no commit here. In a shallow clone, run \`git fetch --unshallow\`.`,
  );
}

/** `A..B` and `A...B` mean what they do to `git diff`. */
function endsOf(root: string, revisions: readonly string[]): Ends {
  const [first = "HEAD", second] = revisions;
  if (revisions.length > 2) throw new Problem("compare takes at most two revisions. Put paths after `--`.");
  const [, from, dots, to] = (first !== ".." && RANGE.exec(first)) || [];
  if (!dots)
    return { base: treeOf(root, first), tip: second === undefined ? undefined : treeOf(root, second) };
  if (second !== undefined) throw new Problem(`${first} already names both ends. Put paths after \`--\`.`);
  const [left, right] = [from || "HEAD", to || "HEAD"];
  return {
    base: dots === ".." ? treeOf(root, left) : mergeBase(root, left, right),
    tip: treeOf(root, right),
  };
}

/** The path may be gone from the disk. One that neither end has is refused, or a typo would read as `same`. */
function pathIn(root: string, { base, tip }: Ends, typed: string): string {
  const plain = relative(root, resolve(typed)).split(sep).join("/");
  const path = /^\.\.(\/|$)/.test(plain) ? fromRoot(root, typed) : plain;
  const isIn = (tree: string | undefined): boolean =>
    (tree
      ? gitFields(root, "ls-tree", [tree, "--", path])
      : gitFields(root, "ls-files", ["--cached", "--others", "--exclude-standard", "--", path])
    ).length > 0;
  if (path === "" || isIn(base) || isIn(tip)) return path;
  throw new Problem(
    `${typed} is in neither version. Paths start from the current folder, and git must not ignore them.`,
  );
}

export function requestFrom(root: string, revisions: readonly string[], typed: readonly string[]): Request {
  const ends = endsOf(root, revisions);
  return { ...ends, paths: typed.map((path) => pathIn(root, ends, path)) };
}
