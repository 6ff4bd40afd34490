// Weighs what a comment says beyond its code. Narration has little of that, however it is worded.
import { anyOf } from "../../system/words.ts";
import { formOf, QUOTED_STEP, STEP_NUMBER } from "./prose.ts";
import { substanceOf } from "./substance.ts";
import type { Surroundings } from "./surroundings.ts";
import { isPlain, lexicon, stem, wordsOf } from "./vocabulary.ts";

/** These can mark a reason or a doubt, but here they only read out a branch. */
const OF_A_BRANCH = anyOf(
  "gi",
  /(?<=^|, )otherwise\b,?(?! (the|it|this|an?|we|they)\b)/,
  /(?<=\b(if|whether|ensure)\b[^,]*)\b(should|might|needs?|always|same|still)\b/,
);
/** Decoration, and words that stop a deletion, since they can matter, and that mostly do not. */
const PADDING = anyOf(
  "gi",
  /^[-=#─\s]+|[-=#─\s]+$|\.{3}$|\(\)|['’]s\b|[`"*]/,
  /^(first|finally|now|then|next|also|and)\b,?|(?<=\w )after\b|(?<=try )again\b|\bfirst(?= \w)|\bthe same (?=param|arg)/,
  /\b(can|already|simple|simply|just|quick|our|we(['’](ve|re))?|recursively|automatically|gracefully|directly|properly|immediately|optionally)\b/,
);
/** Formulas, mappings, patterns, calls and questions; and a case before a colon, as in "Cloud: use the account id". */
const NOTATION = /[=?{}[\]|^~\\→←⇒≈≤≥×]|->|\w\(\w|^\D+: /;
const NUMBER = /\b\d+/g;
const ASIDE = /\s\([^()]*\)|\s[-–—]+\s.*/g;
const CLAUSE_BREAK = /[,;:.] | (?=then )/;
const CONDITION = /\b(if|whether|when|that)\b.*/i;
/** From here on, a step may say why. */
const TAIL = /(?<=\w \S+ )(for|which|to(?= \w+(ly| an?| the| it| all)\b))\b.*/i;
const CLOSING_PURPOSE = / for (\w{4,}ing|tests)$/;
/** Whatever the verb, as in "Remap the ids" or "Fall back to the cache". */
const IMPERATIVE = /^(?!\w+(s|ed|ing) )\w+ (the|an?|all|any|each|to|with|if|up|back)\b/i;
const NAMES_A_CASE = /^(if|when|no|not|for|on|in)\b/i;

/** The most that a comment's own words may weigh, for a step ("Sort the rows") and a label ("Sorted rows"). */
const ALLOWANCE: Record<Surroundings["place"], { step?: number; label?: number }> = {
  above: { step: 3, label: 2 },
  beside: { step: 2, label: 0 },
  entry: { step: 2 },
  heading: { step: 0, label: 0 },
  signature: { step: 0, label: 0 },
  opaque: { step: 0 },
};
/** An own word weighs 1, and this much more in an aside or a tail, where it is likely to be the point. */
const POINTED = 2;

/** The verb that a clause opens with, if it is a command. */
function verbOf(clause: string): string | undefined {
  const isCommand = formOf(clause) === "command" || IMPERATIVE.test(clause);
  const [verb] = wordsOf(clause);
  return isCommand && !NAMES_A_CASE.test(clause) && !verb?.endsWith("ing") ? verb : undefined;
}

/** Whether a comment has notation, a number or a purpose that its code lacks. */
function isSpecific(text: string, says: Surroundings["says"]): boolean {
  const particulars = [...(text.match(NUMBER) ?? []), ...(CLOSING_PURPOSE.exec(text)?.slice(1) ?? [])];
  return NOTATION.test(text) || !particulars.every(says);
}

/** What the words that the code lacks weigh. One that marks an order, a limit or a denial outweighs any allowance. */
function weightOf(lacking: string[], text: string, clauses: string[]): number {
  const asserted = clauses.reduce(
    (rest, clause) => rest.replace(CONDITION.exec(clause)?.[0] ?? "", ""),
    text,
  );
  const isTelling = (word: string): boolean => lexicon().telling.has(word) || word === "not";
  if (wordsOf(asserted).some((word) => isTelling(word) && lacking.includes(word))) return Infinity;
  const own = lacking.filter((word) => !isPlain(word));
  // Agents head their steps with a capital and no full stop. A sentence shows more thought.
  if (own.length > 0 && text.endsWith(".")) return Infinity;
  const tails = clauses.flatMap((clause) => TAIL.exec(clause.replace(CONDITION, ""))?.[0] ?? []);
  const parts = [...tails, ...(text.match(ASIDE) ?? []), ...(/^\p{Ll}/u.test(text) ? [text] : [])];
  return (
    own.length + POINTED * parts.filter((part) => wordsOf(part).some((word) => own.includes(word))).length
  );
}

/** Whether most of a sentence's words are in its code, and the others weigh little. */
export function addsLittle(sentence: string, { place, says }: Surroundings): boolean {
  const prose = sentence.replace(OF_A_BRANCH, "").trim();
  const text = prose
    .replace(/n['’]t\b/g, " not")
    .replace(PADDING, "")
    .trim()
    .replace(STEP_NUMBER, "");
  const substance = substanceOf(prose);
  if ((substance && substance !== "a fact") || QUOTED_STEP.test(sentence) || isSpecific(text, says))
    return false;

  const { connectives, plainVerbs } = lexicon();
  const words = wordsOf(text).filter((word) => !connectives.has(word));
  if (words.length === 0) return false;
  const clauses = text
    .replace(ASIDE, "")
    .split(CLAUSE_BREAK)
    .map((clause) => clause.trim());
  const isAbove = place === "above";
  if (substance || clauses.some((clause) => formOf(clause) === "statement"))
    return isAbove && words.every(says);

  const verbs = clauses.flatMap((clause) => verbOf(clause) ?? []);
  const isStep = verbs.length > 0 || /^if\b/i.test(text);
  const lacking = words.filter((word) => !says(word) && !(isAbove && verbs.includes(word)));
  // A step is narration by its form alone, above all with a verb such as "get" that fits any code.
  const hasPlainVerb = place !== "opaque" && verbs.some((verb) => plainVerbs.has(stem(verb)));
  const credit = words.filter(says).length + Number(hasPlainVerb) + Number(isStep && isAbove);
  const allowance = Math.min(credit, ALLOWANCE[place][isStep ? "step" : "label"] ?? -1);
  return (credit > 0 || isAbove) && weightOf(lacking, text, clauses) <= allowance;
}
