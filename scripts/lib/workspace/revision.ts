import { byStart, type Replacement, type Span } from "../languages/text.ts";
import { firstIndexWhere } from "../system/collections.ts";

interface Move {
  from: Span;
  to: Span;
}

/** Where the text of one version of a file went in the next. */
export class Revision {
  /** Of the version that was edited. */
  readonly hash: string;
  readonly #moves: Move[] = [];

  constructor(hash: string, replacements: readonly Replacement[]) {
    this.hash = hash;
    let shift = 0;
    for (const { start, end, text } of replacements.toSorted(byStart)) {
      this.#moves.push({
        from: { start, end },
        to: { start: start + shift, end: start + shift + text.length },
      });
      shift += text.length - (end - start);
    }
  }

  /** Undefined when an edit changed part of the span. */
  forward(span: Span): Span | undefined {
    const index = firstIndexWhere(this.#moves, ({ from }) => from.end > span.start);
    const [previous, next] = [this.#moves[index - 1], this.#moves[index]];
    if (next && next.from.start < span.end) return undefined;
    const shift = previous ? previous.to.end - previous.from.end : 0;
    return { start: span.start + shift, end: span.end + shift };
  }

  /** Text that an edit wrote is traced to the start of what it replaced. */
  backward(offset: number): { offset: number; isNew: boolean } {
    const index = firstIndexWhere(this.#moves, ({ to }) => to.end > offset);
    const [previous, next] = [this.#moves[index - 1], this.#moves[index]];
    if (next && next.to.start <= offset) return { offset: next.from.start, isNew: true };
    return { offset: offset - (previous ? previous.to.end - previous.from.end : 0), isNew: false };
  }
}
