import { diffArrays } from "diff";
import { contentOf, isLayout, shapeOf } from "../../graph/clones/shapes.ts";
import { constructsIn } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { type Token, tokensIn } from "../../languages/tokens.ts";
import { memoize } from "../../system/collections.ts";
import { clip, listSome } from "../../system/words.ts";
import { linesOfCode } from "../measures.ts";
import type { RuleContext } from "../rule.ts";

const MAX_DIFFERING_TOKENS = 400;
/** When more of the values than this differ, two pieces share an idiom and not their logic. */
const MAX_DIFFERING_SHARE = 0.5;
/** More than a function could take as parameters: the values are the point, as in a translation. */
const MAX_DIFFERING_VALUES = 8;
const LINES_OF_A_LARGE_COPY = 80;
const SHOWN_LENGTH = 32;

export interface Excerpt {
  source: Source;
  span: Span;
}

export interface Comparison {
  tokens: number;
  /** How many literals and module-level names were compared. */
  values: number;
  /** Those of them that differ. */
  differences: { texts: [own: string, other: string]; line: number }[];
  /** Lines of the first excerpt where the code itself differs. */
  lines: number[];
}

/** Unlike a local variable, each of these stands for one particular thing. */
const moduleLevelNames = memoize((source: Source): Set<string> => {
  const declarations = source
    .outline()
    .root.children.filter(({ kind }) => ["import", "declaration", "assignment"].includes(kind));
  const names = declarations.flatMap((declaration) => {
    const tokens = tokensIn(source, declaration);
    const equals = tokens.findIndex(({ text }) => text === "=");
    return (equals < 0 ? tokens : tokens.slice(0, equals)).map(({ text }) => text);
  });
  return new Set([...names, ...source.outline().root.children.flatMap(({ name }) => name ?? [])]);
});

const BYTES = /^r?[bc]r?[#"']/i;

/** The style of quotes is no difference, but bytes are not text. */
const contentsOf = (own: Token, other: Token): [string, string] =>
  BYTES.test(own.text) === BYTES.test(other.text)
    ? [contentOf(own), contentOf(other)]
    : [own.text, other.text];

/** `min` in `{ min: 1 }`, which is not a variable that could have any name. */
const isKey = ({ text }: Source, { start, end }: Token): boolean =>
  text[end] === ":" && /[{,]\s*$/.test(text.slice(Math.max(0, start - 80), start));

function significantTokens({ source, span }: Excerpt): Token[] {
  const [first] = constructsIn(source.outline(), span);
  const start = first?.kind === "docstring" ? first.end : span.start;
  return tokensIn(source, { start, end: span.end }).filter((token) => !isLayout(token));
}

/** Lines up two pieces of code, local names aside. Undefined when they are far apart. */
export function compare(own: Excerpt, other: Excerpt): Comparison | undefined {
  const [left, right] = [significantTokens(own), significantTokens(other)];
  const shapes = (tokens: Token[]): string[] => tokens.map((_, index) => shapeOf(tokens, index));
  const parts = diffArrays(shapes(left), shapes(right), { maxEditLength: MAX_DIFFERING_TOKENS });
  if (!parts) return undefined;

  const comparison: Comparison = { tokens: left.length, values: 0, differences: [], lines: [] };
  const renamed = new Map<string, string>();
  const differsAt = (token: Token | undefined): void => {
    const line = own.source.lines.lineAt(token?.start ?? own.span.end - 1);
    if (comparison.lines.at(-1) !== line) comparison.lines.push(line);
  };
  const match = (token: Token, counterpart: Token): void => {
    const [text, otherText] = contentsOf(token, counterpart);
    const isShared = moduleLevelNames(own.source).has(text) && moduleLevelNames(other.source).has(otherText);
    const isForeign = text !== otherText && own.source.localNames?.().has(text) === false;
    const isParticular = token.kind === "name" && (isShared || isForeign || isKey(own.source, token));
    if (token.kind === "literal" || token.kind === "number" || isParticular) {
      comparison.values += 1;
      if (text !== otherText)
        comparison.differences.push({ texts: [text, otherText], line: own.source.lines.lineAt(token.start) });
    } else if (token.kind === "name") {
      if ((renamed.get(text) ?? otherText) !== otherText) differsAt(token);
      renamed.set(text, otherText);
    }
  };
  let [i, j] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (added || removed) differsAt(left[i]);
    else for (let step = 0; step < count; step += 1) match(left[i + step] as Token, right[j + step] as Token);
    if (!added) i += count;
    if (!removed) j += count;
  }
  return comparison;
}

/** The rubric takes a copy of this size more seriously. */
export const isLarge = (source: Source, span: Span): boolean =>
  linesOfCode(source, span) >= LINES_OF_A_LARGE_COPY;

export const isIdentical = ({ differences, lines }: Comparison): boolean =>
  differences.length === 0 && lines.length === 0;

export const sharesLogic = ({ differences, values }: Comparison): boolean =>
  differences.length <= 2 ||
  (differences.length / values <= MAX_DIFFERING_SHARE &&
    new Set(differences.map(({ texts }) => String(texts))).size <= MAX_DIFFERING_VALUES);

const quoted = (text: string): string => (/(?<!\\)"/.test(text) ? `'${text}'` : `"${text}"`);

/** The words in which two texts differ, without what they share at either end. */
function contrast(texts: [string, string]): string {
  const [own = [], other = []] = texts.map((text) => text.split(/(?<=[\s/])/));
  while (own.length > 1 && other.length > 1 && own[0] === other[0])
    for (const words of [own, other]) words.shift();
  while (own.length > 1 && other.length > 1 && own.at(-1) === other.at(-1))
    for (const words of [own, other]) words.pop();
  return [own, other].map((words) => quoted(clip(words.join(""), SHOWN_LENGTH))).join(" instead of ");
}

/** ", but …", or nothing. */
export function describeDifferences(
  { differences, lines }: Comparison,
  { source, cite }: RuleContext,
): string {
  // Where the code itself differs, values line up by chance.
  const aligned = differences.filter(({ line }) => !lines.includes(line));
  const pairs = [...new Set(aligned.map(({ texts }) => contrast(texts)))].sort((a, b) => a.length - b.length);
  const cited = lines.map((line) => String(cite(source.path, line)));
  const clauses = [
    pairs.length > 0 && `has ${listSome(pairs, 2)}`,
    lines.length > 0 && `differs on ${lines.length === 1 ? "line" : "lines"} ${listSome(cited, 4)}`,
  ].filter(Boolean);
  return clauses.length > 0 ? `, but ${clauses.join(", and ")}` : "";
}
