import { posix } from "node:path";
import { type Construct, constructAround, constructsIn, statementsOf } from "../../languages/outline.ts";
import { isOutlineOnly } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { overlapping, type Span } from "../../languages/text.ts";
import { type Token, tokensIn, tokensOf } from "../../languages/tokens.ts";
import { firstIndexWhere, memoize } from "../../system/collections.ts";
import { asLabel, type Phrase } from "./prose.ts";
import { lexicon, stem, Vocabulary } from "./vocabulary.ts";

/** About as far as a reader's eye goes to see what a comment is about. */
const LINES_IN_VIEW = 12;
const LINES_AT_A_GLANCE = 8;
const MOST_TRAILING_WORDS = 3;
const OPAQUE_LINE =
  /\b0x[\da-f]+|\\[xu][\da-f]{2}|charCode|codePoint|\b(ord|chr)\(|\bre\.\w+\(|RegExp\(| (<<|>>>?)=? | [&|^%]=? [\d(~]|[=!]= (["'])[^\w\s]\3/i;
const TEST = /\b(if|in|switch|try|assert|expect|exists?|includes|some|every|is|has)(?![a-z])|[=!]=| [<>]=? /;
const NEGATED = /!|\bnot\b|\b(null|undefined|None|false|False|0)\b/;

/** Such as `frame_cursor`: it heads the statements that have to do with that thing. */
const ONE_IDENTIFIER = /^\s*[a-z]+(_\w+)+\W*$/i;

const NEGATIVE_OR_ADVERB = /^(un|non)|ly$/;
const PROMISES_A_CHECK = /^(check|validate|verify|assert|confirm)$/;
/** The parts of a test, which make sense only as a set. */
const TEST_PHASE = /^\W*(arrange|act|assert|given|when|then)\W*$/i;

const NAMES_A_DEFINITION = new Set(
  "function method helper class utility given new instance specified".split(" "),
);

/** It refers back to something else, promises completeness, or lists a second job. */
const GOES_BEYOND_A_NAME = /\b(those|them|every)\b|, and /i;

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

function codeWords(source: Source, span: Span): Vocabulary {
  const code = source.text.slice(span.start, span.end);
  const spelled = tokensIn(source, span).flatMap((token) =>
    token.kind === "symbol" || isRegex(token) ? [] : token.text,
  );
  return new Vocabulary([...spelled, RETURNED_LITERALS.find(([pattern]) => pattern.test(code))?.[1]]);
}

/** Docstrings do not count: they are prose, and with them any word would be the file's own. */
const wordsInFile = memoize((source: Source): Vocabulary => {
  const isCode = (token: Token): boolean =>
    !isRegex(token) && constructAround(source.outline(), token).kind !== "docstring";
  const tokens = tokensOf(source).filter(
    (token) => token.kind === "name" || (token.kind === "literal" && isCode(token)),
  );
  return new Vocabulary(new Set(tokens.map(({ text }) => text)));
});

function isPlain(word: string): boolean {
  const { plainVerbs, filler, qualifiers } = lexicon();
  return !qualifiers.has(word) && (plainVerbs.has(stem(word)) || filler.has(stem(word)));
}

const isLong = ({ lines }: Source, span: Span): boolean =>
  lines.lastLineOf(span) - lines.lineAt(span.start) >= LINES_AT_A_GLANCE;

function isAccountedFor(source: Source, phrase: Phrase, reading: Reading): boolean {
  const { words, terms, form, purpose, condition } = phrase;
  const { said, saidFirst, implied, context, isOpaque, isLong } = reading;
  const { qualifiers } = lexicon();
  if (form === "statement") return false;
  if (form === "label") {
    // A label says which case or which thing this is, unless the statement under it does.
    const isLoneTerm = words.length === 1 && terms.size > 0;
    const named = words.filter((word) => saidFirst.has(word));
    return named.length > 0 && !isLoneTerm && words.every((word) => named.includes(word) || isPlain(word));
  }

  const isNear = (word: string): boolean =>
    (terms.has(word) ? saidFirst : said).has(word) || implied.hasExactly(word);
  // Over `int(port)`, "Validate the port" is all that tells a reader that the line is there to throw.
  const [verb = ""] = words;
  if (PROMISES_A_CHECK.test(verb) && !said.has(verb) && !reading.hasTest) return false;
  const unknown = words.filter((word) => !isPlain(word) && !isNear(word) && !context.has(word));
  const anchors = words.filter(isNear);
  if (unknown.length === 0) return anchors.length > 0 || (words.length > 1 && !isOpaque);

  const mayBeThePoint = (word: string): boolean =>
    [terms, qualifiers, purpose].some((set) => set.has(word)) || NEGATIVE_OR_ADVERB.test(word);
  if (unknown.some(mayBeThePoint) || condition === "exclusive" || verb === "handle" || isOpaque) return false;
  // Among words that are all in the code, one more from this file's own vocabulary tells a reader nothing.
  const areFamiliar = unknown.every((word) => wordsInFile(source).hasExactly(word));
  if (unknown.length === 1 && areFamiliar && !isLong) return anchors.length > 0;
  // A headline may stray further, as long as most of it is in the code.
  const mayStray = phrase.isHeadline && !unknown.some((word) => phrase.conditionWords.has(word));
  const anchorsNeeded = unknown.length + Number(!areFamiliar) + Number(isLong);
  return mayStray && unknown.length <= (areFamiliar ? 2 : 1) && anchors.length >= anchorsNeeded;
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
  const callback = constructsIn(source.outline(), subject).find(({ kind }) => kind === "function");
  const handler = subject.parent?.kind === "catch" ? [subject.parent] : [];
  return {
    said: codeWords(source, span),
    // The label over a callback is the only name that it has, whatever its body says.
    saidFirst: codeWords(source, {
      start: span.start,
      end: Math.min(span.end, callback?.start ?? subject.end),
    }),
    implied: impliedBy(isOpaque ? [] : [...handler, subject, ...constructsIn(source.outline(), span)]),
    context: isOpaque ? new Vocabulary([]) : contextOf(source, subject),
    hasTest: TEST.test(source.text.slice(span.start, span.end)),
    isOpaque,
    isLong: isLong(source, span),
  };
}

/**
 * Go, Rust and Java take several lines and short names for one step, so a comment whose words lie here and there
 * sums it up. One repeats its code only when the first statement has them all.
 */
function isInFirstStatement(source: Source, { words }: Phrase, subject: Construct): boolean {
  const { lines } = source;
  const said = codeWords(
    source,
    isLong(source, subject) ? lines.spanOf(lines.lineAt(subject.start)) : subject,
  );
  const implied = impliedBy([subject, ...subject.children]);
  const isNear = (word: string): boolean => said.has(word) || implied.hasExactly(word);
  const isLoose = (word: string): boolean => !isNear(word);
  return (
    words.some(isNear) && words.filter(isLoose).every(isPlain) && words.slice(1).filter(isLoose).length <= 1
  );
}

/** Whether a comment after a statement gives the command that the statement spells out, and no other word. */
export function restatesStatement(source: Source, comment: string, statement: Construct): boolean {
  const phrase = asLabel(comment);
  if (phrase?.form !== "command" || phrase.condition || phrase.words.length > MOST_TRAILING_WORDS)
    return false;
  if (OPAQUE_LINE.test(source.text.slice(statement.start, statement.end))) return false;
  const [said, implied] = [codeWords(source, statement), impliedBy([statement, ...statement.children])];
  const isNear = (word: string): boolean => said.has(word) || implied.hasExactly(word);
  const [verb = "", ...rest] = phrase.words;
  const isFiller = (word: string): boolean => lexicon().filler.has(stem(word)) && isPlain(word);
  const [named, loose] = [rest.filter(isNear), rest.filter((word) => !isNear(word))];
  // In `return None  # Return an error`, the one word that the code lacks says what its value means.
  const isSpelledOut =
    loose.length === 0 || (named.length > 0 && loose.length === 1 && loose.every(isFiller));
  return (
    isSpelledOut && (isNear(verb) || (named.length > 0 && isPlain(verb) && !PROMISES_A_CHECK.test(verb)))
  );
}

/** The function or class that a statement or member defines. */
export function definitionIn(subject: Construct): Construct | undefined {
  const isDefinition = ({ kind }: Construct): boolean => kind === "function" || kind === "class";
  if (isDefinition(subject)) return subject;
  const [only, ...others] = subject.children;
  const holdsOne = ["declaration", "assignment", "member"].includes(subject.kind) && others.length === 0;
  return holdsOne && only && isDefinition(only) ? only : undefined;
}

/** At the top of a branch, a label says which case this is, unless the test does. */
function namesCase(source: Source, { form, words }: Phrase, subject: Construct): boolean {
  const { parent } = subject;
  if (form !== "label" || !parent || !["if", "else-if", "else", "case"].includes(parent.kind)) return false;
  const test = codeWords(source, { start: parent.start, end: subject.start });
  return statementsOf(parent)[0] === subject && !words.some((word) => test.has(word));
}

/** The `if` that does nothing but return or throw with this statement. */
function guardAround({ kind, parent }: Construct): Construct | undefined {
  const isGuard = parent?.kind === "if" && statementsOf(parent).length === 1;
  return isGuard && (kind === "return" || kind === "throw") ? parent : undefined;
}

/** Whether a comment only repeats the code under it: each of its words is in that code, or says nothing. */
export function restatesCode(source: Source, comment: string, under: Construct): boolean {
  const definition = definitionIn(under);
  if (definition) {
    // A summary of a function's body is worth having, so only the signature counts.
    const signature = tokensIn(source, {
      start: under.start,
      end: definition.body?.start ?? under.start,
    });
    return restatesNames(
      comment,
      [under.name, definition.name],
      [under.parent?.name, ...signature.map(({ text }) => text)],
    );
  }
  const phrase = asLabel(comment);
  if (!phrase || ONE_IDENTIFIER.test(comment) || TEST_PHASE.test(comment)) return false;
  const subject = (phrase.condition && guardAround(under)) || under;
  if (phrase.condition && subject.kind !== "if") return false;
  const firstLine = source.lines.textOf(source.lines.lineAt(subject.start));
  if (phrase.condition === "negated" && !NEGATED.test(firstLine)) return false;
  if (isOutlineOnly(source.path) && !isInFirstStatement(source, phrase, subject)) return false;
  return !namesCase(source, phrase, subject) && isAccountedFor(source, phrase, readPassage(source, subject));
}

/** Whether some prose says no more than these names do. Here "current" or "all" can be the point. */
export function restatesNames(
  comment: string,
  names: (string | undefined)[],
  nearby: (string | undefined)[],
): boolean {
  const phrase = asLabel(comment);
  if (!phrase || phrase.condition || GOES_BEYOND_A_NAME.test(comment)) return false;
  const [said, context] = [new Vocabulary(names), new Vocabulary(nearby)];
  const addsNothing = (word: string, index: number): boolean =>
    NAMES_A_DEFINITION.has(word) || (index === 0 && lexicon().plainVerbs.has(stem(word)));
  const isKnown = (word: string, index: number): boolean =>
    said.has(word) || context.has(word) || addsNothing(word, index);
  return phrase.words.some((word) => said.has(word)) && phrase.words.every(isKnown);
}
