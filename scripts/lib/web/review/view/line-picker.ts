import { signal } from "@preact/signals";
import type { FileDiff } from "../../review-shared/data.ts";
import type { Side, SideRange } from "../diff/rows.ts";
import { draftOnLines, rangeOf } from "../model/drafts.ts";

/** Turns clicks, drags and keys on a file's line numbers into a draft. */
export class LinePicker {
  readonly dragged = signal<SideRange | undefined>(undefined);
  readonly #slice: string;
  readonly #file: FileDiff;
  #origin = 0;

  constructor(slice: string, file: FileDiff) {
    this.#slice = slice;
    this.#file = file;
  }

  pick(side: Side, number: number, extend: boolean): void {
    draftOnLines(this.#slice, this.#file, side, rangeOf(number), extend);
  }

  press(side: Side, number: number): void {
    this.#origin = number;
    this.dragged.value = { side, ...rangeOf(number) };
    const release = (): void => {
      const range = this.dragged.value;
      this.dragged.value = undefined;
      // A press on one line ends in a click.
      if (range && range.start < range.end) draftOnLines(this.#slice, this.#file, side, range, false);
    };
    addEventListener("mouseup", release, { once: true });
  }

  pass(numbers: Record<Side, number | undefined>): void {
    const side = this.dragged.value?.side;
    const number = side && numbers[side];
    if (side && number) this.dragged.value = { side, ...rangeOf(this.#origin, number) };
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
