// The code that a reader has in view with a comment, read generously. That is enough for a note, and not for a deletion.
import { type Construct, constructAfter, constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Span } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { type CommentBlock, subjectOf } from "./blocks.ts";
import { definitionIn } from "./definitions.ts";
import { isJsxComment } from "./jsx.ts";
import { codeWords, impliedBy, isOpaqueLine, readPassage } from "./passage.ts";
import { isSectionName, Vocabulary } from "./vocabulary.ts";

export interface Surroundings {
  /**
   * A comment is above a statement or a definition, beside code, or above an `entry` of a list, a call or the imports.
   * A `heading` has a blank line under it, and a docstring is read with its `signature`.
   * `opaque` code, such as a bare value or a pattern, may need a comment.
   */
  place: "above" | "beside" | "entry" | "heading" | "signature" | "opaque";
  says(word: string): boolean;
}

const LINES_OF_AN_ELEMENT = 8;
const LINES_OF_AN_ENTRY = 3;
const BRANCHES = ["if", "else-if", "else", "case", "catch"];

/** How operators and idioms are read aloud. */
const READ_ALOUD: [RegExp, string][] = [
  [/\|\||\?|\bor\b|\belse\b|\.get\(.*,/, "default fallback fall back otherwise missing provided"],
  [/\.\.\.\w|\*\*\w/, "keep preserve copy merge override spread"],
  [/!|\b(not|else|null|undefined|None|[Ff]alse)\b|[=<] 0\b/, "no not without missing empty"],
  [/ [<>]=? /, "greater more less fewer than over under above below enough limit"],
  [/\[-?\d*:-?\d*\]|\[(0|-1)\]|\.(slice|substring)\(/, "first last top limit"],
  [/\b(catch|except)\b/, "fail failure error"],
  [/\b(typeof|instanceof|isinstance)\b/, "ensure valid"],
  [/(\b|_)(console|log|logger|logging)[.(_]/, "debug debugging"],
  [/ = (0|\[\]|\{\}|null|None)/, "reset clear empty"],
];

function readerOf(source: Source, spans: Span[]): Surroundings["says"] {
  const code = spans.map(({ start, end }) => source.text.slice(start, end)).join("\n");
  const aloud = new Vocabulary(READ_ALOUD.map(([sign, words]) => (sign.test(code) ? words : undefined)));
  const spelled = spans.map((span) => codeWords(source, span));
  return (word) => aloud.hasExactly(word) || spelled.some((said) => said.has(word));
}

/** The first line of the branch that some code is in, and of the `if` or `try` that the branch belongs to. */
function branchLines({ lines }: Source, branch: Construct | undefined): Span[] {
  if (!branch || !BRANCHES.includes(branch.kind)) return [];
  const heads = branch.kind === "else" && branch.parent ? [branch, branch.parent] : [branch];
  return heads.map(({ start }) => lines.spanOf(lines.lineAt(start)));
}

/** A pattern, a number, or values without a name. */
function needsWords(source: Source, line: number): boolean {
  const tokens = tokensIn(source, source.lines.spanOf(line));
  return (
    isOpaqueLine(source, line) ||
    tokens.every(({ kind }) => kind === "literal" || kind === "symbol") ||
    tokens.some(({ kind, text }) => kind === "number" && text !== "0" && text !== "1")
  );
}

function besideCode(source: Source, block: CommentBlock): Surroundings {
  const { lines } = source;
  const line = lines.lineAt(block.start);
  if (isJsxComment(source, block))
    return { place: "above", says: readerOf(source, [lines.spanOf(line, line + LINES_OF_AN_ELEMENT)]) };
  const code = lines.spanOf(line);
  const around = constructAround(source.outline(), block);
  const isSaid = readerOf(source, [code, ...branchLines(source, around)]);
  const implied = impliedBy([constructAfter(source.outline(), code.start) ?? around]);
  return {
    place: needsWords(source, line) ? "opaque" : "beside",
    says: (word) => isSaid(word) || implied.hasExactly(word),
  };
}

export function surroundingsOf(source: Source, block: CommentBlock): Surroundings {
  const { lines } = source;
  const around = constructAround(source.outline(), block);
  if (around.kind === "docstring" && around.parent)
    return {
      place: "signature",
      says: readerOf(source, [{ start: around.parent.start, end: around.start }]),
    };
  if (!lines.startsLine(block.start)) return besideCode(source, block);
  const subject = subjectOf(source, block);
  const below = lines.lastLineOf(block) + 1;
  if (below > lines.count || lines.isBlank(below)) return { place: "heading", says: isSectionName };
  const isEntry = !subject || !(subject.isStatement || definitionIn(subject) || block.style === "doc");
  if (isEntry) {
    const last = Math.min(lines.count, below + LINES_OF_AN_ENTRY - 1);
    const place = needsWords(source, below) ? "opaque" : "entry";
    return { place, says: readerOf(source, [lines.spanOf(below, last)]) };
  }
  const { span, implied, context, isOpaque } = readPassage(source, subject);
  const isSaid = readerOf(source, [span, ...branchLines(source, subject.parent)]);
  const headsSection = subject.parent?.kind === "file" || subject.parent?.kind === "class";
  return {
    place: isOpaque ? "opaque" : "above",
    says: (word) =>
      isSaid(word) || implied.hasExactly(word) || context.has(word) || (headsSection && isSectionName(word)),
  };
}
