import type { Span } from "../../../languages/text.ts";

/** The characters of a text that some spans cover. The spans may overlap, and be many. */
export class Coverage {
  readonly #isCovered: Uint8Array;

  constructor(text: string, spans: readonly Span[] = []) {
    this.#isCovered = new Uint8Array(text.length);
    this.add(spans);
  }

  add(spans: readonly Span[]): void {
    for (const { start, end } of spans) this.#isCovered.fill(1, start, end);
  }

  isFree({ start, end }: Span): boolean {
    return !this.#isCovered.subarray(start, end).includes(1);
  }
}
