import { statementsOf } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { lastNameOf, routineAround, startingIn, type Variable } from "../../languages/symbols.ts";
import { byStart, contains, type Span, spanOf, touches } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";
import type { Excerpt } from "../clones/comparison.ts";
import { isMostlyNew } from "../clones/repeats.ts";
import { statementAround } from "../clones/siblings.ts";
import { changedBy } from "../design/support/effects.ts";
import { quoted, textOf } from "../design/support/routines.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { wasOnlyReformatted } from "./support/added.ts";
import { changedFilesWith, citePlaces, isNewThere, isToldEarlier, relatedTo } from "./support/change.ts";
import { newCopyFirst } from "./support/copies.ts";
import { Coverage } from "./support/coverage.ts";
import { expressionsOf, isEffect, tokenTextsOf } from "./support/expressions.ts";
import { repeatedRuns } from "./support/runs.ts";

/** The tokens of all copies but one. A variable is cheaper than a function, so less is enough for a value that cannot change. */
const LEAST_REPEATED = { ofOneValue: 8, otherwise: 13, ofAnEffect: 22 };
const FEWEST_TOKENS = { ofOneValue: 5, otherwise: 7 };
const CHARACTERS_OF_A_TOKEN = 4;
/** Below this size, a call that is made for its effect is already as plain as a helper would be. */
const SHORT = 11;
/** Each of these gives a new answer. */
const ASKS_AGAIN = /\b(now|time|Date|random|uuid4|perf_counter|monotonic)\(\)/;
/** Two or three short records are most likely the options of a call. */
const FEWEST_SHORT_RECORDS = 4;
const ACROSS_FILES = { characters: 32, tokens: 6, copies: 3 };
/** Calls that only work out a value from their operands. */
const IS_PURE =
  /^([lr]?strip|lower|upper|split|trim|to(Lower|Upper)Case|replace|dirname|basename|extname|join|resolve|get|getenv|getattr|Path|stringify|dumps|keys|values|entries|parseInt|slice|filter|find|as_posix)$/;
const COMPARES_WITH_LITERAL = /^[\w.?]+ [!=]==? (["'][^"']*["']|\w+)$/;
/** On an import, as in `z.string().optional()`, this declares something. */
const BARE_CHAIN = /^\w+(\.\w+\(\))+$/;
/** One call that works nothing out in its arguments. */
const PLAIN_CALL = /^((this|self)\.)?\w+(\.\w+)?\([^(){}[\]]*\)$/;
const LONG_STRING = /["'`][^"'`\n,]{20}/;
const MANY_CALLS = 4;

interface Repeat {
  /** A new one is first. */
  copies: Span[];
  /** In the change's other files. */
  elsewhere: Excerpt[];
  /** The variable that the first of them gives its value. */
  holder: Variable | undefined;
}

const areInOneRoutine = (source: Source, copies: readonly Span[]): boolean =>
  new Set(copies.map((copy) => routineAround(source.symbols(), copy))).size === 1;

/** Whether the copies read the same variables, which nothing changes between them, and call only what is pure. */
function areOneValue(source: Source, copies: readonly Span[]): boolean {
  const { uses } = source.symbols();
  const [first = [], ...others] = copies.map((copy) => startingIn(uses, copy));
  const between = startingIn(uses, spanOf(copies[0] as Span, copies.at(-1)));
  return (
    first.length > 0 &&
    first.every(
      (use, at) =>
        (use.action === "read" || IS_PURE.test(lastNameOf(use))) &&
        others.every((same) => same[at]?.variable === use.variable) &&
        use.variable?.kind !== "part" &&
        !between.some((other) => other.root === use.root && changedBy(other)),
    )
  );
}

/** The variable that the first copy initialises, if it is never assigned again and the others can see it. */
function holderOf(source: Source, [first, ...others]: readonly Span[]): Variable | undefined {
  const holder = source
    .symbols()
    .variables.find(({ initial }) => initial?.start === first?.start && initial?.end === first?.end);
  const block = holder && statementAround(source, holder.head).parent;
  const isSeen = block && others.every((copy) => statementsOf(block).some((one) => contains(one, copy)));
  return isSeen && !holder.uses.some(changedBy) ? holder : undefined;
}

/** In tokens. Long names and strings are as much to read as several short tokens. */
function sizeOf(source: Source, span: Span): number {
  const texts = tokenTextsOf(source, span).filter((text) => text !== ",");
  return Math.max(texts.length, texts.join("").length / CHARACTERS_OF_A_TOKEN);
}

/** Whether it says what it means as well as a name would. */
function isPlainEnough(source: Source, first: Span, copies: number): boolean {
  const text = textOf(source, first);
  if (COMPARES_WITH_LITERAL.test(text)) return true;
  if (BARE_CHAIN.test(text) && startingIn(source.symbols().uses, first)[0]?.variable?.origin) return true;
  return copies < MANY_CALLS && PLAIN_CALL.test(text) && !LONG_STRING.test(text);
}

function isWorthAName(context: RuleContext, copies: readonly Span[], isOneValue: boolean): boolean {
  const [{ source }, first] = [context, copies[0] as Span];
  const size = sizeOf(source, first);
  const repeated = (copies.length - 1) * size;
  const sort = isOneValue ? "ofOneValue" : "otherwise";
  if (tokenTextsOf(source, first).length < FEWEST_TOKENS[sort]) return false;
  if (isPlainEnough(source, first, copies.length)) return false;
  const text = textOf(source, first);
  if (size < SHORT && ASKS_AGAIN.test(text)) return false;
  const isShortRecord = text.startsWith("{") && size < SHORT;
  if (isShortRecord && copies.length < FEWEST_SHORT_RECORDS) return false;
  if (copies.some((copy) => isEffect(source, copy)))
    return size >= SHORT && repeated >= LEAST_REPEATED.ofAnEffect;
  // One new copy of a record or a short expression is no reason to edit the old ones.
  const isMostlyOld = copies.filter((copy) => isMostlyNew(context, copy)).length === 1;
  if (isMostlyOld && text.startsWith("{")) return false;
  return (isMostlyOld ? size : repeated) >= LEAST_REPEATED[sort];
}

function copiesElsewhere(context: RuleContext, key: string, own: readonly Span[]): Excerpt[] {
  const [{ source }, first] = [context, own[0] as Span];
  const isLong =
    key.length >= ACROSS_FILES.characters && tokenTextsOf(source, first).length >= ACROSS_FILES.tokens;
  if (!isLong || isEffect(source, first)) return [];
  const others = changedFilesWith(context, textOf(source, first))
    .flatMap((other) => (expressionsOf(other).get(key) ?? []).map((span) => ({ source: other, span })))
    .filter((copy) => isNewThere(context, copy));
  return own.length + others.length >= ACROSS_FILES.copies ? others : [];
}

function repeatOf(context: RuleContext, key: string, sorted: readonly Span[]): Repeat | undefined {
  const { source } = context;
  const copies = newCopyFirst(context, sorted);
  const [first] = copies;
  if (!first) return undefined;
  const elsewhere = copiesElsewhere(context, key, copies);
  if (elsewhere.length > 0) return { copies, elsewhere, holder: undefined };
  if (copies.length < 2) return undefined;
  const isOneValue =
    areInOneRoutine(source, copies) && !isEffect(source, first) && areOneValue(source, sorted);
  const holder = isOneValue ? holderOf(source, sorted) : undefined;
  return holder || isWorthAName(context, copies, isOneValue) ? { copies, elsewhere, holder } : undefined;
}

export const repeatedExpressions = memoize((context: RuleContext): Repeat[] => {
  const taken = new Coverage(context.source.text, repeatedRuns(context).covered);
  return [...expressionsOf(context.source)]
    .filter(([, same]) => same.some((copy) => touches(context.focus, copy)))
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([key, same]) => {
      // Two new copies outside the code that is reported already are a finding of their own, which names them all.
      const free = same.filter((copy) => taken.isFree(copy));
      const repeat = repeatOf(
        context,
        key,
        free.filter((copy) => isMostlyNew(context, copy)).length > 1 ? same : free,
      );
      taken.add(repeat?.copies ?? []);
      if (!repeat || isToldEarlier(context, repeat.elsewhere)) return [];
      return wasOnlyReformatted(context, repeat.copies[0] as Span) ? [] : repeat;
    });
});

