// The code that a reader has in view with a comment, read generously. That is enough for a note, and not for a deletion.
import { type Construct, constructAround, constructsIn } from "../../languages/outline.ts";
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
   * `above` a statement or a definition, `beside` code, or above an `entry` of a list or a call. A `heading` has a blank line
   * under it, and a docstring is read with its `signature`. `opaque` code, such as a bare value or a pattern, may need a comment.
   */
  place: "above" | "beside" | "entry" | "heading" | "signature" | "opaque";
  /** The word is in the code. */
  spells(word: string): boolean;
  /** So it is, or it reads out an operator, or it is in the test of the branch around the code. */
  says(word: string): boolean;
}

const LINES_OF_AN_ELEMENT = 8;
const LINES_OF_AN_ENTRY = 3;
const BRANCHES = ["if", "else-if", "else", "case", "catch"];

/** How operators and idioms are read aloud. */
const READ_ALOUD: [RegExp, string][] = [
  [/\|\||\?|\bor\b|\belse\b|\.get\(.*,/, "default fallback fall back otherwise missing provided"],
  [/\.\.\.\w|\*\*\w/, "keep preserve copy merge override spread"],
  [/!|\b(not|else|null|undefined|None|[Ff]alse)\b|[=<] 0\b/, "no not missing empty"],
  [/ [<>]=? /, "greater more less fewer than over under above below enough limit"],
  [/\[-?\w*:-?\w*\]|\[(0|-1)\]|\.(slice|substring)\(/, "first last top limit trim truncate"],
  [/\bif\b/, "non empty valid"],
  [/\.(replace|replaceAll|strip|trim)\(/, "remove strip clean prefix suffix"],
  [/\.filter\(/, "only keep"],
  [/\b(catch|except)\b/, "fail failure error"],
  [/\b(typeof|instanceof|isinstance)\b/, "ensure valid"],
  [/(\b|_)(console|log|logger|logging)[.(_]/, "debug debugging"],
  [/=== (true|false)|!!/, "ensure boolean"],
  [/\bexit\(1\)/, "error code fail failure"],
  [/ = (0|\[\]|\{\}|null|None)/, "reset clear empty"],
];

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

interface View {
  code: Span;
  /** What the code stands in. */
  around?: Construct | undefined;
  /** Words that the reader has in mind already. */
  known?: (word: string) => boolean;
}

function read(source: Source, place: Surroundings["place"], { code, around, known }: View): Surroundings {
  const tests = branchLines(source, around);
  const text = [code, ...tests].map(({ start, end }) => source.text.slice(start, end)).join("\n");
  const aloud = new Vocabulary(READ_ALOUD.map(([sign, words]) => (sign.test(text) ? words : undefined)));
  const [spelled, tested] = [codeWords(source, code), tests.map((test) => codeWords(source, test))];
  const spells = (word: string): boolean => spelled.has(word) || known?.(word) === true;
  const says = (word: string): boolean =>
    spells(word) || aloud.hasExactly(word) || tested.some((test) => test.has(word));
  return { place, spells, says };
}

function besideCode(source: Source, block: CommentBlock, around: Construct): Surroundings {
  const { lines } = source;
  const line = lines.lineAt(block.start);
  if (isJsxComment(source, block))
    return read(source, "above", { code: lines.spanOf(line, line + LINES_OF_AN_ELEMENT) });
  const code = lines.spanOf(line);
  const implied = impliedBy(constructsIn(source.outline(), code));
  const place = needsWords(source, line) ? "opaque" : "beside";
  return read(source, place, { code, around, known: (word) => implied.hasExactly(word) });
}

function aboveSubject(source: Source, subject: Construct): Surroundings {
  const { span, implied, context, isOpaque } = readPassage(source, subject);
  const around = subject.parent;
  const headsSection = around?.kind === "file" || around?.kind === "class";
  return read(source, isOpaque ? "opaque" : "above", {
    code: span,
    around,
    known: (word) => implied.hasExactly(word) || context.has(word) || (headsSection && isSectionName(word)),
  });
}

export function surroundingsOf(source: Source, block: CommentBlock): Surroundings {
  const { lines } = source;
  const around = constructAround(source.outline(), block);
  if (around.kind === "docstring" && around.parent)
    return read(source, "signature", { code: { start: around.parent.start, end: around.start } });
  if (!lines.startsLine(block.start)) return besideCode(source, block, around);
  const below = lines.lastLineOf(block) + 1;
  if (below > lines.count || lines.isBlank(below))
    return { place: "heading", spells: isSectionName, says: isSectionName };
  const subject = subjectOf(source, block);
  if (subject && (subject.isStatement || definitionIn(subject) || block.style === "doc"))
    return aboveSubject(source, subject);
  const code = lines.spanOf(below, Math.min(lines.count, below + LINES_OF_AN_ENTRY - 1));
  return read(source, needsWords(source, below) ? "opaque" : "entry", { code });
}
