import { diffArrays } from "diff";
import type { LineRange } from "../../../../schemas/records.ts";

/** Past this many differences an exact diff costs too much, and only lines with new text count. */
const MAX_EDIT_LENGTH = 2000;
const COMMENT_LINE = /^(\/\/|\/\*|\*|#)/;

/** Indentation and line ends are left out: a line that was only shifted is not new. */
export function trimmedLines(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** The 1-based lines that `after` adds. A comment that only moved is not among them. */
export function addedLines(before: string, after: string): number[] {
  const [old, current] = [trimmedLines(before), trimmedLines(after)];
  const [oldTexts, currentTexts] = [new Set(old), new Set(current)];
  const numbered = current.map((text, index) => ({ text, line: index + 1 }));
  const added = numbered.filter(({ text }) => !oldTexts.has(text)).map(({ line }) => line);

  const shared = numbered.filter(({ text }) => oldTexts.has(text));
  const parts = diffArrays(
    old.filter((text) => currentTexts.has(text)),
    shared.map(({ text }) => text),
    { maxEditLength: MAX_EDIT_LENGTH },
  );
  const removed = new Set(parts?.flatMap((part) => (part.removed ? part.value : [])));
  let position = 0;
  for (const part of parts?.filter(({ removed }) => !removed) ?? []) {
    for (const { text, line } of part.added ? shared.slice(position, position + part.count) : []) {
      if (!(removed.has(text) && COMMENT_LINE.test(text))) added.push(line);
    }
    position += part.count;
  }
  return added.sort((a, b) => a - b);
}

export function toRanges(lines: readonly number[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}
