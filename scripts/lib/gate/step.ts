import { hashOf } from "../system/hash.ts";
import type { Draft, Tree } from "../workspace/tree.ts";

/** What the gate laid over the tree at once: one edit, or several independent built-in fixes. */
export interface Step {
  /** One for each edit. */
  keys: string[];
  drafts: readonly Draft[];
  /** The drafts that have no evidence but the tests'. */
  provisional: readonly Draft[];
}

/** Names an edit that is about to be made, alike in every fold, whichever others came before it. */
export function keyOf(tree: Tree, changes: readonly Omit<Draft, "after">[]): string {
  return hashOf(
    changes.flatMap(({ path, before, replacements }) =>
      replacements.map(({ start, end, text }) => [
        path,
        tree.originOfOffset(path, start).offset,
        before?.text.slice(start, end),
        text,
      ]),
    ),
  );
}
