// Instructions for coding agents are mostly commands, layout and release steps. A reviewer needs the rules about code.
import { anyOf } from "../../../system/words.ts";
import { FENCE } from "./passages.ts";

const HEADING = /^(#{1,6}) /;
const LONGEST_PART = 1500;
const HEADING_BONUS = 10;

const STYLE_HEADING =
  /style|convention|naming|comments|pattern|cod(e|ing) .*(guideline|standard|principle|practice|rule)/i;
const PROCESS =
  /\b(git|commit|release|deploy|branch|pull request|pr|install|setup|changeset|agent|workflow)s?\b/i;
const ENGLISH_WORD = /\b(the|and|with|for|when|this)\b/gi;
const MOST_CHARACTERS_AN_ENGLISH_WORD = 500;
const DIRECTIVE =
  /\b(always|never|must|should|prefer\w*|avoid|do not|don't|instead|rather|keep|use|no|only)\b/i;
const ABOUT_CODE = anyOf(
  "i",
  /\b(comment|docstring|nam(e|ing)|function|method|class|helper|import|export|variable|constant|type|annotation)(e?s)?\b/,
  /\b(error|exception|guard|return|abstraction|duplicat\w+|fallback|indent\w*|tab|quote|async|logic|code)s?\b/,
);

/** A heading with its text, or a piece of a long one. */
interface Part {
  document: number;
  /** The headings that it stands under, its own last. */
  headings: string[];
  lines: string[];
}

const sizeOf = ({ lines }: Part): number => lines.join("\n").length + 1;

function partsOf(text: string, document: number): Part[] {
  let part: Part = { document, headings: [], lines: [] };
  const parts = [part];
  let isInFence = false;
  for (const line of text.split("\n")) {
    const level = isInFence ? undefined : HEADING.exec(line)?.[1]?.length;
    if (level || (!isInFence && sizeOf(part) + line.length > LONGEST_PART)) {
      const above = part.headings.filter((heading) => !level || heading.indexOf(" ") < level);
      part = { document, headings: level ? [...above, line] : above, lines: [] };
      parts.push(part);
    }
    part.lines.push(line);
    if (FENCE.test(line)) isInFence = !isInFence;
  }
  return parts;
}

/** Its rules about code in each thousand characters, and more under a heading such as "Style". */
function worthOf(part: Part): number {
  const rules = part.lines.filter(
    (line) => DIRECTIVE.test(line) && ABOUT_CODE.test(line) && !PROCESS.test(line),
  ).length;
  const isOnStyle = part.headings.slice(-2).some((heading) => STYLE_HEADING.test(heading));
  return (rules * 1000) / sizeOf(part) + (isOnStyle ? HEADING_BONUS : 0);
}

const isEnglish = (text: string): boolean =>
  (text.match(ENGLISH_WORD)?.length ?? 0) * MOST_CHARACTERS_AN_ENGLISH_WORD >= text.length;

const hasText = ({ lines }: Part): boolean => lines.some((line) => line.trim() && !HEADING.test(line));

/** The texts as they are if they fit in the room. Otherwise short ones stay whole, and the best parts of the rest. */
export function abridged(texts: readonly string[], room: number): string[] {
  if (texts.join("").length <= room) return [...texts];
  const parts = texts.map(partsOf);
  const isOfShortText = ({ document }: Part): boolean => (texts[document] as string).length <= LONGEST_PART;
  // In another language no part scores, so the first ones are taken.
  const isForeign = texts.map((text) => !isEnglish(text));
  const wanted = parts
    .flat()
    .filter((part) => isOfShortText(part) || hasText(part))
    .map((part) => ({ part, worth: worthOf(part) + (isOfShortText(part) ? 2 * HEADING_BONUS : 0) }))
    .filter(({ part, worth }) => worth > 0 || isForeign[part.document])
    .sort((a, b) => b.worth - a.worth);
  const kept = new Set<Part>();
  let left = room;
  for (const { part } of wanted) {
    if (sizeOf(part) > left) continue;
    kept.add(part);
    left -= sizeOf(part);
  }
  return parts.map((own) =>
    own
      .flatMap((part) => (kept.has(part) ? part.lines : []))
      .join("\n")
      .trim(),
  );
}
