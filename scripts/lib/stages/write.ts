import { type Finding, withoutGrade } from "../../../schemas/records.ts";
import { withDependents } from "../../../state/dependence.ts";
import { asWriter, writeChanges } from "../../../state/journal.ts";
import type { Run } from "../../../state/runs.ts";
import { currentBytes } from "../../../state/swap.ts";
import type { FileChange } from "../../../state/transaction.ts";
import { groupBy } from "../system/collections.ts";
import { gitFields } from "../system/git.ts";
import { warn } from "../system/terminal.ts";
import { listSome } from "../system/words.ts";
import { modesOfMoved } from "../workspace/git/moves.ts";
import type { Project } from "../workspace/project.ts";
import { isRepository } from "../workspace/root.ts";
import type { TextChange } from "../workspace/tree.ts";
import { groupsUsedMeanwhile } from "./meanwhile.ts";
import { isAccepted, withOutcome } from "./outcome.ts";

/** Files that one finding edits together get one number, since they are only right together. */
function groupsOf(accepted: readonly Finding[]): Map<string, number> {
  const groups = new Map<string, number>();
  for (const [number, { edits = [] }] of accepted.entries()) {
    const paths = new Set(edits.map(({ file }) => file));
    const joined = new Set([...paths].flatMap((path) => groups.get(path) ?? []));
    const [group = number] = joined;
    for (const [path, other] of joined.size > 1 ? groups : []) if (joined.has(other)) groups.set(path, group);
    for (const path of paths) groups.set(path, group);
  }
  return groups;
}

/** A file can have moved only to one that is edited together with it. */
function modesIn(
  root: string,
  changes: readonly TextChange[],
  groups: Map<string, number>,
): Map<string, number> {
  const together = [...groupBy(changes, ({ path }) => groups.get(path)).values()];
  return new Map(
    together.flatMap((own) => [
      ...modesOfMoved(
        root,
        own.map(({ path, after }) => [path, after]),
      ),
    ]),
  );
}

/** The groups that must not be written, each with the file whose change is the reason. */
function staleGroups(project: Project, changes: readonly FileChange[]): Map<number, string | undefined> {
  const causes = groupsUsedMeanwhile(project, changes);
  const versions = changes.map((change) => {
    const now = currentBytes(project.root, change.path);
    const isAsRead = now && change.before ? now.equals(change.before) : now === change.before;
    if (!isAsRead) causes.set(change.group, change.path);
    return isAsRead ? [change] : [change, { ...change, after: now }];
  });
  const reached = withDependents(causes.keys(), versions.flat());
  return new Map([...reached].map(([group, origin]) => [group, causes.get(origin)]));
}

function warnIfStaged(root: string, paths: string[]): void {
  if (!isRepository(root)) return;
  const staged = new Set(
    gitFields(root, "diff", ["--cached", "--name-only", "--no-renames", "--no-ext-diff"]),
  );
  const affected = paths.filter((path) => staged.has(path));
  if (affected.length > 0)
    warn(`the edits are not staged. To commit them, \`git add\` again: ${listSome(affected, 8)}`);
}

/**
 * Writes the edits that the gate laid over the tree, and gives each finding its outcome. This is the
 * only code that changes source. A file that changed since it was read is left alone.
 */
export async function writeAccepted(
  judged: readonly Finding[],
  project: Project,
  run: Run,
): Promise<Finding[]> {
  const { root, state, tree } = project;
  const accepted = judged.filter(isAccepted);
  const groups = groupsOf(accepted);
  // The tests passed with all of the edits, and never saw a part of them.
  const isOneGroup = accepted.some(({ evidence }) => evidence === "tested");
  const groupOf = (path: string): number => (isOneGroup ? 0 : (groups.get(path) ?? 0));
  const { written, stale } = await asWriter(state, () => {
    const edited = tree.changes();
    const modes = modesIn(root, edited, groups);
    const changes = edited.map(
      ({ path, before, after }): FileChange => ({
        path,
        before: before?.bytes() ?? null,
        after: after?.bytes() ?? null,
        group: groupOf(path),
        mode: modes.get(path),
      }),
    );
    const stale = staleGroups(project, changes);
    const fresh = changes.filter(({ group }) => !stale.has(group));
    if (fresh.length > 0) writeChanges(state, `${run.name}/journal`, fresh);
    return { written: fresh.map(({ path }) => path), stale };
  });
  if (written.length > 0) warnIfStaged(root, written);

  return judged.map((finding) => {
    const changed = isAccepted(finding) && stale.get(groupOf(finding.edits?.[0]?.file ?? ""));
    if (!changed) return withOutcome(finding);
    return withOutcome({
      ...withoutGrade(finding),
      held: "stale",
      reason: `${changed} has changed since it was reviewed`,
    });
  });
}
