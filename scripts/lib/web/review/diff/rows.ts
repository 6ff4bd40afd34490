import type { LineRange } from "../../review-shared/anchors.ts";
import { type Edit, linesOf } from "../../review-shared/data.ts";
import { pairLines } from "./words.ts";

export type Side = "old" | "new";
export type SideRange = LineRange & { side: Side };

export interface Line {
  number: number;
  text: string;
  isChanged: boolean;
  /** The line of the other side that this one is a version of. */
  partner?: string | undefined;
  lacksNewline: boolean;
}

interface Placed {
  /** Grows down the file, and stays the same when more lines are shown. */
  position: number;
}

export type LineRow = Placed & { old?: Line | undefined; new?: Line | undefined };

/** Unchanged lines that are left out, by their numbers on the new side. */
export interface Gap extends Placed {
  hidden: LineRange;
  /** The declaration that the lines below are in. */
  heading: string;
  isFirst: boolean;
  isLast: boolean;
}

export type Row = LineRow | Gap;

export const CONTEXT = 3;
/** A gap's own row would save too little. */
const FEWEST_HIDDEN = 4;
const DECLARATION = /^[\p{L}_$]/u;

class Version {
  readonly lines: string[];
  readonly #endsInNewline: boolean;

  constructor(text: string) {
    this.lines = linesOf(text);
    this.#endsInNewline = text.endsWith("\n");
  }

  at(index: number, isChanged: boolean): Line {
    const lacksNewline = isChanged && !this.#endsInNewline && index === this.lines.length - 1;
    return { number: index + 1, text: this.lines[index] ?? "", isChanged, lacksNewline };
  }

  changed(at: number, length: number): Line[] {
    return Array.from({ length }, (_, offset) => this.at(at + offset, true));
  }
}

function changedRows(old: Version, current: Version, edit: Edit, isSplit: boolean): LineRow[] {
  const [removed, added] = [old.changed(edit.oldAt, edit.removed), current.changed(edit.newAt, edit.added)];
  const textsOf = (lines: Line[]) => lines.map(({ text }) => text);
  const pairs = pairLines(textsOf(removed), textsOf(added));
  const sideBySide: Omit<LineRow, "position">[] = [];
  let [left, right] = [0, 0];
  for (const [oldIndex, newIndex] of [...pairs, [removed.length, added.length] as const]) {
    while (left < oldIndex || right < newIndex)
      sideBySide.push({
        old: left < oldIndex ? removed[left++] : undefined,
        new: right < newIndex ? added[right++] : undefined,
      });
    const [before, after] = [removed[left++], added[right++]];
    if (!before || !after) break;
    [before.partner, after.partner] = [after.text, before.text];
    sideBySide.push({ old: before, new: after });
  }
  const rows = isSplit
    ? sideBySide
    : [...removed.map((line) => ({ old: line })), ...added.map((line) => ({ new: line }))];
  return rows.map((row, index) => ({ ...row, position: edit.oldAt + edit.newAt + index }));
}

/** A file's diff as the page lays it out. `pinned` lines are shown even far from any change. */
export function rowsOf(
  texts: Record<Side, string>,
  edits: readonly Edit[],
  pinned: readonly SideRange[],
  isSplit: boolean,
): Row[] {
  const [old, current] = [new Version(texts.old), new Version(texts.new)];
  const total = current.lines.length;
  const rows: Row[] = [];

  const addUnchanged = (from: number, to: number, oldShift: number): void => {
    const isShown = (index: number): boolean =>
      (from + (from + oldShift) > 0 && index - from < CONTEXT) ||
      (to + (to + oldShift) < total + old.lines.length && to - index <= CONTEXT) ||
      pinned.some(({ side, start, end }) => {
        const number = index + 1 + (side === "old" ? oldShift : 0);
        return number >= start && number <= end;
      });
    const positionOf = (index: number): number => 2 * index + oldShift;
    for (let index = from; index < to; ) {
      let next = index;
      while (next < to && !isShown(next)) next += 1;
      if (next - index >= FEWEST_HIDDEN) {
        const isLast = next === total && to + oldShift === old.lines.length;
        const heading = isLast
          ? ""
          : current.lines.slice(index, next).findLast((line) => DECLARATION.test(line));
        const hidden = { start: index + 1, end: next };
        rows.push({
          position: positionOf(index),
          hidden,
          heading: heading ?? "",
          isFirst: rows.length === 0,
          isLast,
        });
        index = next;
      }
      for (; index <= next && index < to; index += 1)
        rows.push({
          position: positionOf(index),
          old: old.at(index + oldShift, false),
          new: current.at(index, false),
        });
    }
  };

  let done = 0;
  for (const edit of edits) {
    addUnchanged(done, edit.newAt, edit.oldAt - edit.newAt);
    for (const row of changedRows(old, current, edit, isSplit)) rows.push(row);
    done = edit.newAt + edit.added;
  }
  addUnchanged(done, total, old.lines.length - total);
  return rows;
}
