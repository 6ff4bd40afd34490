import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { functionAround } from "../languages/outline.ts";
import type { Source } from "../languages/source.ts";
import { byStart, contains, overlaps, type Span, spanOf } from "../languages/text.ts";
import { compare, type Excerpt } from "../rules/clones/comparison.ts";
import { functionTwins } from "../rules/clones/functions.ts";
import { blockTwins } from "../rules/clones/repeats.ts";
import { siblingsOf } from "../rules/clones/siblings.ts";
import { isWanted } from "../rules/findings.ts";
import { changedLineTest } from "../rules/line-scope.ts";
import type { Rule } from "../rules/rule.ts";
import { contextFor, type FixMatch, hasFix } from "../rules/run.ts";
import { CATEGORY, hasTrait } from "../rules/traits.ts";
import { appendTo, groupBy, memoize, tabulate } from "../system/collections.ts";
import type { Project } from "../workspace/project.ts";
import { matchesInScope } from "./review.ts";

/** Lines as they were numbered before any edit. */
interface Region {
  path: string;
  first: number;
  last: number;
}

/** The copies of one piece of code. */
interface Family {
  copies: Region[];
  /** `path:line` of the lines in which they differ already. A fix there is free. */
  differing: Set<string>;
  /** A copy in which this rule would not make the same fixes as in the others. */
  leftOutBy(rule: string, own: Region): Region | undefined;
}

const meet = (a: Region, b: Region): boolean => a.path === b.path && a.first <= b.last && b.first <= a.last;

const editedBy = ({ fix }: FixMatch): Span => {
  const sorted = fix.replacements.toSorted(byStart);
  return spanOf(sorted[0] as Span, sorted.at(-1));
};

/**
 * Copies that read alike can still be found and merged. So a fix to code in one copy is made only if every
 * other copy gets it too. That is decided before any of them is edited.
 */
export class CloneGuard {
  readonly #project: Project;
  readonly #files: Map<string, FileRecord>;
  readonly #rules: readonly Rule[];
  readonly #examined = new Map<string, Region[]>();
  readonly #families = new Map<string, Family[]>();
  /** By rule and place: the copy that stood in the way. */
  readonly #refusals = new Map<string, Region>();

  constructor(project: Project, inScope: readonly FileRecord[], rules: readonly Rule[]) {
    this.#project = project;
    this.#files = new Map(inScope.map((file) => [file.path, file]));
    this.#rules = rules.filter(({ fixes }) => fixes === "code");
  }

  /** The fixes that leave all copies alike. */
  allowed(file: FileRecord, source: Source, matches: FixMatch[]): FixMatch[] {
    const isOn = (name: string): boolean =>
      isWanted({ cat: CATEGORY.duplicate, name }, file, this.#project.config);
    if (!isOn("duplicate-function") && !isOn("duplicate-block")) return matches;
    const ofCode = matches.filter(({ rule }) => rule.fixes === "code");
    this.#examine(file, source, ofCode);
    for (const { rule, span } of ofCode) {
      if (!hasTrait(rule, "simplifiesFlow") || this.#isInFamily(this.#regionOf({ source, span }))) continue;
      const { own, others } = siblingsOf(source, span);
      this.#record(
        { source, span: own },
        others.map((other) => ({ source, span: other })),
      );
    }
    return matches.filter((match) => match.rule.fixes !== "code" || !this.#refuses(source, match));
  }

  /** A note on a fix that was refused, with the reason. */
  explained(note: Finding): Finding {
    const copy = this.#refusals.get(`${note.rule} ${this.#placeOf(note.file, note.line)}`);
    return copy && note.edits
      ? {
          ...note,
          held: "clone",
          reason: `a copy of this code in ${copy.path === note.file ? "this file" : copy.path} would not get the same fix, so merge the two first`,
        }
      : note;
  }

  #isInFamily(region: Region): boolean {
    return (
      this.#families.get(region.path)?.some(({ copies }) => copies.some((copy) => meet(copy, region))) ===
      true
    );
  }

  #placeOf(path: string, line: number): string {
    return `${path}:${this.#project.tree.originOf(path, line).line}`;
  }

