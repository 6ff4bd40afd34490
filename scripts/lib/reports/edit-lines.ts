import { diffLines } from "diff";
import type { Edit } from "../../../schemas/records.ts";

const MAX_EDIT_LENGTH = 1000;
const UNCHANGED_LINES_SHOWN = 4;

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

const marked = (mark: string, text: string): string[] => linesOf(text).map((line) => mark + line);

function linesOfEdit(edit: Edit): string[] {
  const [before, after] = [edit.old_string ?? "", edit.new_string ?? ""];
  const parts = diffLines(before, after, { maxEditLength: MAX_EDIT_LENGTH, ignoreNewlineAtEof: true });
  if (!parts) return [...marked("-", before), ...marked("+", after)];
  return parts.flatMap(({ added, removed, value }) => {
    if (added || removed) return marked(added ? "+" : "-", value);
    const lines = marked(" ", value);
    return lines.length > UNCHANGED_LINES_SHOWN + 1
      ? [...lines.slice(0, 2), " …", ...lines.slice(-2)]
      : lines;
  });
}

/** The lines that edits remove and add, each after its `-` or `+`. */
export const changedLines = (edits: readonly Edit[]): string[] =>
  edits.flatMap(linesOfEdit).filter((line) => /^[-+]/.test(line));

/** A finding's edits as the lines of a diff, from the record alone. */
export const editLines = (edits: readonly Edit[], ownFile: string): string[] =>
  edits.flatMap((edit) => [...(edit.file === ownFile ? [] : [`@@ ${edit.file}`]), ...linesOfEdit(edit)]);
