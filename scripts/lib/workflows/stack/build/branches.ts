import type { StackRecord } from "../../../../../schemas/stack.ts";
import { Problem, Refusal } from "../../../system/errors.ts";
import { git, gitAnswer } from "../../../system/git.ts";
import { localBranches, worktrees } from "../git/refs.ts";

type Made = StackRecord["made"];

export interface BranchPlan {
  /** For `git update-ref --stdin`. Each names the commit that it expects to find. */
  commands: string[];
  deleted: string[];
  /** Branches under the prefix that stay as they are, with the reason. */
  spared: string[];
  /** The branches that are the build's own once the commands have run. */
  made: Made;
}

export function checkBranchName(root: string, branch: string): void {
  if (branch.startsWith("-") || gitAnswer(root, ["check-ref-format", `refs/heads/${branch}`]) === undefined)
    throw new Problem(`git does not allow a branch named ${branch}. Choose another prefix or slug.`);
}

export const wasMade = (made: Made, branch: string, commit: string): boolean =>
  made.some((one) => one.branch === branch && one.commit === commit);

/** Works out how to get from the branches that there are to those `wanted`, touching only the build's own. */
export function planBranches(root: string, prefix: string, wanted: Made, earlier: Made): BranchPlan {
  const existing = localBranches(root);
  const checkedOut = new Set(worktrees(root).map(({ branch }) => branch));
  const whyNotOurs = (branch: string, commit: string): string | undefined => {
    if (wasMade(earlier, branch, commit)) return checkedOut.has(branch) ? "is checked out" : undefined;
    return earlier.some((one) => one.branch === branch)
      ? "has moved since it was built"
      : "was not made by this stack";
  };
  const plan: BranchPlan = { commands: [], deleted: [], spared: [], made: [...wanted] };

  for (const { branch, commit } of wanted) {
    const blocker = [...existing.keys()].find(
      (name) => branch.startsWith(`${name}/`) || name.startsWith(`${branch}/`),
    );
    if (blocker)
      throw new Refusal(
        `the branch ${blocker} keeps git from making ${branch}. Rename it, or pass another --prefix.`,
      );
    const current = existing.get(branch);
    if (current === commit) continue;
    const why = current && whyNotOurs(branch, current);
    if (why)
      throw new Refusal(`${branch} ${why}, so it stays as it is. Rename it, or pass another --prefix.`);
    plan.commands.push(
      current ? `update refs/heads/${branch} ${commit} ${current}` : `create refs/heads/${branch} ${commit}`,
    );
  }

  for (const [branch, commit] of existing) {
    const isBeside = branch.startsWith(`${prefix}/`) && !branch.includes("/", prefix.length + 1);
    if (!isBeside || wanted.some((one) => one.branch === branch)) continue;
    const why = whyNotOurs(branch, commit);
    if (why) {
      plan.spared.push(`${branch} ${why}`);
      plan.made.push(...earlier.filter((one) => one.branch === branch));
    } else {
      plan.commands.push(`delete refs/heads/${branch} ${commit}`);
      plan.deleted.push(branch);
    }
  }
  return plan;
}

/** All or none. */
export function moveBranches(root: string, { commands }: BranchPlan): void {
  const input = commands.map((command) => `${command}\n`).join("");
  git(root, ["update-ref", "--no-deref", "-m", "tidyline stack build", "--stdin"], { input });
}
