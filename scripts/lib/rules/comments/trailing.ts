import { type Construct, constructAround } from "../../languages/outline.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { overlapping, type Replacement } from "../../languages/text.ts";
import { type CommentBlock, mayRemove, toBlock } from "./blocks.ts";
import { mayBeCode } from "./code-like.ts";
import { codeWords, impliedBy, OPAQUE_LINE } from "./passage.ts";
import { asLabel, PROMISES_A_CHECK, pointsElsewhere } from "./prose.ts";
import { isPlain, lexicon, stem } from "./vocabulary.ts";

const MOST_TRAILING_WORDS = 3;

/** The comment, with the spaces that part it from the code. */
export function trailingRemoval({ lines, text }: Source, { start, end }: CommentBlock): Replacement {
  const lineStart = lines.startOf(lines.lineAt(start));
  return { start: lineStart + text.slice(lineStart, start).trimEnd().length, end, text: "" };
}

/** One of several on neighbouring lines is a row of a table, or goes on below. */
function hasNeighbour(source: Source, comment: Comment): boolean {
  const line = source.lines.lineAt(comment.start);
  const around = overlapping(source.comments, source.lines.spanOf(line - 1, line + 1));
  return around.some((other) => other !== comment);
}

/** Whether a comment after a statement gives the command that the statement spells out, and no other word. */
function restatesStatement(source: Source, comment: string, statement: Construct): boolean {
  const phrase = asLabel(comment);
  if (phrase?.form !== "command" || phrase.condition || phrase.words.length > MOST_TRAILING_WORDS)
    return false;
  const code = source.text.slice(statement.start, statement.end);
  if (OPAQUE_LINE.test(code) || pointsElsewhere(comment, code)) return false;
  const [said, implied] = [codeWords(source, statement), impliedBy([statement, ...statement.children])];
  const isNear = (word: string): boolean => said.has(word) || implied.hasExactly(word);
  const [verb = "", ...rest] = phrase.words;
  const isFiller = (word: string): boolean => lexicon().filler.has(stem(word)) && isPlain(word);
  const [named, loose] = [rest.filter(isNear), rest.filter((word) => !isNear(word))];
  // In `return None  # Return an error`, the one word that the code lacks says what its value means.
  const isSpelledOut =
    loose.length === 0 || (named.length > 0 && loose.length === 1 && loose.every(isFiller));
  return (
    isSpelledOut && (isNear(verb) || (named.length > 0 && isPlain(verb) && !PROMISES_A_CHECK.test(verb)))
  );
}

/** The comments that end the line of a simple statement, and only repeat it. */
export const trailingNarration = (source: Source): CommentBlock[] =>
  source.comments.flatMap((comment) => {
    const { lines } = source;
    if (comment.style !== "line" || lines.startsLine(comment.start)) return [];
    const line = lines.lineAt(comment.start);
    const block = toBlock([comment]);
    const code = {
      start: lines.startOf(line) + lines.textOf(line).search(/\S/),
      end: trailingRemoval(source, block).start,
    };
    let statement = constructAround(source.outline(), code);
    if (!statement.isStatement && statement.parent) statement = statement.parent;
    const isWholeLine =
      statement.isStatement && statement.start === code.start && statement.end <= comment.end;
    if (!isWholeLine || hasNeighbour(source, comment) || mayBeCode(block)) return [];
    return restatesStatement(source, comment.body, statement) && mayRemove(source, block) ? block : [];
  });
