// What the code under a comment tells a reader by itself.
import { posix } from "node:path";
import { type Construct, constructAround, constructsIn } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { type Token, tokensIn, tokensOf } from "../../languages/tokens.ts";
import { firstIndexWhere, memoize } from "../../system/collections.ts";
import { lexicon, Vocabulary } from "./vocabulary.ts";

/** About as far as a reader's eye goes to see what a comment is about. */
const LINES_IN_VIEW = 12;
const LINES_AT_A_GLANCE = 8;
export const OPAQUE_LINE =
  /\b0x[\da-f]+|\\[xu][\da-f]{2}|charCode|codePoint|\b(ord|chr)\(|\bre\.\w+\(|RegExp\(| (<<|>>>?)=? | [&|^%]=? [\d(~]|[=!]= (["'])[^\w\s]\3/i;
/** Three or more strings that a test lists in place, with no name for what they have in common. */
const UNNAMED_LIST = /(\bin [[({]|(\(|&&|\|\||!) ?\[)((["'])[^"']*\4, ?){2}["']/;
const TEST = /\b(if|in|switch|try|assert|expect|exists?|includes|some|every|is|has)(?![a-z])|[=!]=| [<>]=? /;

const isRegex = ({ kind, text }: Token): boolean => kind === "literal" && /^\/.+\/[a-z]*$/.test(text);

export const isOpaqueLine = (source: Source, line: number): boolean =>
  [OPAQUE_LINE, UNNAMED_LIST].some((pattern) => pattern.test(source.lines.textOf(line))) ||
  tokensIn(source, source.lines.spanOf(line)).some(isRegex);

/** The subject and the statements after it, up to the next comment. */
function passageOf(source: Source, subject: Construct): Span {
  const { lines } = source;
  const limit = lines.startOf(lines.lineAt(subject.start) + LINES_IN_VIEW);
  const siblings = subject.parent?.children ?? [];
  let { end } = subject;
  for (let index = firstIndexWhere(siblings, ({ start }) => start >= end); end < limit; index += 1) {
    const next = siblings[index];
    if (!next?.isStatement || next.kind === "function" || next.kind === "class") break;
    const between = overlapping(source.comments, { start: end, end: next.start });
    if (between.some((comment) => lines.startsLine(comment.start))) break;
    ({ end } = next);
  }
  return { start: subject.start, end: Math.min(end, limit) };
}

/** The names around some code, which a reader has in mind already. */
function contextOf(source: Source, subject: Construct): Vocabulary {
  const names: (string | undefined)[] = [posix.parse(source.path).name];
  for (let outer = subject.parent; outer; outer = outer.parent) {
    names.push(outer.name, ...(outer.parameters ?? []).map(({ name }) => name));
  }
  return new Vocabulary(names);
}

export interface Reading {
  span: Span;
  text: string;
  /** What the passage spells out. */
  said: Vocabulary;
  /** What its first statement does. */
  saidFirst: Vocabulary;
  /** What its syntax says: an `if` checks, a `for` loops. */
  implied: Vocabulary;
  context: Vocabulary;
  /** It visibly tests something: a branch, a comparison or an assertion. */
  hasTest: boolean;
  isOpaque: boolean;
  /** It is too long to take in at a glance, so a word of summary helps. */
  isLong: boolean;
}

const RETURNED_LITERALS: [RegExp, string][] = [
  [/^return \[\];?$/, "empty list array"],
  [/^return \{\};?$/, "empty dict dictionary object"],
  [/^return (""|'');?$/, "empty string"],
];

export function codeWords(source: Source, span: Span): Vocabulary {
  const code = source.text.slice(span.start, span.end);
  const spelled = tokensIn(source, span).flatMap((token) =>
    token.kind === "symbol" || isRegex(token) ? [] : token.text,
  );
  return new Vocabulary([...spelled, RETURNED_LITERALS.find(([pattern]) => pattern.test(code))?.[1]]);
}

/** Docstrings do not count: they are prose, and with them any word would be the file's own. */
export const wordsInFile = memoize((source: Source): Vocabulary => {
  const isCode = (token: Token): boolean =>
    !isRegex(token) && constructAround(source.outline(), token).kind !== "docstring";
  const tokens = tokensOf(source).filter(
    (token) => token.kind === "name" || (token.kind === "literal" && isCode(token)),
  );
  return new Vocabulary(new Set(tokens.map(({ text }) => text)));
});

export const isLong = ({ lines }: Source, span: Span): boolean =>
  lines.lastLineOf(span) - lines.lineAt(span.start) >= LINES_AT_A_GLANCE;

export const impliedBy = (constructs: readonly Construct[]): Vocabulary =>
  new Vocabulary(
    [...new Set(constructs.map(({ kind }) => kind))].flatMap((kind) => lexicon().impliedBy.get(kind) ?? []),
  );

export function readPassage(source: Source, subject: Construct): Reading {
  const { lines } = source;
  const firstLine = lines.spanOf(lines.lineAt(subject.start));
  const isOpaque = isOpaqueLine(source, lines.lineAt(subject.start));
  // A comment over a regular expression or bit arithmetic names it, unless a name on that line does.
  const span = isOpaque ? firstLine : passageOf(source, subject);
  const callback = constructsIn(source.outline(), subject).find(({ kind }) => kind === "function");
  const handler = subject.parent?.kind === "catch" ? [subject.parent] : [];
  const text = source.text.slice(span.start, span.end);
  return {
    span,
    text,
    said: codeWords(source, span),
    // The label over a callback is the only name that it has, whatever its body says.
    saidFirst: codeWords(source, {
      start: span.start,
      end: Math.min(span.end, callback?.start ?? subject.end),
    }),
    implied: impliedBy(isOpaque ? [] : [...handler, subject, ...constructsIn(source.outline(), span)]),
    context: isOpaque ? new Vocabulary([]) : contextOf(source, subject),
    hasTest: TEST.test(text),
    isOpaque,
    isLong: isLong(source, span),
  };
}