/** Repeats on consecutive lines are one copied passage, and one note points to it. */
function firstOfEachRun({ lines }: Source, repeats: readonly Repeat[]): Repeat[] {
  const linesOf = ({ copies, elsewhere }: Repeat, shift = 0): string =>
    [
      ...copies.map(({ start }) => lines.lineAt(start)),
      ...elsewhere.map(({ source, span }) => source.lines.lineAt(span.start)),
    ]
      .map((line) => line + shift)
      .join();
  const following = new Set(repeats.map((repeat) => linesOf(repeat, 1)));
  return repeats.filter((repeat) => !following.has(linesOf(repeat)));
}

export const repeatedExpression: Rule = {
  name: "repeated-expression",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  summary: "A new expression that is repeated in the changed files",
  explanation: `A call, a condition, a ternary, a record or a list of options that is written several times should have
    a name. A long one is reported from two copies, and a short one from three or four. So is a value that a
    variable already holds, and one that the change writes three times across its files. A call
    that is a whole statement or is awaited must be longer. The rule ignores calls outside functions, a comparison with a literal, two or three
    plain calls of one function, and one or two new copies that follow three or more old
    copies.`,
  refactoring: "Extract variable",
  examples: [
    {
      file: "errors.js",
      was: "export function isPassing() {}\n",
      before: code`
        export function isPassing(error) {
          if (error.message.toLowerCase().includes("denied")) return false;
          if (error.message.toLowerCase().includes("timeout")) return true;
          return error.message.toLowerCase().startsWith("network");
        }`,
    },
  ],
  check: (context) =>
    firstOfEachRun(context.source, repeatedExpressions(context)).map(({ copies, elsewhere, holder }) => {
      const [{ source }, first] = [context, copies[0] as Span];
      const places = [...copies.toSorted(byStart).map((span) => ({ source, span })), ...elsewhere];
      return {
        span: first,
        related: relatedTo(places.filter(({ span }) => span !== first)),
        message: `${quoted(source, first)} is written ${places.length} times, on ${citePlaces(context, places)}`,
        advice: holder
          ? `Use \`${holder.name}\`, which already holds it.`
          : "Give it a name, as a variable or a function.",
      };
    }),
};
