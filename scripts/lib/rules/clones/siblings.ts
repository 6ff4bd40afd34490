import { type Construct, constructAround } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { overlaps, type Span } from "../../languages/text.ts";
import { missingFrom } from "../../system/collections.ts";

const MIN_SHARED_LINES = 4;
const MIN_SHARE = 0.7;

/** Without comments, and lines that have only brackets. */
const codeLinesOf = ({ text }: Source, { start, end }: Span): string[] =>
  text
    .slice(start, end)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line) && !/^(#|\/[/*]|\*)/.test(line));

export function statementAround(source: Source, span: Span): Construct {
  let construct = constructAround(source.outline(), span);
  while (!construct.isStatement && construct.parent) construct = construct.parent;
  return construct;
}

/**
 * The statement around some code, with the file's others that start alike and share most of its lines. They may be
 * too short to report, but a reader still sees them as copies.
 */
export function siblingsOf(source: Source, span: Span): { own: Construct; others: Construct[] } {
  const own = statementAround(source, span);
  const lines = own.parent ? codeLinesOf(source, own) : [];
  const [head = ""] = lines;
  const isAlike = (other: Construct): boolean => {
    if (other.kind !== own.kind || overlaps(other, own) || !source.text.startsWith(head, other.start))
      return false;
    const theirs = codeLinesOf(source, other);
    const shared = lines.length - missingFrom(theirs, lines).length;
    return shared >= MIN_SHARED_LINES && 2 * shared >= MIN_SHARE * (lines.length + theirs.length);
  };
  return { own, others: lines.length < MIN_SHARED_LINES ? [] : source.outline().constructs.filter(isAlike) };
}
