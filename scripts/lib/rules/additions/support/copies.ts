import { isLayout } from "../../../graph/clones/shapes.ts";
import type { Source } from "../../../languages/source.ts";
import { byStart, overlaps, type Span } from "../../../languages/text.ts";
import { type Token, tokensIn } from "../../../languages/tokens.ts";
import { memoize } from "../../../system/collections.ts";
import { functionClones } from "../../clones/functions.ts";
import { isMostlyNew, repeatsIn } from "../../clones/repeats.ts";
import { FEWEST_LINES } from "../../common/duplicate-block.ts";
import { linesOfCode } from "../../measures.ts";
import type { RuleContext } from "../../rule.ts";

/** With more old copies than this, the new code follows its file's custom, unless it has more of its own. */
const MOST_OLD_COPIES = 2;
const MOST_LINES_HIDDEN = 30;

export const codeTokens = (source: Source, span: Span): Token[] =>
  tokensIn(source, span).filter((token) => !isLayout(token));

/** Equal for two pieces of code that differ only in layout and comments. */
export const spellingOf = (source: Source, span: Span): string =>
  codeTokens(source, span)
    .map(({ text }) => text)
    .join(" ");

function formOf({ kind, text }: Token): string {
  if (kind === "name") return kind;
  return kind === "symbol" || (kind === "keyword" && !/^(true|false)$/i.test(text)) ? text : "value";
}

/** Equal for two pieces of code that differ only in their names and literals. */
export const shapeOf = (tokens: readonly Token[]): string => tokens.map(formOf).join(" ");

/** The copies in order, but with a new one first, or nothing when they are not the diff's to merge. */
export function newCopyFirst<Copy extends Span>(context: RuleContext, copies: readonly Copy[]): Copy[] {
  const sorted = copies.toSorted(byStart);
  const fresh = sorted.filter((copy) => isMostlyNew(context, copy));
  const [first] = fresh;
  const followsCustom = copies.length - fresh.length > MOST_OLD_COPIES && fresh.length <= MOST_OLD_COPIES;
  if (!first || followsCustom) return [];
  return [first, ...sorted.filter((copy) => copy !== first)];
}

/** What `duplicate-function` and `duplicate-block` report. */
export const reportedClones = memoize((context: RuleContext) => [
  ...functionClones(context).map((clone) => ({ ...clone, span: clone.copy })),
  ...repeatsIn(context, FEWEST_LINES),
]);

/**
 * The code of the reported clones, with their originals in this file. A twin in another file does not count
 * for an old or a long function, or it would hide what the diff repeats inside this one.
 */
export function longClones(context: RuleContext): Span[] {
  const { source } = context;
  return reportedClones(context).flatMap(({ span, original, originalSource }) => {
    if (originalSource.path === source.path) return [span, original];
    return isMostlyNew(context, span) && linesOfCode(source, span) <= MOST_LINES_HIDDEN ? [span] : [];
  });
}

export const isClearOf = (few: readonly Span[], span: Span): boolean =>
  !few.some((other) => overlaps(other, span));
