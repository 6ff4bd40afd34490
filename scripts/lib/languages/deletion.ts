import type { Source } from "./source.ts";
import type { Lines, Replacement, Span } from "./text.ts";

const OPENS_BLOCK = /[{([:]$|^<script\b.*>$|^>$/;
const CLOSES_BLOCK = /^([})\]]|<\/script>|(else|elif|except|finally)\b)/;

function blankRun(lines: Lines, from: number, step: 1 | -1): number {
  let length = 0;
  while (lines.isBlank(from + length * step)) length += 1;
  return length;
}

/** How many blank lines above and below go too, so that none is left doubled or at the edge of a block. */
function spareBlankLines(lines: Lines, first: number, last: number): [above: number, below: number] {
  const above = blankRun(lines, first - 1, -1);
  const below = blankRun(lines, last + 1, 1);
  const [previous, next] = [first - above - 1, last + below + 1];
  if (next > lines.count || CLOSES_BLOCK.test(lines.textOf(next).trimStart())) return [above, 0];
  if (previous < 1 || (above === 0 && OPENS_BLOCK.test(lines.textOf(previous).trimEnd()))) return [0, below];
  return [0, Math.min(above, below)];
}

/** Deletes the whole lines of a span that stands alone on them. */
export function deleteLines({ lines, text }: Source, span: Span): Replacement {
  const [first, last] = [lines.lineAt(span.start), lines.lastLineOf(span)];
  const [above, below] = spareBlankLines(lines, first, last);
  const { start, end } = lines.spanOf(first - above, last + below);
  // A file that had no final line break does not gain one.
  const takesBreakBefore = start > 0 && end === text.length && !text.endsWith("\n");
  return { start: takesBreakBefore ? start - lines.breakAt(start - 1).length : start, end, text: "" };
}
