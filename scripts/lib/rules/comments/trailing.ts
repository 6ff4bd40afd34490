import { constructAround } from "../../languages/outline.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { overlapping, type Replacement } from "../../languages/text.ts";
import { type CommentBlock, mayRemove, toBlock } from "./blocks.ts";
import { mayBeCode } from "./code-like.ts";
import { restatesStatement } from "./restates.ts";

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
