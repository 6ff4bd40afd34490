import { stemmer } from "stemmer";
import { Lexicon } from "../../../../schemas/references.ts";
import { appendTo, once } from "../../system/collections.ts";
import { readReference } from "../../system/installation.ts";

const WORD = /\p{Lu}+s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu;
const MIN_ABBREVIATION = 4;

const stems = new Map<string, string>();

export function stem(word: string): string {
  const known = stems.get(word) ?? stemmer(word.replace(/is(e[ds]?|ing|ations?)$/, "iz$1"));
  stems.set(word, known);
  return known;
}

/** The words of prose or of code, in lower case: `parseURLs` gives `parse` and `urls`. */
export const wordsOf = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

const split = (lists: string[]): string[] => lists.flatMap((list) => list.split(" "));

export const lexicon = once(() => {
  const lists = readReference("lexicon.json", Lexicon);
  const synonyms = new Map<string, string[]>();
  for (const group of lists.synonyms.map((list) => list.split(" ").map(stem))) {
    for (const word of group) for (const other of group) appendTo(synonyms, word, other);
  }
  const weighty = new Map(
    Object.entries(lists.weighty).flatMap(([what, list]) => split(list).map((word) => [word, what] as const)),
  );
  return {
    connectives: new Set(split(lists.connectives)),
    weighty,
    telling: new Set([...weighty.keys(), ...split(lists.telling)]),
    qualifiers: new Set(split(lists.qualifiers)),
    plainVerbs: new Set(split(lists.plainVerbs).map(stem)),
    actionVerbs: new Set(split(lists.actionVerbs).map(stem)),
    filler: new Set(split(lists.filler).map(stem)),
    sectionNames: new Set(split(lists.sectionNames).map(stem)),
    impliedBy: new Map(Object.entries(lists.impliedBy).map(([kind, list]) => [kind, list.split(" ")])),
    synonyms,
  };
});

/** Whether a word could stand over any code, as "get" and "data" can. */
export function isPlain(word: string): boolean {
  const { plainVerbs, filler, qualifiers } = lexicon();
  return !qualifiers.has(word) && (plainVerbs.has(stem(word)) || filler.has(stem(word)));
}

/** Whether a word only names a kind of code, as "constants" does. */
export const isSectionName = (word: string): boolean => lexicon().sectionNames.has(stem(word));

/** The words that some code says. */
export class Vocabulary {
  readonly #words = new Set<string>();
  readonly #stems = new Set<string>();

  constructor(texts: Iterable<string | undefined>) {
    for (const text of texts) {
      const words = wordsOf(text ?? "");
      // `webSocket` also says "websocket".
      const joined = words.slice(1).map((word, index) => words[index] + word);
      for (const word of words) this.#words.add(word);
      for (const word of [...words, ...joined]) this.#stems.add(stem(word));
    }
  }

  /** The same word, in any form. */
  hasExactly(word: string): boolean {
    return this.#stems.has(stem(word));
  }

  /** The word, a synonym, or an abbreviation such as `config`. */
  has(word: string): boolean {
    if (this.hasExactly(word)) return true;
    if (
      lexicon()
        .synonyms.get(stem(word))
        ?.some((other) => this.#stems.has(other))
    )
      return true;
    for (let length = MIN_ABBREVIATION; length < word.length - 1; length += 1) {
      if (this.#words.has(word.slice(0, length))) return true;
    }
    return false;
  }
}
