import { type Construct, statementsOf } from "../../languages/outline.ts";
import { isOutlineOnly } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { definitionIn, restatesNames } from "./definitions.ts";
import { codeWords, impliedBy, isLong, type Reading, readPassage, wordsInFile } from "./passage.ts";
import { asLabel, type Phrase, PROMISES_A_CHECK, pointsElsewhere } from "./prose.ts";
import { isPlain, lexicon } from "./vocabulary.ts";

const NEGATED = /!|\bnot\b|\b(null|undefined|None|false|False|0)\b/;

/** Such as `frame_cursor`: it heads the statements that have to do with that thing. */
const ONE_IDENTIFIER = /^\s*[a-z]+(_\w+)+\W*$/i;

const NEGATIVE_OR_ADVERB = /^(un|non)|ly$/;
/** The parts of a test, which make sense only as a set. */
const TEST_PHASE = /^\W*(arrange|act|assert|given|when|then)\W*$/i;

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
  if (namesCase(source, phrase, subject)) return false;
  const reading = readPassage(source, subject);
  return !pointsElsewhere(comment, reading.text) && isAccountedFor(source, phrase, reading);
}
