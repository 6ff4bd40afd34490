import { StackWords } from "../../../../../schemas/stack.ts";
import { languageOf } from "../../../languages/registry.ts";
import { readReference } from "../../../system/installation.ts";
import { filesMatching } from "../git/search.ts";
import { type Check, type Code, codeIn, foundAt } from "./subject.ts";

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;
const NO_VOWEL = /^[^aeiouy]{3,}$/;
const MADE_UP = /^(?:re|un|de|dis)?(.{3,}?)(?:if(?:y|ier|ied|ies)|(inator))$/;

/** An import's name, and a key taken from a pattern, are another's choice. */
function declaredIn({ source, isAdded }: Code): { name: string; start: number }[] {
  const { variables, routines } = source.symbols();
  return [
    ...variables
      .filter(({ kind }) => !["import", "option"].includes(kind))
      .map(({ name, head }) => ({ name, start: head.start })),
    ...routines
      .filter(({ owner }) => owner)
      .map(({ name, construct }) => ({ name, start: (construct.head ?? construct).start })),
  ].filter(({ name, start }) => isAdded(start) && !/^__.*__$/.test(name));
}

export const checkNames: Check = (subject) => {
  const { clipped, established: lines } = readReference("stack-words.json", StackWords);
  const established = lines.join(" ").split(" ");
  const faultOf = (word: string): string | undefined => {
    if (Object.hasOwn(clipped, word)) return `clips "${clipped[word]}" to "${word}"`;
    if (NO_VOWEL.test(word)) return established.includes(word) ? undefined : `clips a word to "${word}"`;
    const plain = word.replace(/if(ier|ied|ies)$/, "ify");
    return MADE_UP.test(word) && !established.some((known) => known.length > 4 && plain.endsWith(known))
      ? `coins "${word}"`
      : undefined;
  };
  const habits = new Map<string, boolean>();
  const isHabit = (word: string): boolean => {
    const capitalised = word.charAt(0).toUpperCase() + word.slice(1);
    const pattern = `((^|[^A-Za-z])${word}|${capitalised})([^a-z]|$)|(^|[^A-Z])${word.toUpperCase()}([^A-Z]|$)`;
    if (!habits.has(word))
      habits.set(
        word,
        filesMatching(subject.history.root, subject.base, "-E", "-e", pattern).some(languageOf),
      );
    return habits.get(word) === true;
  };
  return [...codeIn(subject)].flatMap((code) => {
    const firsts = new Map(
      declaredIn(code)
        .reverse()
        .map(({ name, start }) => [name, start]),
    );
    return [...firsts].flatMap(([name, start]) => {
      const word = name
        .match(WORD)
        ?.map((one) => one.toLowerCase())
        .find((one) => faultOf(one) && !isHabit(one));
      return word ? foundAt(code, start, `\`${name}\` ${faultOf(word)}`) : [];
    });
  });
};
