// A model quotes other context in each round, so its edits are told apart by what they change.
import type { Edit, Finding } from "../../../../schemas/records.ts";
import { differingSpans } from "../../languages/text.ts";
import { changedLines } from "../../reports/edit-lines.ts";
import type { Tree } from "../../workspace/tree.ts";

type Proposal = Finding & { edits: Edit[] };

const squeezed = (text: string): string => text.replace(/\s+/g, "");

function changeIn({ old_string, new_string }: Edit): string[] {
  const [old, current] = [squeezed(old_string ?? ""), squeezed(new_string ?? "")];
  const [removed, added] = differingSpans(old, current);
  return [old.slice(removed.start, removed.end), current.slice(added.start, added.end)];
}

/** Equal for two proposals that make the same change to the same line. */
export const gistOf = ({ file, grep, edits }: Proposal): string =>
  JSON.stringify([file, grep, edits.map(changeIn)]);

/** Whether other edits have changed a line that this one would. */
export function isMoot(tree: Tree, { file, edits }: Proposal): boolean {
  const text = squeezed(tree.document(file)?.text ?? "");
  return changedLines(edits).some((line) => line.startsWith("-") && !text.includes(squeezed(line.slice(1))));
}

/** Whether a later proposal has the aim of a refused one, and so takes its place among the notes. */
export const isSecondTry = (later: Finding, refused: Finding): boolean =>
  later.file === refused.file &&
  (later.refusal === refused.refusal || (later.smell === refused.smell && later.cat === refused.cat));
