import { deleteLines } from "../../languages/deletion.ts";
import { directivesOf, suppressedSpans } from "../../languages/directives.ts";
import { type Construct, constructAfter, constructAround } from "../../languages/outline.ts";
import { isOutlineOnly } from "../../languages/registry.ts";
import type { Comment, Source } from "../../languages/source.ts";
import { overlapping, overlaps, type Span, spanOf } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { memoize } from "../../system/collections.ts";
import type { Fix } from "../rule.ts";

/** What a reader takes as one comment: a block comment, or line comments one under another. */
export interface CommentBlock extends Span {
  comments: Comment[];
  style: Comment["style"];
  /** The text, without markers. */
  lines: string[];
}

function continues(source: Source, previous: Comment, comment: Comment): boolean {
  const isNextLine = source.lines.lineAt(comment.start) === source.lines.lastLineOf(previous) + 1;
  return isNextLine && previous.style === "line" && comment.style === "line";
}

/** A comment under one that ends a line of code, and in its column, is the rest of that one. */
function trails(source: Source, previous: Comment | undefined, comment: Comment): boolean {
  if (!previous || !continues(source, previous, comment)) return false;
  const columnOf = ({ start }: Comment): number => start - source.lines.startOf(source.lines.lineAt(start));
  return Math.abs(columnOf(previous) - columnOf(comment)) <= 1;
}

/** The comments that have their lines to themselves. */
export const commentBlocks = memoize((source: Source): CommentBlock[] => {
  const groups: Comment[][] = [];
  let trailing: Comment | undefined;
  for (const comment of source.comments) {
    if (!source.lines.standsAlone(comment) || trails(source, trailing, comment)) {
      trailing = comment;
      continue;
    }
    const group = groups.at(-1);
    const previous = group?.at(-1);
    if (group && previous && continues(source, previous, comment)) group.push(comment);
    else groups.push([comment]);
  }
  return groups.map(toBlock);
});

export function toBlock(comments: Comment[]): CommentBlock {
  const [first] = comments as [Comment];
  const lines = comments.flatMap(({ body }) => body.split(/\r?\n/));
  return { comments, style: first.style, lines, ...spanOf(first, comments.at(-1)) };
}

/** The code on the line right under a comment. */
export function subjectOf(source: Source, block: Span): Construct | undefined {
  const next = constructAfter(source.outline(), block.end);
  return next && /^[ \t]*\r?\n[ \t]*$/.test(source.text.slice(block.end, next.start)) ? next : undefined;
}

/** A comment is the only content of a block when it is all that says why the block is empty. */
function isOnlyContent(source: Source, block: Span): boolean {
  const before = source.text.slice(0, block.start).trimEnd().at(-1) ?? "";
  const after = /\s*(\S?)/y;
  after.lastIndex = block.end;
  if ("{([".includes(before || " ") && /[})\]]/.test(after.exec(source.text)?.[1] ?? "")) return true;
  const owner = constructAround(source.outline(), block);
  const isBlock = !["file", "call", "member", "declaration", "assignment", "expression", "return"].includes(
    owner.kind,
  );
  const hasParts = owner.kind === "class" || owner.kind === "switch";
  const isContent = ({ kind, isStatement }: Construct): boolean =>
    kind !== "nothing" && (hasParts || isStatement);
  if (!isBlock || owner.children.some(isContent)) return false;
  // An arrow function's body may be an expression, with no statement in it.
  const codeAfter = owner.kind === "function" ? tokensIn(source, { start: block.end, end: owner.end }) : [];
  return !codeAfter.some(({ kind }) => kind === "name");
}

/** Python reads a `coding` comment only on the first two lines, so lines above one must keep their number. */
function isAboveCodingLine(source: Source, block: Span): boolean {
  const firstCode = source.outline().constructs[0]?.start ?? source.text.length;
  if (block.start > firstCode) return false;
  return overlapping(source.comments, { start: block.end, end: firstCode }).some(({ body }) =>
    /coding[:=]/.test(body),
  );
}

export function isFencedOff(source: Source, block: Span): boolean {
  const { lines } = source;
  const withLineAbove = lines.spanOf(lines.lineAt(block.start) - 1, lines.lastLineOf(block));
  const holdsDirective = overlapping(directivesOf(source), withLineAbove).some((comment) =>
    lines.standsAlone(comment),
  );
  const isInLiteral = overlapping(source.outline().literals, block).length > 0;
  return holdsDirective || isInLiteral || suppressedSpans(source).some((span) => overlaps(span, block));
}

/** Whether a comment's place, whatever its words, allows it to go. */
export const mayRemove = (source: Source, block: Span): boolean =>
  !source.needsComments?.(block) &&
  !isFencedOff(source, block) &&
  !isAboveCodingLine(source, block) &&
  !isOnlyContent(source, block);

/** In Go, Rust and Java, too many comments that look like noise are worth keeping for a rule to delete any. */
export function removal(source: Source, block: Span): Fix | undefined {
  if (isOutlineOnly(source.path)) return undefined;
  const replacement = deleteLines(source, block);
  return { replacements: [replacement], footprint: replacement };
}
