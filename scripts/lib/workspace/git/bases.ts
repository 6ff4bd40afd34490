import { Problem } from "../../system/errors.ts";
import { gitAnswer } from "../../system/git.ts";

const USUAL_DEFAULT_BRANCHES = ["main", "master", "trunk", "develop"];
const SHALLOW_ADVICE =
  "This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

const resolve = (root: string, ref: string): string | undefined =>
  gitAnswer(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);

function missingBase(root: string, cause: string, nextStep: string): Problem {
  const isShallow = gitAnswer(root, ["rev-parse", "--is-shallow-repository"]) === "true";
  return new Problem(`${cause}. ${isShallow ? SHALLOW_ADVICE : nextStep}`);
}

export function commitOf(root: string, ref: string): string {
  const commit = resolve(root, ref);
  if (commit) return commit;
  throw missingBase(root, `git has no commit called ${ref || '""'}`, "Name one branch, tag or commit.");
}

/** Before the first commit, everything is new. */
export function headOrEmpty(root: string): string {
  const base = resolve(root, "HEAD") ?? gitAnswer(root, ["hash-object", "-t", "tree", "--stdin"]);
  if (!base) throw new Problem("git cannot read this repository. Check that `git status` works here.");
  return base;
}

/** The default branch, as it is here and on the remote. On that branch itself, the remote counts. */
function defaultBranchTips(root: string): string[] {
  const fromRemote = gitAnswer(root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])?.replace(
    "origin/",
    "",
  );
  const current = gitAnswer(root, ["symbolic-ref", "--short", "HEAD"]);
  for (const name of fromRemote ? [fromRemote] : USUAL_DEFAULT_BRANCHES) {
    const [local, remote] = [
      resolve(root, `refs/heads/${name}`),
      resolve(root, `refs/remotes/origin/${name}`),
    ];
    const tips = [remote, remote && name === current ? undefined : local].filter((tip) => tip !== undefined);
    if (tips.length > 0) return tips;
  }
  return [];
}

export function branchPoint(root: string): string {
  if (!resolve(root, "HEAD")) return headOrEmpty(root);
  const tips = defaultBranchTips(root);
  const base = tips.length > 0 && gitAnswer(root, ["merge-base", "HEAD", ...tips]);
  if (base) return base;
  throw missingBase(
    root,
    "cannot find where this branch left the default branch",
    "Name a commit with --base.",
  );
}
