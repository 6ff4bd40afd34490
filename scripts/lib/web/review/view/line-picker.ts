import { signal } from "@preact/signals";
import type { FileDiff } from "../../review-shared/data.ts";
import type { LineRow, Side, SideRange } from "../diff/rows.ts";
import { draftOnLines, rangeOf } from "../model/drafts.ts";

/** Turns clicks, drags and keys on a file's line numbers into a draft. */
export class LinePicker {
  readonly dragged = signal<SideRange | undefined>(undefined);
  readonly #slice: string;
  readonly #file: FileDiff;
  #origin: { side: Side; row: LineRow } | undefined;

  constructor(slice: string, file: FileDiff) {
    this.#slice = slice;
    this.#file = file;
  }

  pick(side: Side, number: number, extend: boolean): void {
    draftOnLines(this.#slice, this.#file, side, rangeOf(number), extend);
  }

  press(side: Side, row: LineRow, button: EventTarget | null): void {
    this.#origin = { side, row };
    this.pass(row);
    const release = ({ target }: MouseEvent): void => {
      const range = this.dragged.value;
      this.#origin = undefined;
      this.dragged.value = undefined;
      // A release on the same button is a click, which has its own handler.
      if (range && target !== button) draftOnLines(this.#slice, this.#file, range.side, range, false);
    };
    addEventListener("mouseup", release, { once: true });
  }

  pass(row: LineRow): void {
    if (this.#origin) this.dragged.value = this.#rangeBetween(this.#origin.side, this.#origin.row, row);
  }

  /** A comment is on one side. Between a removed line and an added one, it takes the new lines. */
  #rangeBetween(pressed: Side, from: LineRow, to: LineRow): SideRange | undefined {
    for (const side of [pressed, "new"] as const) {
      const [first, last] = [from[side], to[side]];
      if (first && last) return { side, ...rangeOf(first.number, last.number) };
    }
    const [removed, kept] = from.new ? [to.old, from.new] : [from.old, to.new];
    const hunk = removed && this.#file.edits.findLast(({ oldAt }) => oldAt < removed.number);
    if (!hunk || !kept) return undefined;
    return { side: "new", ...rangeOf(kept.number, kept.number > hunk.newAt ? hunk.newAt + 1 : hunk.newAt) };
  }
}

/** Only a file's first line number is a tab stop. The arrow keys reach the others. */
export function stepBetweenLines(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const from = event.currentTarget;
  if (!step || !(from instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const numbers = [...(from.closest(".diff")?.querySelectorAll<HTMLElement>("button.number.stop") ?? [])];
  numbers[numbers.indexOf(from) + step]?.focus();
}
