import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { type Construct, enclosing, functionAround } from "../languages/outline.ts";
import type { Source } from "../languages/source.ts";
import { byStart, contains, overlaps, type Span, spanOf } from "../languages/text.ts";
import { compare, type Excerpt } from "../rules/clones/comparison.ts";
import { functionTwins } from "../rules/clones/functions.ts";
import { blockTwins } from "../rules/clones/repeats.ts";
import { siblingsOf } from "../rules/clones/siblings.ts";
import { isWanted } from "../rules/findings.ts";
import { changedLineTest } from "../rules/line-scope.ts";
import type { Rule, RuleContext } from "../rules/rule.ts";
import { contextFor, type FixMatch, hasFix } from "../rules/run.ts";
import { CATEGORY, hasTrait } from "../rules/traits.ts";
import { appendTo, groupBy, memoize, tabulate } from "../system/collections.ts";
import type { Project } from "../workspace/project.ts";
import { Families, meet, type Region } from "./clone-families.ts";
import { matchesInScope } from "./review.ts";

const editedBy = ({ fix }: FixMatch): Span => {
  const sorted = fix.replacements.toSorted(byStart);
  return spanOf(sorted[0] as Span, sorted.at(-1));
};

interface Twin {
  span: Span;
  other: Excerpt;
}

/** Each copied function with each of its originals, and the copied blocks that are not part of such a pair. */
function twinsIn(context: RuleContext): Twin[] {
  const functions = functionTwins(context).map(({ copy, original, originalSource }) => ({
    span: copy,
    other: { source: originalSource, span: original },
  }));
  const byFunction = groupBy(functions, ({ span }) => span);
  const isCopiedWhole = (owner: Construct | undefined, other: Excerpt): boolean =>
    owner !== undefined &&
    (byFunction
      .get(owner)
      ?.some((pair) => pair.other.source === other.source && overlaps(pair.other.span, other.span)) ||
      isCopiedWhole(enclosing(owner, "function"), other));
  const blocks = blockTwins(context)
    .map(({ span, original, originalSource }) => ({
      span,
      other: { source: originalSource, span: original },
    }))
    .filter(({ span, other }) => !isCopiedWhole(functionAround(context.source.outline(), span), other));
  return [...functions, ...blocks];
}

/**
 * Copies that read alike can still be found and merged. So a fix to code in one copy is made only if every
 * other copy gets it too. That is decided before any of them is edited.
 */
export class CloneGuard {
  readonly #project: Project;
  readonly #files: Map<string, FileRecord>;
  readonly #rules: readonly Rule[];
  readonly #examined = new Map<string, Region[]>();
  readonly #families = new Families();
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
      if (!hasTrait(rule, "simplifiesFlow") || this.#families.at(this.#regionOf({ source, span })).length > 0)
        continue;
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
    for (const { copies, differing, leftOutBy } of this.#families.at(edited)) {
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
    for (const same of groupBy(twinsIn(context), ({ span }) => `${span.start} ${span.end}`).values())
      this.#record(
        { source, span: same[0]?.span as Span },
        same.map(({ other }) => other),
      );
  }

  #record(own: Excerpt, others: Excerpt[]): void {
    const region = this.#regionOf(own);
    const known = this.#families.at(region).flatMap(({ copies }) => copies);
    const isKnown = (other: Region): boolean => known.some((copy) => meet(copy, other));
    const [next, ...more] = others.filter((other) => !isKnown(this.#regionOf(other)));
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
    this.#families.add({ copies: tallies.map(({ region }) => region), differing, leftOutBy });
  }

  #fixesIn({ source, span }: Excerpt, differing: ReadonlySet<string>) {
    const file = this.#files.get(source.path);
    const isInScope =
      file !== undefined &&
      (!file.changed ||
        changedLineTest(this.#project.tree, file, source.lines)(source.lines.lineAt(span.start)));
    const fixes = (file ? this.#matchesIn(source)(file) : []).filter(
      (match) =>
        overlaps(span, match.span) &&
        overlaps(span, editedBy(match)) &&
        !match.fix.doubt &&
        !differing.has(this.#citedBy(source, match)),
    );
    return { isInScope, byRule: groupBy(fixes, ({ rule }) => rule.name) };
  }

  readonly #matchesIn = memoize((source: Source) =>
    tabulate((file: FileRecord) => matchesInScope(this.#project, file, source, this.#rules).filter(hasFix)),
  );
}
