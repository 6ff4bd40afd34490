import type { Span } from "../../../languages/text.ts";
import { lexicon, stem, wordsOf } from "../../../rules/comments/vocabulary.ts";
import { anyOf } from "../../../system/words.ts";

const MOST_WORDS = 5;

const setOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const ARTICLES = setOf("a an the all any each every some its their our this these those");
const PREPOSITIONS = setOf(
  "for from to in into on onto at by with of as via per against across over before after and or",
);
/** With one of these a comment explains, and does not name. */
const PROSE = setOf(`is are was were be been being has have had do does did not no never must should may might
  can cannot could will would need needs we i you it they there here only just already still also otherwise else
  then now todo fixme hack xxx note warning deprecated t s`);
/** A comment that starts so says how or why, and not what. */
const ADVISING = setOf(
  "use try call raise throw keep skip allow avoid let say assume return if when see prefer ignore",
);
const PADDING = setOf("functionality logic implementation section code stuff part block");
const MORE_VERBS =
  setOf(`summarize tally total sum score grade price charge bill apply round rotate scale align
  allocate assemble assert classify confirm decide derive describe distribute emit encrypt decrypt enqueue estimate
  evaluate expand fill flatten forward identify index inject migrate mount pack unpack paginate persist pick plan
  queue recover repair request reserve retry review rewrite seed sign submit tokenize translate unlock unwrap warn`);
/** A function with such a verb does the same to each of its parts. */
const SHARED_VERBS = setOf(
  "setup init initialize register bind attach configure render draw print show display",
);
const REGISTERING_VERBS = setOf("add setup init initialize register bind attach configure mount");
const REGISTERED = /^(middleware|(listener|handler|route|endpoint|hook|event)s?)$/;

const REMARKING = /^(\w+[^e]ed|helper|function|fall|fallback|back|default|legacy|old|new|same|other)$/;

