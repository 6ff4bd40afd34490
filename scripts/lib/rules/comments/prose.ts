import { lexicon, stem, wordsOf } from "./vocabulary.ts";

const MAX_WORDS = 12;
export const STEP_NUMBER =
  /^(?:(?:step|phase|stage|part|test|example)\s*\d+[a-z]?\s*[:.)-]|\d+[a-z]?[.):])\s+/i;

/** Written out as a sentence, a numbered step is quoted from a standard or an algorithm. */
export const QUOTED_STEP = /^\s*\d+[a-z]?\. (.*\.\s*$|(If|Let) )/;

/** Asides, examples, quotations, links, questions, formulas, and a second sentence or clause. */
const TELLING_MARKS =
  /[()[\]{}<>=?!;"`*+%|@#~^$\\→←⇒≈≤≥×]|(^|\s)'|\w:\/\/|[.] \S|\.{2}|…|\s[-–—]+\s|—|\be\.g|\bi\.e|^[:\W]/u;
const TAG =
  /^(note|nb|warn(ing)?|critical|caution|security|safety|perf|fix|temp|debug|new|fallback|default)\s*:/i;
const SHOUTED =
  /\b(NOTE|WARNING|CRITICAL|ALL|BOTH|REAL|ANY|EACH|NEW|AND|OR)\b.*[a-z]|[a-z].*\b(ALL|BOTH|ANY|EACH)\b/;
const CONDITION = /\b(if|whether|when|that)\b[^,]*/i;
export const FINITE_VERB = /\b(is|are|was|were|has|have|had|does|do|did|been|means|got)\b/i;
const WORDS_OF_A_TEST = /\b(\w+n['’]t|cannot|not|no|already|we|should|needs?|still)\b/gi;
const TERM = /(?<=\s)\p{Lu}\w*|^\p{Lu}{2}\w*|\w*\d\w*|\w+([._/:]\w+)+|\b\p{Ll}+\p{Lu}\w*/gu;
const OPENS_STATEMENT = /^(an?|the|it|its|this|these|each|every|whether|there)\b/i;
/** "Maps to the row's id" tells how the code relates to something else. */
const OPENS_RELATION = /^(maps|corresponds|refers|points|links|belongs|defaults) to\b|^(matches|mirrors)\b/i;
/** A comment that names a way of spelling tells what to notice in the code's names. */
const SPELLING = /\b(camel|snake|kebab|pascal)[-_ ]?case\b/i;
const DOTTED_NAME = /\b[a-z_]\w+(\.[a-z_]\w*)+/gi;
/** In "Loading a module makes it a member", the opening verb is the subject of another. */
const GERUND_AS_SUBJECT = /^\w+ing\b.*\b\w+s (it|them|an?|the|its|their)\b/i;
/** As in "Cloud uses account ids". */
const VERB_OF_FACT = /\w (uses|returns|requires|contains|holds|takes|gives|stores|sends|runs|sets|gets) \w/i;
const OPENING_ADVERBS = new Set(["now", "then", "also", "and", "finally", "next"]);
/** "For carriers that require it" says why these and no others, and so does "only" with no `if`. */
const SAYS_WHY_THESE =
  /\b(that|which|who) (\w+n['’]t |not )?(require|need|support|expect|lack|allow|accept|depend|rel(y|ie))s?\b|\bonly\b(?!.*\b(if|when)\b)/i;
const PURPOSE = /\b(to|for|with|using|via)\b.*/i;
export const PROMISES_A_CHECK = /^(check|validate|verify|assert|confirm)$/;
export const NEGATION = /\b(not|no|cannot)\b|n['’]t\b/i;

export interface Phrase {
  /** The words that carry meaning, in order. */
  words: string[];
  /** "Sort the rows" is a command, "Sorted rows" a label, and "The rows come sorted" a statement. */
  form: "command" | "label" | "statement";
  /** The words after one such as "to" or "with", which may say why or how. */
  purpose: Set<string>;
  /** The words after "if" or "when", which may say what a test means. */
  conditionWords: Set<string>;
  /** It is written as agents head their steps: with a capital and no full stop. */
  isHeadline: boolean;
  /** Those that name one particular thing: an acronym, a proper noun, a number. */
  terms: Set<string>;
  /** It says "only if" or "if not", which must then be what the code tests. */
  condition: "negated" | "exclusive" | undefined;
}

/** Whether a comment has a name such as `Order.id` that the code lacks, though it may have each of the words. */
export const pointsElsewhere = (comment: string, code: string): boolean =>
  comment.match(DOTTED_NAME)?.some((name) => !code.includes(name)) ?? false;

export function formOf(text: string, main = text): Phrase["form"] {
  const [opening = ""] = wordsOf(main).filter((word) => !OPENING_ADVERBS.has(word));
  const { plainVerbs, actionVerbs } = lexicon();
  if ([OPENS_STATEMENT, OPENS_RELATION, GERUND_AS_SUBJECT].some((form) => form.test(text)))
    return "statement";
  const isNoun = opening.endsWith("ed") || /^\w+ of /.test(text);
  const isVerb = !isNoun && (plainVerbs.has(stem(opening)) || actionVerbs.has(stem(opening)));
  if (isVerb || /^(if|for each) |^in .*, .*\bif\b/i.test(text)) return "command";
  return VERB_OF_FACT.test(text) ? "statement" : "label";
}

/**
 * Reads a comment as a plain label for some code. Gives undefined when its form alone shows that it
 * says more: a reason, an order, a limit, a negation, an aside or a statement of fact.
 */
export function asLabel(comment: string): Phrase | undefined {
  const text = comment
    .trim()
    .replace(STEP_NUMBER, "")
    .replace(/[.:]$/, "")
    .replace(/^re-?(?=throw|raise)/i, "")
    .replace(/^(return|exit) early$|^early (return|exit)$/i, "Return")
    .replace(/^make sure\b/i, "Ensure")
    .replace(/\bif supported$/i, "if available")
    .replace(/\((if [\w ]+)\)$/, "$1");
  if (QUOTED_STEP.test(comment)) return undefined;
  if ([TELLING_MARKS, TAG, SHOUTED, SAYS_WHY_THESE, SPELLING].some((sign) => sign.test(text)))
    return undefined;
  const condition = CONDITION.exec(text)?.[0] ?? "";
  // "Build when there is no snapshot" says what the branch means, which a bare `return true` does not.
  if (/^\w+ when\b/i.test(text)) return undefined;
  const rest = text.replace(condition, " ");
  const main = rest.replace(/\bonly\b/i, "");
  if (FINITE_VERB.test(main) || NEGATION.test(main)) return undefined;

  const plain = `${main} ${condition.replace(WORDS_OF_A_TEST, "")}`.replace(/['’]s\b/g, "");
  const words = wordsOf(plain);
  const { telling, connectives } = lexicon();
  if (words.length > MAX_WORDS || words.some((word) => telling.has(word))) return undefined;
  const exclusive = main === rest ? undefined : "exclusive";
  return {
    words: words.filter((word) => !connectives.has(word)),
    form: formOf(text, main),
    purpose: new Set(wordsOf(PURPOSE.exec(main)?.[0] ?? "")),
    conditionWords: new Set(wordsOf(condition)),
    isHeadline: /^\P{L}*\p{Lu}.*[^.]$/u.test(comment.trim()),
    terms: new Set(wordsOf(plain.trim().match(TERM)?.join(" ") ?? "")),
    condition: NEGATION.test(condition) ? "negated" : exclusive,
  };
}
