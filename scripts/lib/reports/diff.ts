import { formatPatch, type StructuredPatchHunk, structuredPatch } from "diff";
import { hasEdits } from "../../../schemas/records.ts";
import { Hold } from "../gate/hold.ts";
import { type Placement, place, toDraft } from "../gate/placement.ts";
import { DisjointSpans } from "../languages/text.ts";
import type { Secrets } from "../system/secrets.ts";
import { type Paint, plain, printable, type Style, warn } from "../system/terminal.ts";
import { count } from "../system/words.ts";
import type { TextChange, Tree } from "../workspace/tree.ts";
import type { Report } from "./report.ts";

const LINE_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

const CONTEXT = 3;
/** No file has this line to remove, so no tool applies the hunk. */
const REFUSAL = "-[Tidyline hid a secret in this hunk, so it cannot be applied]";

function redacted(hunk: StructuredPatchHunk, secrets: Secrets): StructuredPatchHunk {
  const lines = hunk.lines.map((line) => line.charAt(0) + secrets.hide(line.slice(1)));
  if (lines.every((line, index) => line === hunk.lines[index])) return hunk;
  return { ...hunk, oldLines: hunk.oldLines + 1, lines: [REFUSAL, ...lines] };
}

/** With less context a hunk may pass a secret by. `git apply` needs one line of it. */
function patchOf(change: TextChange, secrets: Secrets | undefined, context = CONTEXT): string {
  const { path, before, after } = change;
  const [from, to] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
  const patch = structuredPatch(
    from,
    to,
    before?.wholeText ?? "",
    after?.wholeText ?? "",
    undefined,
    undefined,
    { context },
  );
  const hunks = patch.hunks.map((hunk) => (secrets ? redacted(hunk, secrets) : hunk));
  if (hunks.some((hunk, index) => hunk !== patch.hunks[index])) {
    if (context > 1) return patchOf(change, secrets, context - 1);
    warn(`the diff of ${path} has a secret hidden, so it is for reading and will not apply.`);
  }
  return formatPatch({ ...patch, hunks, isGit: true, isCreate: !before, isDelete: !after });
}

/** A patch that `git apply` takes. On a terminal it is for reading, so control characters are spelled out. */
export function unifiedDiff(changes: readonly TextChange[], paint: Paint, secrets?: Secrets): string {
  const patch = changes.map((change) => patchOf(change, secrets)).join("");
  if (paint === plain) return patch;
  return patch.replace(/([^\n]*?)\r?\n/g, (_, line: string) => {
    const style = /^(diff|---|\+\+\+) /.test(line) ? "bold" : LINE_STYLES[line.charAt(0)];
    return `${style ? paint(style, printable(line)) : printable(line)}\n`;
  });
}

/** Edits that do not overlap are laid over the tree at once, which keeps a file with thousands of them quick. */
class Overlay {
  readonly #tree: Tree;
  readonly #pending = new Map<string, { placement: Placement; taken: DisjointSpans }>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  tryAdd(placements: Placement[] | Hold): boolean {
    if (placements instanceof Hold) return false;
    const fits = placements.every(({ path, replacements, deletesFile, before }) => {
      const pending = this.#pending.get(path);
      return (
        !pending ||
        (before &&
          !deletesFile &&
          !pending.placement.deletesFile &&
          replacements.every((span) => pending.taken.isFree(span)))
      );
    });
    for (const placement of fits ? placements : []) {
      const pending = this.#pending.get(placement.path) ?? {
        placement: { ...placement, replacements: [] },
        taken: new DisjointSpans(),
      };
      this.#pending.set(placement.path, pending);
      for (const replacement of placement.replacements) {
        pending.taken.take(replacement);
        pending.placement.replacements.push(replacement);
      }
    }
    return fits;
  }

  flush(): void {
    for (const { placement } of this.#pending.values()) this.#tree.accept(toDraft(placement));
    this.#pending.clear();
  }
}

/** The edits that are not held, as one patch. It does not grade them: `verify` does. */
export const diff: Report = async (findings, { openTree, paint, secrets }) => {
  const tree = await openTree();
  const overlay = new Overlay(tree);
  let leftOut = 0;
  for (const { edits } of findings.filter(hasEdits).filter(({ held }) => !held)) {
    if (overlay.tryAdd(place(tree, edits))) continue;
    overlay.flush();
    if (!overlay.tryAdd(place(tree, edits))) leftOut += 1;
  }
  overlay.flush();
  if (leftOut > 0) warn(`left out ${count(leftOut, "edit")} that did not fit the files as they are now.`);
  return unifiedDiff(tree.changes(), paint, secrets);
};
