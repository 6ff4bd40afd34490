// Runs of statements that a file has more than once, too short for the clone hashes to find.
import { type Construct, statementsOf } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import { startingIn } from "../../../languages/symbols.ts";
import { byStart, contains, overlaps, type Span, spanOf, touches } from "../../../languages/text.ts";
import type { Token } from "../../../languages/tokens.ts";
import { firstIndexWhere, groupBy, memoize } from "../../../system/collections.ts";
import type { Excerpt } from "../../clones/comparison.ts";
import { isMostlyNew } from "../../clones/repeats.ts";
import { wordsOf } from "../../comments/vocabulary.ts";
import { isDefinition, linesOfCode } from "../../measures.ts";
import type { RuleContext } from "../../rule.ts";
import { codeTokens, isClearOf, longClones, newCopyFirst, shapeOf } from "./copies.ts";
import { Coverage } from "./coverage.ts";
import { driftedCopies } from "./drifted.ts";
import { nearCopies } from "./near-copies.ts";

/** What a shared function must save, in tokens, once its calls are paid for. */
const LEAST_SAVING = 12;
/** Two copies that differ are the weakest case for sharing. */
const LEAST_SAVING_OF_A_PAIR = 20;
const TOKENS_OF_A_CALL = 3;
const TOKENS_OF_AN_ARGUMENT = 2;
const MOST_ARGUMENTS = 4;
const TOKENS_OF_LONG_LINES = 25;
const LONGEST_RUN = 12;
const MOST_LINES_BETWEEN = 2;
/** A statement with more lookalikes than this is an entry of a list. */
const MOST_LOOKALIKES = 40;

export interface Copies {
  /** A new one is first. */
  spans: Span[];
  areIdentical: boolean;
}

interface Repeats {
  repeats: Copies[];
  drifted: Excerpt[][];
  /** All the code of this file that they or the longer clones cover. */
  covered: Span[];
}

interface Weighed extends Copies {
  saving: number;
}

const isMovable = ({ isStatement, kind, parent }: Construct): boolean =>
  isStatement && !["import", "docstring", "function", "class"].includes(kind) && parent?.kind !== "class";

function runFrom(first: Construct, length: number): Span | undefined {
  const siblings = first.parent?.children ?? [];
  const at = siblings.indexOf(
    first,
    firstIndexWhere(siblings, ({ start }) => start >= first.start),
  );
  const run = siblings.slice(at, at + length);
  return run.length === length && run.every(isMovable) ? spanOf(first, run.at(-1)) : undefined;
}

/** The words in which some tokens differ. `"Columns:"` and `columns` differ from their counterparts in the same way. */
function differingWords(tokens: readonly Token[], own: ReadonlySet<string>): string {
  const words = tokens.map(({ text }) =>
    wordsOf(text.replace(/[\w$]+/g, (name) => (own.has(name) ? "" : name))),
  );
  return words
    .map((some) => [...new Set(some.filter((word) => !words.every((all) => all.includes(word))))])
    .join("|");
}

