import type { Source } from "../../languages/source.ts";
import { contains, overlaps, type Span } from "../../languages/text.ts";

/** Text to put before and after a span, so that a call is made whenever the span runs. */
export interface Probe extends Span {
  open(call: string): string;
  close: string;
}

/** Code that may not run even though what is around it does: a statement, a function, a branch. */
export interface Region extends Span {
  probe: Probe;
}

/** How one language's code is probed. */
export interface Anatomy {
  /** The first is the whole file. An outer region comes before those in it. */
  regions: Region[];
  /** Types and the like, which no test can run. */
  neverRun: Span[];
  /** Defines the function that `callTo` calls, which appends a probe's number to a file once. */
  recorder(hitsFile: string): { offset: number; text: string }[];
  callTo(probe: number): string;
}

const BLANKED = "\0";

function blank(text: string, spans: readonly Span[]): string {
  const characters = text.split("");
  for (const { start, end } of spans) characters.fill(BLANKED, start, end);
  return characters.join("");
}

/** A version of a file, seen as the regions that a test can be shown to run. */
export class ProbeMap {
  readonly source: Source;
  readonly #anatomy: Anatomy;
  readonly #code: string;

  constructor(source: Source, anatomy: Anatomy) {
    this.source = source;
    this.#anatomy = anatomy;
    this.#code = blank(source.text, [...source.comments, ...anatomy.neverRun]);
  }

  get regions(): readonly Region[] {
    return this.#anatomy.regions;
  }

  /** The regions that all have to run for the whole of a span to, by their index. */
  regionsOf(changed: Span): number[] {
    const span = this.#codeIn(changed);
    if (!span) return [];
    const around = this.regions.findLastIndex((region) => contains(region, span));
    const inside = this.regions.flatMap((region, index) =>
      overlaps(region, span) && !contains(region, span) ? index : [],
    );
    return [around, ...inside];
  }

  /** The text with a probe in each of these regions, which records the number that goes with it. */
  plant(numbers: ReadonlyMap<number, number>, hitsFile: string): string {
    const { recorder, callTo } = this.#anatomy;
    const probes = this.regions.flatMap(({ probe }, index) => {
      const number = numbers.get(index);
      return number === undefined ? [] : { ...probe, call: callTo(number) };
    });
    // The sort is stable. At one offset, inner probes close, and then outer ones open.
    const insertions = [
      ...probes.toReversed().map(({ end, close }) => ({ offset: end, text: close })),
      ...recorder(hitsFile),
      ...probes.map(({ start, open, call }) => ({ offset: start, text: open(call) })),
    ].sort((a, b) => a.offset - b.offset);
    const { text } = this.source;
    const pieces = insertions.map(
      (insertion, index) => text.slice(insertions[index - 1]?.offset ?? 0, insertion.offset) + insertion.text,
    );
    return pieces.join("") + text.slice(insertions.at(-1)?.offset);
  }

  /** Bare white space stays, as indentation and line breaks can be code. */
  #codeIn({ start, end }: Span): Span | undefined {
    const text = this.#code.slice(start, end);
    const spaced = text.replaceAll(BLANKED, " ");
    if (spaced.trim() === "") return text.includes(BLANKED) ? undefined : { start, end };
    return { start: end - spaced.trimStart().length, end: start + spaced.trimEnd().length };
  }
}

export const probeAt = (offset: number, open: Probe["open"]): Probe => ({
  start: offset,
  end: offset,
  open,
  close: "",
});