  #regionOf({ source: { path, lines }, span }: Excerpt): Region {
    const origin = (line: number): number => this.#project.tree.originOf(path, line).line;
    return { path, first: origin(lines.lineAt(span.start)), last: origin(lines.lastLineOf(span)) };
  }

  #citedBy(source: Source, { at, span }: FixMatch): string {
    return this.#placeOf(source.path, source.lines.lineAt(at ?? span.start));
  }

  #refuses(source: Source, match: FixMatch): boolean {
    const { rule, span } = match;
    const [edited, matched] = [editedBy(match), span].map((one) => this.#regionOf({ source, span: one })) as [
      Region,
      Region,
    ];
    const place = this.#citedBy(source, match);
    const deletes = rule.cat === CATEGORY.deadCode || rule.cat === CATEGORY.duplicate;
    for (const { copies, differing, leftOutBy } of this.#families.get(source.path) ?? []) {
      const own = copies.find((copy) => meet(copy, edited) && meet(copy, matched));
      const goesWhole = own && deletes && matched.first <= own.first && own.last <= matched.last;
      const leftOut = own && !goesWhole && !differing.has(place) && leftOutBy(rule.name, own);
      if (!leftOut) continue;
      this.#refusals.set(`${rule.name} ${place}`, leftOut);
      return true;
    }
    return false;
  }

  /** Finds the copies of the code around these fixes, once for each function. */
  #examine(file: FileRecord, source: Source, matches: FixMatch[]): void {
    const { path } = source;
    const focus: Span[] = [];
    for (const match of matches) {
      const owner = functionAround(source.outline(), match.span);
      // An unused import or definition is no part of a copy, or is all of one.
      if (!owner && match.rule.cat === CATEGORY.deadCode) continue;
      const span = spanOf(owner ?? match.span);
      const region = this.#regionOf({ source, span });
      if (this.#examined.get(path)?.some(({ first, last }) => first <= region.first && region.last <= last))
        continue;
      appendTo(this.#examined, path, region);
      focus.push(span);
    }
    if (focus.length === 0) return;
    const outermost = focus.filter((span) => !focus.some((other) => other !== span && contains(other, span)));
    // With `changed`, either of two copies is found from the other.
    const context = contextFor(this.#project, { ...file, changed: [] }, source, {
      focus: outermost.sort(byStart),
    });
    const functions = functionTwins(context).map(({ copy, original, originalSource }) => ({
      span: copy as Span,
      other: { source: originalSource, span: original },
    }));
    const blocks = blockTwins(context)
      .map(({ span, original, originalSource }) => ({
        span,
        other: { source: originalSource, span: original },
      }))
      .filter(
        ({ span, other }) =>
          !functions.some(
            (pair) =>
              contains(pair.span, span) &&
              pair.other.source === other.source &&
              overlaps(pair.other.span, other.span),
          ),
      );
    for (const pairs of groupBy(
      [...functions, ...blocks],
      ({ span }) => `${span.start} ${span.end}`,
    ).values())
      this.#record(
        { source, span: pairs[0]?.span as Span },
        pairs.map(({ other }) => other),
      );
  }

  #record(own: Excerpt, others: Excerpt[]): void {
    const region = this.#regionOf(own);
    const isKnown = (other: Excerpt): boolean =>
      this.#families
        .get(region.path)
        ?.some(({ copies }) =>
          [region, this.#regionOf(other)].every((one) => copies.some((copy) => meet(copy, one))),
        ) === true;
    const [next, ...more] = others.filter((other) => !isKnown(other));
    if (!next) return;
    const differing = new Set<string>();
    const tallies = [own, next, ...more].map((copy) => {
      for (const line of compare(copy, copy === own ? next : own)?.lines ?? [])
        differing.add(this.#placeOf(copy.source.path, line));
      return { region: this.#regionOf(copy), ...this.#fixesIn(copy, differing) };
    });
    const leftOutBy = (rule: string, { path, first }: Region): Region | undefined => {
      const counts = new Set(tallies.map(({ byRule }) => byRule.get(rule)?.length ?? 0));
      // A fix that an earlier one makes possible is not counted yet, and follows in every copy that is in scope.
      if (counts.size === 1 && (!counts.has(0) || tallies.every(({ isInScope }) => isInScope)))
        return undefined;
      const rest = tallies.filter(({ region }) => region.path !== path || region.first !== first);
      return (rest.find(({ byRule }) => !byRule.has(rule)) ?? rest[0])?.region;
    };
    const family = { copies: tallies.map(({ region }) => region), differing, leftOutBy };
    for (const path of new Set(family.copies.map(({ path }) => path))) appendTo(this.#families, path, family);
  }

  #fixesIn({ source, span }: Excerpt, differing: ReadonlySet<string>) {
    const file = this.#files.get(source.path);
    const isInScope =
      file !== undefined &&
      (!file.changed ||
        changedLineTest(this.#project.tree, file, source.lines)(source.lines.lineAt(span.start)));
    const fixes = (file ? this.#matchesIn(source)(file) : []).filter(
      (match) =>
        !match.fix.doubt &&
        overlaps(span, editedBy(match)) &&
        overlaps(span, match.span) &&
        !differing.has(this.#citedBy(source, match)),
    );
    return { isInScope, byRule: groupBy(fixes, ({ rule }) => rule.name) };
  }

  readonly #matchesIn = memoize((source: Source) =>
    tabulate((file: FileRecord) => matchesInScope(this.#project, file, source, this.#rules).filter(hasFix)),
  );
}
