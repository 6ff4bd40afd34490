import { groupBy, memoize } from "../system/collections.ts";
import type { Comment, Source } from "./source.ts";
import { overlapping, type Span } from "./text.ts";

/** A line that a fix writes stays within this, as most formatters would have it. */
export const LINE_WIDTH = 88;

export const indentAt = ({ lines }: Source, offset: number): string => lines.indentOf(lines.lineAt(offset));

export const isOneLine = ({ lines }: Source, span: Span): boolean =>
  lines.lineAt(span.start) === lines.lastLineOf(span);

export const commentsIn = (source: Source, span: Span): Comment[] => overlapping(source.comments, span);

/** One level of indentation, as this file writes it most often. */
export const indentUnit = memoize((source: Source): string => {
  const steps = source.outline().constructs.flatMap(({ isStatement, start, parent }) => {
    if (!isStatement || !parent || parent.kind === "file") return [];
    const [inner, outer] = [indentAt(source, start), indentAt(source, parent.start)];
    return inner.length > outer.length && inner.startsWith(outer) ? inner.slice(outer.length) : [];
  });
  return [...groupBy(steps, (step) => step)].sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? "    ";
});

const isInsideLiteral = (source: Source, offset: number): boolean =>
  overlapping(source.outline().literals, { start: offset - 1, end: offset }).length > 0;

/**
 * The text of a span, moved from one indentation to another. The first line is the caller's to
 * place. A line that starts inside a string is data, and stays as it is.
 */
export function reindent(source: Source, span: Span, from: string, to: string): string {
  return source.text
    .slice(span.start, span.end)
    .replace(/(?<=\n)[ \t]*(?=[^ \t\r\n]|$)/g, (indent, at: number) => {
      const isData = isInsideLiteral(source, span.start + at);
      return isData || !indent.startsWith(from) ? indent : to + indent.slice(from.length);
    });
}
