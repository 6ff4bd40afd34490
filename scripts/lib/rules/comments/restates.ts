import { posix } from "node:path";
import { type Construct, constructsIn } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { type Token, tokensIn } from "../../languages/tokens.ts";
import { firstIndexWhere } from "../../system/collections.ts";
import { asLabel, type Phrase } from "./prose.ts";
import { lexicon, stem, Vocabulary } from "./vocabulary.ts";

/** About as far as a reader's eye goes to see what a comment is about. */
const LINES_IN_VIEW = 12;
const OPAQUE_LINE =
  /\b0x[\da-f]+|\\[xu][\da-f]{2}|charCode|codePoint|\b(ord|chr)\(|\bre\.\w+\(|RegExp\(|<<|>>| [&|^%]=? /i;
const NEGATED = /!|\bnot\b|\b(null|undefined|None|false|False|0)\b/;

const isRegex = ({ kind, text }: Token): boolean => kind === "literal" && text.startsWith("/");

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

interface Reading {
  /** What the code itself spells out. */
  said: Vocabulary;
  /** What its syntax says: an `if` checks, a `for` loops. */
  implied: Vocabulary;
  context: Vocabulary;
}

function isAccountedFor({ words }: Phrase, { said, implied, context }: Reading): boolean {
  const { plainVerbs, filler } = lexicon();
  const isPlain = (word: string): boolean => plainVerbs.has(stem(word)) || filler.has(stem(word));
  const isKnown = (word: string): boolean => said.has(word) || implied.hasExactly(word) || context.has(word);
  const isAnchored = words.some((word) => said.has(word) || implied.hasExactly(word));
  return isAnchored && words.every((word) => isPlain(word) || isKnown(word));
}

const impliedBy = (constructs: readonly Construct[]): Vocabulary =>
  new Vocabulary(
    [...new Set(constructs.map(({ kind }) => kind))].flatMap((kind) => lexicon().impliedBy.get(kind) ?? []),
  );

function readPassage(source: Source, subject: Construct): Reading {
  const { lines } = source;
  const firstLine = lines.spanOf(lines.lineAt(subject.start));
  const isOpaque =
    OPAQUE_LINE.test(lines.textOf(lines.lineAt(subject.start))) || tokensIn(source, firstLine).some(isRegex);
  // A comment over a regular expression or bit arithmetic names it, unless a name on that line does.
  const span = isOpaque ? firstLine : passageOf(source, subject);
  const tokens = tokensIn(source, span).filter((token) => token.kind !== "symbol" && !isRegex(token));
  return {
    said: new Vocabulary(tokens.map(({ text }) => text)),
    implied: impliedBy(isOpaque ? [] : [subject, ...constructsIn(source.outline(), span)]),
    context: isOpaque ? new Vocabulary([]) : contextOf(source, subject),
  };
}

/** A summary of a function's body is worth having, so only the signature counts. */
function readSignature(source: Source, subject: Construct, definition: Construct): Reading {
  return {
    said: new Vocabulary([subject.name, definition.name]),
    implied: new Vocabulary([]),
    context: new Vocabulary([
      subject.parent?.name,
      ...tokensIn(source, { start: subject.start, end: definition.body?.start ?? subject.start }).map(
        ({ text }) => text,
      ),
    ]),
  };
}

/** The function or class that a statement or member defines. */
export function definitionIn(subject: Construct): Construct | undefined {
  const isDefinition = ({ kind }: Construct): boolean => kind === "function" || kind === "class";
  if (isDefinition(subject)) return subject;
  const [only, ...others] = subject.children;
  const holdsOne = ["declaration", "assignment", "member"].includes(subject.kind) && others.length === 0;
  return holdsOne && only && isDefinition(only) ? only : undefined;
}

/** Whether a comment only repeats the code under it: each of its words is in that code, or says nothing. */
export function restatesCode(source: Source, comment: string, subject: Construct): boolean {
  const phrase = asLabel(comment);
  if (!phrase) return false;
  const definition = definitionIn(subject);
  if (definition) return restatesName(phrase, readSignature(source, subject, definition));
  const firstLine = source.lines.textOf(source.lines.lineAt(subject.start));
  if (phrase.negatesCondition && !(subject.kind === "if" && NEGATED.test(firstLine))) return false;
  return isAccountedFor(phrase, readPassage(source, subject));
}

/** Over a definition, "current" or "all" can be the point, so few words are let through. */
function restatesName({ words, negatesCondition }: Phrase, { said, context }: Reading): boolean {
  const { plainVerbs } = lexicon();
  const isPlain = (word: string, index: number): boolean =>
    NAMES_A_DEFINITION.has(word) || (index === 0 && plainVerbs.has(stem(word)));
  const isAnchored = words.some((word) => said.has(word));
  return (
    isAnchored &&
    !negatesCondition &&
    words.every((word, index) => said.has(word) || context.has(word) || isPlain(word, index))
  );
}

const NAMES_A_DEFINITION = new Set([
  "function",
  "method",
  "helper",
  "class",
  "utility",
  "given",
  "new",
  "instance",
  "specified",
]);

/** Whether some prose says no more than these names do. */
export function restatesNames(
  comment: string,
  names: (string | undefined)[],
  context: (string | undefined)[],
): boolean {
  const phrase = asLabel(comment);
  const reading = {
    said: new Vocabulary(names),
    implied: new Vocabulary([]),
    context: new Vocabulary(context),
  };
  return phrase !== undefined && restatesName(phrase, reading);
}
