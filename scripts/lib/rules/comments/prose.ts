import { lexicon, wordsOf } from "./vocabulary.ts";

const MAX_WORDS = 12;
const STEP_NUMBER = /^(?:(?:step|phase|stage|part|test|example)\s*(\d+)[a-z]?\s*[:.)-]|(\d+)[a-z]?[.):])\s+/i;

/** Asides, examples, quotations, links, questions, formulas, and a second sentence or clause. */
const TELLING_MARKS =
  /[()[\]{}<>=?!;"`*+%|@#~^$\\→←⇒≈≤≥×]|(^|\s)'|\w:\/\/|[.] \S|\.{2}|…|\s[-–—]+\s|—|\be\.g|\bi\.e|^[:\W]/u;
const TAG =
  /^(note|nb|warn(ing)?|critical|caution|security|safety|perf|fix|temp|debug|new|fallback|default)\s*:/i;
const SHOUTED =
  /\b(NOTE|WARNING|CRITICAL|ALL|BOTH|REAL|ANY|EACH|NEW|AND|OR)\b.*[a-z]|[a-z].*\b(ALL|BOTH|ANY|EACH)\b/;
const CONDITION = /\b(if|whether|when|that)\b/i;
const FINITE_VERB = /\b(is|are|was|were|has|have|had|does|do|did|been|means|got)\b/i;
const NEGATION = /\b(not|no|cannot)\b|n['’]t\b/i;

/** The number of a comment such as "Step 2: Parse". */
export function stepNumber(text: string): number | undefined {
  const [, labelled, bare] = STEP_NUMBER.exec(text.trim()) ?? [];
  return labelled || bare ? Number(labelled ?? bare) : undefined;
}

export interface Phrase {
  /** The words that carry meaning, in order. */
  words: string[];
  /** It has a clause such as "if it does not exist", which code may spell out. */
  negatesCondition: boolean;
}

/**
 * Reads a comment as a plain label for some code. Gives undefined when its form alone shows that it
 * says more: a reason, an order, a limit, a negation, an aside or a statement of fact.
 */
export function asLabel(comment: string): Phrase | undefined {
  const text = comment.trim().replace(STEP_NUMBER, "").replace(/[.:]$/, "");
  if (TELLING_MARKS.test(text) || TAG.test(text) || SHOUTED.test(text)) return undefined;
  const conditionAt = text.search(CONDITION);
  const main = conditionAt < 0 ? text : text.slice(0, conditionAt);
  if (FINITE_VERB.test(main) || NEGATION.test(main)) return undefined;

  const condition = text.slice(main.length);
  const plainCondition = condition.replace(
    /\b(\w+n['’]t|cannot|not|no|already|we|should|needs?|still)\b/gi,
    "",
  );
  const words = wordsOf(`${main} ${plainCondition}`.replace(/['’]s\b/g, ""));
  const { telling, connectives } = lexicon();
  if (words.length > MAX_WORDS || words.some((word) => telling.has(word))) return undefined;
  return {
    words: words.filter((word) => !connectives.has(word)),
    negatesCondition: NEGATION.test(condition),
  };
}
