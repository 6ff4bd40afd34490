import type { BuiltSlice, MetaSlice, StackRecord } from "../../../../../schemas/stack.ts";
import { Refusal } from "../../../system/errors.ts";
import { listSome } from "../../../system/words.ts";
import { findCommit, isAncestor, uncommittedPaths } from "../git/refs.ts";

export interface Link {
  meta: MetaSlice;
  built: BuiltSlice;
  base: string;
}

/** The slices of `meta.json`, once it is certain that they are those of the last build, one on another. */
export function chainOf(root: string, slices: readonly MetaSlice[], record: StackRecord): Link[] {
  if (slices.length === 0)
    throw new Refusal("there are no slices to show. Run `tidyline stack build` again.");
  let previous: BuiltSlice | undefined;
  return slices.map((meta) => {
    const refusal = (why: string) =>
      new Refusal(`slice ${meta.slug}: ${why}. Run \`tidyline stack build\` again.`);
    const head = findCommit(root, meta.head);
    const built = record.slices.find(({ commit }) => commit === head);
    if (!built) throw refusal(`its head ${meta.head} is not a commit that the last build made`);
    const base = findCommit(root, meta.base);
    if (previous && base !== previous.commit)
      throw refusal(`its base ${meta.base} is not the previous head, ${previous.branch}`);
    if (!base || base === head || !isAncestor(root, base, built.commit))
      throw refusal(`its base ${meta.base} is not under its head`);
    previous = built;
    return { meta, built, base };
  });
}

export function refuseUncommittedEdits(root: string): void {
  const paths = uncommittedPaths(root, "no");
  if (paths.length > 0)
    throw new Refusal(
      `the page would leave out uncommitted edits to ${listSome(paths)}. Commit or stash them.`,
    );
}