const LABEL = anyOf(
  "i",
  /^(?:(?:step|phase|stage|part|section|pass) ?#?\d+[a-z]?|\d+(?:\.\d+)*[a-z]?(?=[.):\]]))[\W\d]*/,
  /^(?:first|second|third|next|then|now|finally|lastly|also)\b,? (?=\w+ \w)/,
  /^new: /,
);
/** What follows one of these is a remark on the heading. */
const REMARK = /\s*(?:[;:([]|\.(?:\s|$)|\s[-–—]+\s)/;
const CONDITION =
  /\s(?:if|when|while|unless|so|because|since|using|based|that|which|but|until|once|where(?! clause))\s.*/i;
const ADVERB = /^(first|last|again|\w{3,}(?<!app|supp|rep|multip|fami|assemb|anoma|month|week|dai)ly)$/;

/** The lexicon's verbs are stems, which nouns such as "validation" share. */
export function isVerb(word: string): boolean {
  if (MORE_VERBS.has(word)) return true;
  const { plainVerbs, actionVerbs } = lexicon();
  const isKnown = plainVerbs.has(stem(word)) || actionVerbs.has(stem(word)) || /..(ize|ify)$/.test(word);
  return isKnown && !/(ion|ing|ment|[^e]ed|[^s]s|al|ator|izer)$/.test(word);
}

export const isNumbered = (heading: string): boolean =>
  /\d/.test(LABEL.exec(heading.replace(/^\W+/, ""))?.[0] ?? "");

/** As `wordsOf`, but `e2b` and `utf8` stay whole. */
export const wordsIn = (text: string): string[] =>
  text
    .split(/\s+/)
    .flatMap((part) =>
      wordsOf(part)
        .join(" ")
        .replace(/ (\d+)(?: ([a-z])\b)?/g, "$1$2")
        .split(" "),
    )
    .filter(Boolean);

/** The words with which a comment names the code under it. Undefined if it explains, warns or quotes code. */
export function phraseOf(heading: string): string[] | undefined {
  const text = heading
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$/gu, "")
    .replace(LABEL, "")
    .replace(/^(set|clean) up\b/i, "$1up")
    .replace(/^(work|figure) out\b/i, "compute")
    .replace(/^(add|sum) up\b/i, "sum")
    .replace(/^(check|verify|test|determine) (?:if|whether|that|for) /i, "$1 ");
  const [whole = ""] = text.split(REMARK);
  const clause = whole.replace(CONDITION, "");
  if (!/^[A-Za-z][\w /'’-]*$/.test(clause)) return undefined;
  const all = wordsIn(clause.replace(/['’]s\b/g, ""));
  const [first = ""] = all;
  if (all.some((word) => PROSE.has(word)) || PREPOSITIONS.has(first) || ADVISING.has(first)) return undefined;
  const words = all.filter((word) => !ARTICLES.has(word) && !PADDING.has(word) && !ADVERB.test(word));
  const cut = words.findLastIndex((word, at) => at > 1 && at <= MOST_WORDS && PREPOSITIONS.has(word));
  const phrase = words.length > MOST_WORDS && cut > 0 ? words.slice(0, cut) : words;
  // Before a colon and a sentence, a noun is the topic of an explanation.
  const isTopic = !isVerb(first) && (clause !== whole || /^: \S+ \S+ \S/.test(text.slice(whole.length)));
  const isWhole = !PREPOSITIONS.has(phrase.at(-1) ?? "") && !isTopic;
  return phrase.length > 0 && phrase.length <= MOST_WORDS && isWhole ? phrase : undefined;
}

export interface Heading extends Span {
  phrase: string[];
  /** It is numbered or is a banner, and so heads everything up to the next such. */
  isMajor: boolean;
}

/** What a name needs to know of a passage besides its heading. */
export interface Setting {
  /** The words of the function that it is in. */
  owner: string[];
  /** Most of it is callbacks, which it only hands over. */
  registers: boolean;
  /** The words of the one variable that it works out, if there is one. */
  result: string[] | undefined;
  prints: boolean;
  waits: boolean;
}

const saysThatItRegisters = ([first = "", ...rest]: string[], ownersVerb: string): boolean =>
  REGISTERING_VERBS.has(first) &&
  (!REGISTERING_VERBS.has(ownersVerb) || rest.some((word) => REGISTERED.test(word)));

/** "Close the menu" above a listener says what the listener does, and not the passage. */
function nameForRegistering(phrase: string[], ownersVerb: string): string[] {
  const [first = "", ...rest] = phrase;
  const verb = REGISTERING_VERBS.has(ownersVerb) ? ownersVerb : "setup";
  if (rest.length === 0 || !isVerb(first)) return [verb, ...phrase];
  if (SHARED_VERBS.has(first)) return [verb, ...rest];
  if (rest.some((word) => REGISTERED.test(word))) return [verb, ...phrase];
  if (first === "get" || first === "handle") return [verb, ...rest, "handler"];
  if (rest.includes("on")) return phrase;
  // In a longer phrase, such as "upload history buttons", the first word may well be a noun.
  return rest.length === 1 ? [verb, ...phrase, "handler"] : [verb, ...phrase];
}

/** A function's name is a verb and what it acts on. A heading may give only one of the two. */
export function nameFor(
  { phrase, isMajor }: Heading,
  { owner, registers, result, prints, waits }: Setting,
): string[] | undefined {
  const [first = "", ...rest] = phrase;
  const [ownersVerb = "", ...ownersObject] = owner;
  if (registers && !saysThatItRegisters(phrase, ownersVerb)) return nameForRegistering(phrase, ownersVerb);
  // "Build the query" would hide that the passage also runs it.
  if (waits && /^(build|format|normalize|prepare)$/.test(first)) return undefined;
  if (isVerb(first) && rest.length > 0) return phrase;
  if (isVerb(first)) {
    const object = result?.filter((word) => stem(word) !== stem(first)) ?? [];
    const words = object.length > 0 || !isVerb(ownersVerb) ? object : ownersObject;
    return words.length > 0 ? [first, ...words] : undefined;
  }
  // With no verb, only a short title is a name. "Content changed" and "Helper function" are remarks.
  const isTitle =
    phrase.length <= (isMajor ? MOST_WORDS - 1 : 3) && !phrase.some((word) => REMARKING.test(word));
  if (!isTitle) return undefined;
  if (result) return ["compute", ...phrase];
  if (SHARED_VERBS.has(ownersVerb)) return [ownersVerb, ...phrase];
  return [prints ? "print" : "handle", ...phrase];
}

/** For the branch that a value selects: `case "export":`, or `if mode == "exact":`. */
export function nameForBranch(value: string, selector = ""): string[] | undefined {
  const words = wordsIn(value);
  const kind = words.length === 1 && !isVerb(words[0] ?? "") ? wordsIn(selector).slice(-1) : [];
  const telling = kind.filter((word) => word.length > 2 && !/^(name|key|value)$/.test(word));
  return words.join("").length > 1 && words.length <= MOST_WORDS
    ? ["handle", ...words, ...telling]
    : undefined;
}
