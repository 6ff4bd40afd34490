import type { Source } from "../../languages/source.ts";
import { applyReplacements, contains, overlaps, type Span } from "../../languages/text.ts";
import { clip } from "../../system/words.ts";
import type { Decision } from "../sharpness/goals.ts";

/** What a probe watches: a region, by its index, or a decision. */
export type Target = number | Decision;

export const WHOLE_FILE = 0;

/** The line that a probe records when its target goes one way. */
export const hitOf = (probe: number, way: number): string => `${probe}:${way}`;

/** Text to put before and after a span, so that a call is made whenever the span runs. */
export interface Probe extends Span {
  open(call: string): string;
  close: string;
}

export interface Wrapping extends Span {
  open: string;
  close: string;
}

/** Code that may not run even though what is around it does: a statement, a function, a branch. */
export interface Region extends Span {
  probe: Probe;
}

/** How one language's code is probed. */
export interface Instrumentation {
  /** The first is the whole file. An outer region comes before those in it. */
  regions: Region[];
  /** Types and the like, which no test can run. */
  neverRun: Span[];
  /** Defines the functions that probes call, which append each hit to a file once. */
  recorder(hitsFile: string): { offset: number; text: string }[];
  callTo(probe: number): string;
  /** Text around a decision, which records the way that it goes and leaves its value alone. */
  watch(decision: Decision, probe: number): Wrapping;
  /** An expression that throws. */
  crash: string;
}

const BLANKED = "\0";

function blank(text: string, spans: readonly Span[]): string {
  const characters = text.split("");
  for (const { start, end } of spans) characters.fill(BLANKED, start, end);
  return characters.join("");
}

/** A probe of no width is a statement, which goes before an expression that starts there. */
const outerFirst = (a: Span, b: Span): number =>
  a.start - b.start || Number(b.start === b.end) - Number(a.start === a.end) || b.end - a.end;

/** A version of a file, seen as the regions that a test can be shown to run. */
export class ProbeMap {
  readonly source: Source;
  readonly #instrumentation: Instrumentation;
  readonly #code: string;

  constructor(source: Source, instrumentation: Instrumentation) {
    this.source = source;
    this.#instrumentation = instrumentation;
    this.#code = blank(source.text, [...source.comments, ...instrumentation.neverRun]);
  }

  startOf(region: number): number {
    return this.#regionAt(region).start;
  }

  quote(region: number): string {
    const { start, end } = this.#regionAt(region);
    return `\`${clip(this.source.text.slice(start, end), 50)}\``;
  }

  regionAround(span: Span): number {
    return this.#instrumentation.regions.findLastIndex((region) => contains(region, span));
  }

  /** The regions that all have to run for the whole of a span to, by their index. */
  regionsOf(changed: Span): number[] {
    const span = this.#codeIn(changed);
    if (!span) return [];
    const inside = this.#instrumentation.regions.flatMap((region, index) =>
      overlaps(region, span) && !contains(region, span) ? index : [],
    );
    return [this.regionAround(span), ...inside];
  }

  /** The text with a probe at each target, which records the number that goes with it. */
  plant(targets: readonly (readonly [number, Target])[], hitsFile: string): string {
    const { recorder, callTo, watch } = this.#instrumentation;
    const orderOf = (target: Target): number =>
      typeof target === "number" ? target : Number.MAX_SAFE_INTEGER;
    const probes = targets
      .toSorted(([, a], [, b]) => orderOf(a) - orderOf(b))
      .map(([number, target]) =>
        typeof target === "number" ? this.#wrapping(target, callTo(number)) : watch(target, number),
      )
      .sort(outerFirst);
    // The sort is stable. At one offset, inner probes close, and then outer ones open.
    const insertions = [
      ...probes.toReversed().map(({ end, close }) => ({ offset: end, text: close })),
      ...recorder(hitsFile),
      ...probes.map(({ start, open }) => ({ offset: start, text: open })),
    ].sort((a, b) => a.offset - b.offset);
    const { text } = this.source;
    const pieces = insertions.map(
      (insertion, index) => text.slice(insertions[index - 1]?.offset ?? 0, insertion.offset) + insertion.text,
    );
    return pieces.join("") + text.slice(insertions.at(-1)?.offset);
  }

  /** The text with an error thrown wherever a region would run. */
  withCrashIn(region: number): string {
    const { start, end, open, close } = this.#wrapping(region, this.#instrumentation.crash);
    const { text } = this.source;
    return applyReplacements(text, [{ start, end, text: open + text.slice(start, end) + close }]);
  }

  #regionAt(index: number): Region {
    return this.#instrumentation.regions[index] as Region;
  }

  #wrapping(region: number, call: string): Wrapping {
    const { probe } = this.#regionAt(region);
    return { ...probe, open: probe.open(call) };
  }

  /** Bare white space stays, as it can be part of a string. */
  #codeIn({ start, end }: Span): Span | undefined {
    if (start === end) return undefined;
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
