import { OTHER_CODE, type Unit } from "../../gate/compared/comparer.ts";
import { unitsBetween } from "../../gate/compared/units.ts";
import { type Vouched, vouchAt } from "../../gate/vouch.ts";
import { parserFor } from "../../languages/registry.ts";
import { Skipped, type Source } from "../../languages/source.ts";
import { applyReplacements, DisjointSpans } from "../../languages/text.ts";
import type { Diff } from "./diff.ts";
import { differs, type Entry, merged, same, unknown } from "./entries.ts";
import {
  type ChangedPlace,
  changedDefinitions,
  changedLines,
  changedPlaces,
  type Definition,
  placeOfFirstChange,
  placesUsedBy,
  shortName,
  textOf,
  wordsIn,
} from "./places.ts";

const NOT_RUN = "no proof was found, and only JavaScript, TypeScript and Python can be run";
const NOT_COVERED = "no proof was found, and it is not part of a function that was run";

export type Progress = (done: number, total: number) => void;

/** Judges the code of a file that both ends have. */
export class CodeChange {
  readonly #diff: Diff;
  readonly #before: Source;
  readonly #after: Source;
  readonly #proven: ChangedPlace[] = [];
  #provenSource: Source;

  constructor(diff: Diff, before: Source, after: Source) {
    this.#diff = diff;
    this.#before = before;
    this.#after = after;
    this.#provenSource = before;
  }

  async judge(progress: Progress): Promise<Entry[]> {
    const [before, after] = [this.#before, this.#after];
    if (before.text === after.text) return [];
    const whole = vouchAt(this.#diff.ends, before, after);
    if (whole) return this.allSame(whole);
    const units = await unitsBetween(this.#diff.current, before, after);
    if (units) return this.#judgeUnits(units, progress);
    return this.#placesWithoutHelpers().map((place) => this.#unknownUnlessInert(place, NOT_RUN));
  }

  allSame(evidence: Vouched): Entry[] {
    return this.#placesWithoutHelpers().map((place) => same(place, evidence));
  }

  /** A helper that came or went is judged with its callers. Never empty, so that no change goes unreported. */
  #placesWithoutHelpers(): ChangedPlace[] {
    const [before, after] = [this.#before, this.#after];
    const places = changedPlaces(before, after);
    const words = places.flatMap((place) => this.#wordsOf(place));
    const used = placesUsedBy(words, changedDefinitions(before, after));
    const kept = places.filter(({ name, spans }) => spans || name === OTHER_CODE || !used.has(name));
    return kept.length > 0 ? kept : [placeOfFirstChange(before, after)];
  }

  async #judgeUnits(units: readonly Unit[], progress: Progress): Promise<Entry[]> {
    // Once every unit has its new text, the rest of the change is helpers, constants and imports.
    const spliced = this.#withNewText(units) ?? this.#before;
    const definitions = changedDefinitions(spliced, this.#after);
    const redefined = new Set(definitions.flatMap(({ names }) => names));
    const entries: Entry[] = [];
    for (const unit of units) {
      progress(entries.length, units.length);
      // A unit whose own code is inert was listed for something that it uses, so it is run.
      const isProven = this.#standsAlone(unit, units, redefined) && this.#prove(unit) === "proven";
      entries.push(isProven ? same(unit, "proven") : await this.#run(unit));
    }
    if (spliced.text === this.#after.text) return entries;

    const rest = vouchAt(this.#diff.ends, spliced, this.#after);
    const others = this.#uncovered(units, spliced, definitions).map((place) =>
      rest ? same(place, rest) : this.#unknownUnlessInert(place, NOT_COVERED),
    );
    return merged(entries, others);
  }

  /** A proof is made among the old helpers and constants, so it says nothing of a unit that relies on new ones. */
  #standsAlone(unit: Unit, units: readonly Unit[], redefined: ReadonlySet<string>): boolean {
    const edited = new Set(changedLines(...this.#textsOf(unit)).flatMap(wordsIn));
    return (
      !this.#wordsOf(unit).some((word) => redefined.has(word)) &&
      !units.some((other) => other !== unit && edited.has(shortName(other.name)))
    );
  }

  /** The changes that no unit stands for. A unit stands for the helpers and constants that it uses. */
  #uncovered(units: readonly Unit[], spliced: Source, definitions: readonly Definition[]): ChangedPlace[] {
    const places = changedPlaces(spliced, this.#after);
    if (places.length + units.length === 0) return [placeOfFirstChange(spliced, this.#after)];
    const used = placesUsedBy(
      units.flatMap((unit) => this.#wordsOf(unit)),
      definitions,
    );
    const isUnit = (name: string): boolean => units.some((unit) => !unit.spans && unit.name === name);
    const original = changedPlaces(this.#before, this.#after);
    return places
      .filter(({ name }) => !used.has(name) && !isUnit(name))
      .map(({ name, line }) => original.find((place) => place.name === name) ?? { name, line });
  }

  #unknownUnlessInert(place: ChangedPlace, reason: string): Entry {
    return this.#prove(place) === "inert" ? same(place, "inert") : unknown(place, reason);
  }

  /** Each proof starts from the code that the earlier ones left: edits that are safe alone can be wrong together. */
  #prove(place: ChangedPlace): Vouched | undefined {
    const edited = place.spans && this.#withNewText([...this.#proven, place]);
    const evidence = edited && vouchAt(this.#diff.ends, this.#provenSource, edited);
    if (!edited || !evidence) return undefined;
    this.#proven.push(place);
    this.#provenSource = edited;
    return evidence;
  }

  /** The old file with the new text of some functions. Undefined if that does not parse. */
  #withNewText(places: readonly ChangedPlace[]): Source | undefined {
    const taken = new DisjointSpans();
    const outermost = places
      .flatMap(({ spans }) => (spans ? { ...spans.before, text: textOf(this.#after, spans.after) } : []))
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .filter((replacement) => taken.take(replacement));
    const { path, text } = this.#before;
    const source = parserFor(path)?.(path, applyReplacements(text, outermost));
    return source instanceof Skipped ? undefined : source;
  }

  #textsOf({ spans }: ChangedPlace): [before: string, after: string] {
    return spans ? [textOf(this.#before, spans.before), textOf(this.#after, spans.after)] : ["", ""];
  }

  #wordsOf(place: ChangedPlace): string[] {
    return this.#textsOf(place).flatMap(wordsIn);
  }

  async #run(unit: Unit): Promise<Entry> {
    const comparison = await unit.compare();
    if (comparison.verdict === "same") return same(unit, "compared");
    if (comparison.verdict === "unknown") return unknown(unit, comparison.reason);
    const { counterexample } = comparison;
    // Each file is run by itself, so work that moved to another one looks like a difference.
    const names = changedLines(...this.#textsOf(unit)).flatMap(wordsIn);
    const moved = this.#diff.changedExportAmong(names, this.#after.path);
    if (!moved) return differs(unit, counterexample);
    const reason = `it differs by itself, but the change to \`${moved.name}\` in ${moved.path} may make up for that`;
    return { ...unknown(unit, reason), counterexample };
  }
}
