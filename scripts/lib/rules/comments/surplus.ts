// Weighs what a comment says beyond its code. Narration has little of that, however it is worded.
import { anyOf } from "../../system/words.ts";
import { formOf, QUOTED_STEP, STEP_NUMBER } from "./prose.ts";
import { substanceOf } from "./substance.ts";
import type { Surroundings } from "./surroundings.ts";
import { isPlain, lexicon, wordsOf } from "./vocabulary.ts";

const LONGEST_SENTENCE = 160;

/** These can mark a reason or a doubt, but here they only read out a branch. */
const OF_A_BRANCH = anyOf(
  "gi",
  /^only\b(?=.*\bif\b)|(?<=^|, )otherwise\b,?(?! (the|it|this|an?|we|they)\b)/,
  /(?<=\b(if|whether|ensure)\b[^,]*)\b(should|might|needs?|always|same|still|both)\b/,
  /(?<=^(validate|check|confirm)\b[^,(]*)\b(is|are)\b|(?<=^(return|exit) )early\b/,
);
/** Decoration, and words that stop a deletion, since they can matter, and that mostly do not. */
const PADDING = anyOf(
  "gi",
  /^[-=#─\s]+|[-=#─\s]+$|\.{3}$|\(\)|['’]s\b|[`"*]/,
  /^re-?(?=throw|raise)/,
  /^(first|finally|now|then|next|also|and)\b,?|(?<=\w )after\b|(?<=try )again\b|\bfirst(?= \w)|\bthe same (?=param|arg)/,
  /\b(can|already|simple|simply|just|quick|our|we(['’](ve|re))?|recursively|automatically|gracefully|directly|properly|immediately|optionally)\b/,
);
/** Formulas, mappings, patterns, calls and questions. */
const NOTATION = /[=?{}[\]|^~\\→←⇒≈≤≥×]|->|\w\(\w/;
/** "Cloud: use the account id" and "On Windows, read the registry" tell how one case differs. */
const OPENS_WITH_A_CASE = /^\D+\d*: |^(For|On) [^,]+, /;
const NUMBER = /\b\d+/g;
const ASIDE = /\s\([^()]*\)|\s[-–—]+\s.*/g;
const CLAUSE_BREAK = /[,;:.] | (?=then )/;
const CONDITION = /\b(if|whether|when|that)\b.*/i;
/** From here on, a step may say why. */
const TAIL = /(?<=\w \S+ )(for|which|to(?= \w+(ly| an?| the| it| all)\b))\b.*/i;
const CLOSING_PURPOSE = / for (\w{4,}ing|tests)$/;
/** Whatever the verb, as in "Remap the ids" or "Fall back to the cache". */
const IMPERATIVE = /^(?!\w+(s|ed|ing) )\w+ (the|an?|all|any|each|to|with|if|up|back)\b/i;
/** With plain words after it, such a step says nothing whatever its code is. */
const FITS_ANY_CODE = /^(use|pass|set|add|get)\b/i;
const NAMES_A_CASE = /^(if|when|no|not|for|on|in|how|what|where|none|null|true|false)\b/i;

/** The most that a comment's own words may weigh, for a step ("Sort the rows") and a label ("Sorted rows"). */
const ALLOWANCE: Record<Surroundings["place"], { step?: number; label?: number }> = {
  above: { step: 3, label: 2 },
  beside: { step: 1, label: 0 },
  entry: { step: 2 },
  heading: { step: 0, label: 0 },
  signature: { step: 0, label: 0 },
  opaque: { step: 0 },
};
/** A word of the comment's own weighs 1, and 1 more in a tail. In an aside, or after a small first letter, it is likely the point. */
const WEIGHT_OF_A_REMARK = 2;

/** The verb that a clause opens with, if it is a command. */
function verbOf(clause: string): string | undefined {
  const isCommand = formOf(clause) === "command" || IMPERATIVE.test(clause);
  const [verb] = wordsOf(clause);
  return isCommand && !NAMES_A_CASE.test(clause) && !verb?.endsWith("ing") ? verb : undefined;
}

/** Whether a comment has notation, a special case, or a number or a purpose that its code lacks. */
function isSpecific(text: string, says: Surroundings["says"]): boolean {
  const particulars = [...(text.match(NUMBER) ?? []), ...(CLOSING_PURPOSE.exec(text)?.slice(1) ?? [])];
  return NOTATION.test(text) || OPENS_WITH_A_CASE.test(text) || !particulars.every(says);
}

/** What the words that the code lacks weigh. One that marks an order, a limit or a denial outweighs any allowance. */
function weightOf(lacking: string[], text: string, clauses: string[]): number {
  const asserted = clauses.reduce(
    (rest, clause) => rest.replace(CONDITION.exec(clause)?.[0] ?? "", ""),
    text,
  );
  const isTelling = (word: string): boolean => lexicon().telling.has(word) || word === "not";
  if (wordsOf(asserted).some((word) => isTelling(word) && lacking.includes(word))) return Infinity;
  const own = [...new Set(lacking)].filter((word) => !isPlain(word));
  // Agents head their steps with a capital and no full stop. A sentence shows more thought.
  if (own.length > 0 && text.endsWith(".")) return Infinity;
  const withOwnWord = (parts: string[]): number =>
    parts.filter((part) => wordsOf(part).some((word) => own.includes(word))).length;
  const tails = clauses.flatMap((clause) => TAIL.exec(clause.replace(CONDITION, ""))?.[0] ?? []);
  const remarks = [
    ...(text.match(ASIDE) ?? []),
    ...(/^\p{Ll}/u.test(text) && !FITS_ANY_CODE.test(text) ? [text] : []),
  ];
  return own.length + withOwnWord(tails) + WEIGHT_OF_A_REMARK * withOwnWord(remarks);
}

/** Whether most of a sentence's words are in its code, and the others weigh little. */
export function addsLittle(sentence: string, { place, says, spells }: Surroundings): boolean {
  if (sentence.length > LONGEST_SENTENCE) return false;
  const prose = sentence.replace(OF_A_BRANCH, "").trim();
  const text = prose
    .replace(/n['’]t\b/g, " not")
    .replace(PADDING, "")
    .trim()
    .replace(STEP_NUMBER, "");
  if (QUOTED_STEP.test(sentence) || isSpecific(text, says)) return false;
  const words = wordsOf(text).filter((word) => !lexicon().connectives.has(word));
  const clauses = text
    .replace(ASIDE, "")
    .split(CLAUSE_BREAK)
    .map((clause) => clause.trim());
  if (words.length === 0 || clauses.some((clause) => formOf(clause) === "statement")) return false;

  const verbs = clauses.flatMap((clause) => verbOf(clause) ?? []);
  const isStep = verbs.length > 0 || /^if\b/i.test(text);
  // A label that only the branch or an operator accounts for names a case, which is worth doing.
  const isSaid = isStep ? says : spells;
  const said = words.filter(isSaid).length;
  const needsNoAnchor = place === "above" || (place !== "opaque" && FITS_ANY_CODE.test(text));
  if (said === 0 && !needsNoAnchor) return false;
  // A step above code is narration by its form alone, so its verb is free, and so is one more word.
  const isHeadline = isStep && place === "above";
  const lacking = words.filter((word) => !isSaid(word) && !(isHeadline && verbs.includes(word)));
  const allowance = ALLOWANCE[place][isStep ? "step" : "label"] ?? -1;
  const isLight = weightOf(lacking, text, clauses) <= Math.min(allowance, said + Number(isHeadline));
  // This comes last because its patterns are slow to compile.
  return isLight && !substanceOf(prose);
}