/** How many values a shared function would have to be passed. Variables of the copies' own are not among them. */
function differencesAmong(copies: Token[][], own: ReadonlySet<string>): number {
  const [model = []] = copies;
  const columns = model.flatMap((token, index) => {
    const column = copies.map((tokens) => tokens[index] as Token);
    if (column.every(({ text }) => text === token.text)) return [];
    const words = differingWords(column, own);
    if (!/[^|]/.test(words)) return [];
    // Calling something else, or filling another key, is a greater difference.
    return token.kind === "name" && /^[(:]$/.test(model[index + 1]?.text ?? "")
      ? [words, `${words}()`]
      : words;
  });
  return new Set(columns).size;
}

const declarationsOf = memoize((source: Source) =>
  source
    .symbols()
    .variables.map(({ name, head: { start, end } }) => ({ name, start, end }))
    .sort(byStart),
);

const declaredIn = (source: Source, runs: readonly Span[]): Set<string> =>
  new Set(runs.flatMap((run) => startingIn(declarationsOf(source), run)).map(({ name }) => name));

function copiesOf(source: Source, run: Span, candidates: readonly Span[]): Weighed {
  const model = codeTokens(source, run);
  const own = declaredIn(source, [run, ...candidates]);
  const mostDifferences = Math.min(MOST_ARGUMENTS, Math.floor(model.length / 10));
  const [spans, tokens] = [[run], [model]];
  for (const candidate of candidates) {
    const other = codeTokens(source, candidate);
    if (!isClearOf(spans, candidate) || differencesAmong([...tokens, other], own) > mostDifferences) continue;
    spans.push(candidate);
    tokens.push(other);
  }
  const differences = differencesAmong(tokens, own);
  const calls = spans.length * (TOKENS_OF_A_CALL + differences * TOKENS_OF_AN_ARGUMENT);
  const areIdentical = tokens.every((copy) => copy.every(({ text }, index) => text === model[index]?.text));
  return { spans, areIdentical, saving: (spans.length - 1) * model.length - calls };
}

const isWholeFunction = ({ parent }: Construct, run: Span): boolean =>
  parent?.kind === "function" && statementsOf(parent).every((statement) => contains(run, statement));

/** A row of lines that each call something with other values is a list, and reads best as one. Unlike steps are not. */
function isLogic(source: Source, first: Construct, { spans, areIdentical }: Copies): boolean {
  const [run = first] = spans;
  const statements = statementsOf(first.parent ?? first).filter((statement) => contains(run, statement));
  const hasFlow = !["expression", "assignment", "declaration", "return", "throw"].includes(first.kind);
  const hasSteps = new Set(statements.map((statement) => shapeOf(codeTokens(source, statement)))).size > 1;
  const fewestOfSteps = spans.length > 2 ? 2 : 3;
  const fewestOfAList = isWholeFunction(first, run) ? 3 : 4;
  const fewestIfDifferent = hasSteps ? fewestOfSteps : fewestOfAList;
  return hasFlow || linesOfCode(source, run) >= (areIdentical ? 2 : fewestIfDifferent);
}

/** Two lines are boilerplate, until a change writes them three times, or twice if they are long. */
function isBoilerplate(context: RuleContext, { spans }: Copies): boolean {
  const [{ source }, run] = [context, spans[0] as Span];
  const fewestNew = codeTokens(source, run).length < TOKENS_OF_LONG_LINES ? 3 : 2;
  return (
    linesOfCode(source, run) <= 2 && spans.filter((span) => isMostlyNew(context, span)).length < fewestNew
  );
}

function bestRunFrom(source: Source, first: Construct, lookalikes: readonly Construct[], taken: Coverage) {
  let best: Weighed | undefined;
  let others = lookalikes.filter((other) => other !== first);
  for (let length = 1; length <= LONGEST_RUN; length += 1) {
    const run = runFrom(first, length);
    if (!run || !taken.isFree(run)) break;
    const shape = shapeOf(codeTokens(source, run));
    others = others.filter((other) => {
      const span = runFrom(other, length);
      return (
        span && !overlaps(run, span) && taken.isFree(span) && shapeOf(codeTokens(source, span)) === shape
      );
    });
    if (others.length === 0) break;
    const copies = copiesOf(
      source,
      run,
      others.flatMap((other) => runFrom(other, length) ?? []),
    );
    const isWeak = copies.spans.length === 2 && !copies.areIdentical && !isWholeFunction(first, run);
    const least = isWeak ? LEAST_SAVING_OF_A_PAIR : LEAST_SAVING;
    if (copies.saving >= Math.max(least, best?.saving ?? 0) && isLogic(source, first, copies)) best = copies;
  }
  return best;
}

/** Two repeats of which each copy closely follows one of the other are parts of one block. */
function joined(source: Source, repeats: readonly Copies[]): Copies[] {
  const isClose = (earlier: Span, later: Span | undefined): boolean =>
    !!later &&
    later.start >= earlier.end &&
    source.lines.lineAt(later.start) - source.lines.lastLineOf(earlier) <= MOST_LINES_BETWEEN + 1;
  const blocks: Copies[] = [];
  for (const { spans, areIdentical } of repeats.toSorted((a, b) =>
    byStart(a.spans[0] as Span, b.spans[0] as Span),
  )) {
    const last = blocks.at(-1);
    if (last?.spans.length === spans.length && last.spans.every((span, at) => isClose(span, spans[at]))) {
      last.spans = last.spans.map((span, at) => spanOf(span, spans[at]));
      last.areIdentical = false;
    } else blocks.push({ spans, areIdentical });
  }
  return blocks;
}

/** The short repeats that a diff adds. */
export const repeatedRuns = memoize((context: RuleContext): Repeats => {
  const { source, focus } = context;
  const statements = source
    .outline()
    .constructs.filter((one) => isMovable(one) && !one.children.some(isDefinition));
  const shapeAt = memoize((statement: Construct) => shapeOf(codeTokens(source, statement)));
  const byShape = groupBy(statements, shapeAt);
  const clones = longClones(context);
  const repeats: Copies[] = [];
  const taken = new Coverage(source.text, clones);
  for (const statement of statements.filter((one) => touches(focus, one))) {
    const lookalikes = byShape.get(shapeAt(statement)) ?? [];
    const isCandidate = lookalikes.length > 1 && lookalikes.length <= MOST_LOOKALIKES;
    const best = isCandidate && bestRunFrom(source, statement, lookalikes, taken);
    const isWorthIt = best && isMostlyNew(context, best.spans[0] as Span) && !isBoilerplate(context, best);
    const spans = isWorthIt ? newCopyFirst(context, best.spans) : [];
    if (best && spans.length > 0) repeats.push({ ...best, spans });
    taken.add(spans);
  }
  const near = nearCopies(context, statements, taken);
  taken.add(near.flat());
  const all = joined(source, [...repeats, ...near.map((spans) => ({ spans, areIdentical: false }))]);
  const drifted = driftedCopies(context, taken);
  const ownDrifted = drifted.flat().flatMap((copy) => (copy.source === source ? copy.span : []));
  return { repeats: all, drifted, covered: [...clones, ...all.flatMap(({ spans }) => spans), ...ownDrifted] };
});
