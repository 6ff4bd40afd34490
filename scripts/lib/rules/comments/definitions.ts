import type { Construct } from "../../languages/outline.ts";
import { asLabel } from "./prose.ts";
import { lexicon, stem, Vocabulary } from "./vocabulary.ts";

const NAMES_A_DEFINITION = new Set(
  "function method helper class utility given new instance specified".split(" "),
);

/** It refers back to something else, promises completeness, or lists a second job. */
const GOES_BEYOND_A_NAME = /\b(those|them|every)\b|, and /i;

/** The function or class that a statement or member defines. */
export function definitionIn(subject: Construct): Construct | undefined {
  const isDefinition = ({ kind }: Construct): boolean => kind === "function" || kind === "class";
  if (isDefinition(subject)) return subject;
  const [only, ...others] = subject.children;
  const holdsOne = ["declaration", "assignment", "member"].includes(subject.kind) && others.length === 0;
  return holdsOne && only && isDefinition(only) ? only : undefined;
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
