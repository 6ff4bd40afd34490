import type { Overlay } from "../../../diagnostics/typescript/checker.ts";
import type { TextChange } from "../../../workspace/tree.ts";
import type { Fault, FaultFinder } from "./faults.ts";

/** One edit, as the type checker sees it. */
export interface TypedEdit {
  key: string;
  paths: readonly string[];
  /** Lazy, since a fix in a batch has no text of its own until someone asks. */
  changes(): readonly TextChange[];
  /** The files to check because of it. None for an edit to comments. */
  checked: readonly string[];
}

/** The files as some edits leave them. */
export function overlayAfter(edits: readonly TypedEdit[]): Overlay {
  const latest = new Map(edits.flatMap((edit) => edit.paths.map((path) => [path, edit] as const)));
  return new Map(
    [...latest].map(([path, edit]) => [path, edit.changes().find((change) => change.path === path)?.after]),
  );
}

/** The edit before which a fault is absent and after which it is there. All of `edits` together have it. */
export async function blame(
  finder: FaultFinder,
  edits: readonly TypedEdit[],
  fault: Fault,
): Promise<TypedEdit> {
  // Most faults come from the file's own edits, which are few.
  const own = edits.filter(({ paths }) => paths.includes(fault.path));
  const isOwn =
    own.length === edits.length || (own.length > 0 && (await finder.has(overlayAfter(own), fault)));
  const suspects = isOwn ? own : edits;
  let [good, bad] = [0, suspects.length];
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1;
    if (await finder.has(overlayAfter(suspects.slice(0, middle)), fault)) bad = middle;
    else good = middle;
  }
  return suspects[good] as TypedEdit;
}
