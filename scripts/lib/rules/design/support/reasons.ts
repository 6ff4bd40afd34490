import type { Source } from "../../../languages/source.ts";
import { overlapping, type Span } from "../../../languages/text.ts";
import { commentBlocks } from "../../comments/blocks.ts";
import { asLabel } from "../../comments/prose.ts";

const MAX_LABEL_WORDS = 5;

/** Whether a comment just above some code, or in it, is more than a label. Then its author has thought about it. */
export function hasReason(source: Source, span: Span): boolean {
  const { lines } = source;
  const around = lines.spanOf(lines.lineAt(span.start) - 1, lines.lastLineOf(span));
  const blocks = overlapping(commentBlocks(source), around);
  // A type annotation may stand between the reason and the code.
  const above = blocks[0]
    ? overlapping(commentBlocks(source), lines.spanOf(lines.lineAt(blocks[0].start) - 1))
    : [];
  const trailing = overlapping(source.comments, lines.around(span)).map(({ body }) => [body]);
  return [...[...above, ...blocks].map((block) => block.lines), ...trailing].some((texts) => {
    const [first, ...more] = texts
      .map((text) => text.replace(/@type \{.*\}/, ""))
      .filter((text) => /^\s*([^@\s]|@deprecated)/.test(text));
    return (
      first !== undefined && (more.length > 0 || (asLabel(first)?.words.length ?? Infinity) > MAX_LABEL_WORDS)
    );
  });
}
