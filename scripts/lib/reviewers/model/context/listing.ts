import type { Lines } from "../../../languages/text.ts";
import { clip } from "../../../system/words.ts";

const OUTLINE_WIDTH = 100;
export const GAP = "…";

/** What to show of a file. `references/prompts/listing.md` tells the model how to read it. */
export interface Selection {
  shown: ReadonlySet<number>;
  /** Lines that stand for the code that they begin. */
  outline?: ReadonlySet<number>;
  added?: ReadonlySet<number>;
  /** By the line that now follows them. */
  removed?: ReadonlyMap<number, string[]>;
  /** Lines that were not added are cut to this many characters. */
  width?: number;
  marksGaps?: boolean;
}

const cut = (text: string, width: number): string =>
  text.length > width ? `${text.slice(0, width).toWellFormed()}${GAP}` : text;

/** Each selected line after its number and a mark, with a row for each gap. */
export function listingOf(
  lines: Lines,
  { shown, outline, added, removed, width = Infinity, marksGaps = true }: Selection,
): string {
  const rows: string[] = [];
  for (let line = 1; line <= lines.count + 1; line += 1) {
    rows.push(...(removed?.get(line) ?? []).map((text) => `- ${cut(text, width)}`));
    if (line > lines.count) break;
    if (added?.has(line)) rows.push(`${line}+ ${lines.textOf(line)}`);
    else if (shown.has(line)) rows.push(`${line}| ${cut(lines.textOf(line), width)}`);
    else if (outline?.has(line))
      rows.push(`${line}: ${lines.indentOf(line)}${clip(lines.textOf(line), OUTLINE_WIDTH)}`);
    else if (shown.has(line - 1)) rows.push(GAP);
  }
  return rows.filter((row) => marksGaps || row !== GAP).join("\n");
}
