import { linesOf } from "../../../web/review-shared/data.ts";
import type { GitChange } from "../../../workspace/git/changes.ts";
import type { History } from "../git/history.ts";

/** What one commit did to a file, with that commit's place in the branch. */
export interface Step {
  commit: number;
  change: GitChange;
}

/** The commit that a file's change is owed to: the one that added it, or else wrote most of its new lines. */
export function originOf(history: History, change: GitChange, steps: readonly Step[]): number | undefined {
  if (!change.before || steps.length < 2) return steps[0]?.commit;
  const linesAt = (entry: GitChange["after"]): string[] => linesOf(history.textOf(entry) ?? "");
  const unclaimed = new Set(linesAt(change.after));
  for (const line of linesAt(change.before)) unclaimed.delete(line);
  const shares = steps.map(({ commit, change: { after } }) => ({
    commit,
    lines: linesAt(after).filter((line) => unclaimed.delete(line)).length,
  }));
  return shares.sort((a, b) => b.lines - a.lines)[0]?.commit;
}
