import type { Draft, Tree } from "../../project/tree.ts";
import { hashOf } from "../../system/hash.ts";
import type { Hold } from "../hold.ts";

/** What the gate laid over the tree at once: one edit, or several independent built-in fixes. */
export interface Step {
  /** One for each edit. */
  keys: string[];
  drafts: readonly Draft[];
  /** The drafts that have no evidence but the tests'. */
  provisional: readonly Draft[];
}

/** Why the tests give an edit no evidence. A hold also keeps it out at every level. */
export type Objection = string | Hold;

/** What the gate and the trial tell each other: the steps of the latest fold, and the verdicts so far. */
export class Ledger {
  steps: Step[] = [];
  /** Edits with which the tests fail, however they were graded. */
  readonly failures = new Map<string, Hold>();
  readonly unreached = new Map<string, string>();
  /** Fixes that failed together, and now take a step each. */
  readonly suspects = new Set<string>();
  /** Why the tests are evidence for nothing. */
  mistrial: Objection | undefined;
  readonly #tree: Tree;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** Names an edit that is about to be made, alike in every fold, whichever others came before it. */
  keyOf(changes: readonly Omit<Draft, "after">[]): string {
    return hashOf(
      changes.flatMap(({ path, before, replacements }) =>
        replacements.map(({ start, end, text }) => [
          path,
          this.#tree.originOfOffset(path, start).offset,
          before?.text.slice(start, end),
          text,
        ]),
      ),
    );
  }

  mustStandAlone(key: string): boolean {
    return this.failures.has(key) || this.suspects.has(key);
  }

  objectionTo(key: string): Objection | undefined {
    return this.unreached.get(key) ?? this.mistrial;
  }
}
