import { type Edit, type Finding, hasEdits } from "../../../schemas/records.ts";
import { applyReplacements, byStart, type Replacement, type Span } from "../languages/text.ts";
import { groupBy } from "../system/collections.ts";
import { type Document, editOf } from "../workspace/document.ts";
import type { Tree } from "../workspace/tree.ts";
import type { ReportContext } from "./report.ts";

function placed(
  document: Document,
  { old_string, new_string, offset, file_hash }: Edit,
): Replacement | undefined {
  if (old_string === null || new_string === null || offset === undefined) return undefined;
  const isThere =
    (file_hash ?? document.hash()) === document.hash() && document.text.startsWith(old_string, offset);
  return isThere ? { start: offset, end: offset + old_string.length, text: new_string } : undefined;
}

function widened(tree: Tree, file: string, edits: Edit[]): Edit[] {
  const document = tree.document(file);
  const replacements = edits.map((edit) => document && placed(document, edit));
  if (!document || !replacements.every((replacement) => replacement !== undefined)) return edits;
  const groups: (Span & { parts: Replacement[] })[] = [];
  for (const part of replacements.sort(byStart)) {
    const { start, end } = document.lines().around(part);
    const last = groups.at(-1);
    if (last && start < last.end) Object.assign(last, { end, parts: [...last.parts, part] });
    else groups.push({ start, end, parts: [part] });
  }
  return groups.map(({ start, end, parts }) => {
    const local = parts.map((part) => ({ ...part, start: part.start - start, end: part.end - start }));
    return editOf(file, document, {
      start,
      end,
      text: applyReplacements(document.text.slice(start, end), local),
    });
  });
}

export const editsInWholeLines = (tree: Tree, edits: readonly Edit[]): Edit[] =>
  [...groupBy(edits, ({ file }) => file)].flatMap(([file, own]) => widened(tree, file, own));

/** For showing only: an edit that is part of a line, such as `-el` for `elif`, means nothing by itself. */
export async function inWholeLines(
  findings: readonly Finding[],
  { openTree }: Pick<ReportContext, "openTree">,
): Promise<readonly Finding[]> {
  if (!findings.some(hasEdits)) return findings;
  const tree = await openTree();
  return findings.map((finding) =>
    hasEdits(finding) ? { ...finding, edits: editsInWholeLines(tree, finding.edits) } : finding,
  );
}

export interface RewrittenLines {
  first: number;
  last: number;
  /** What takes the place of those lines. */
  text: string;
}

/** Sorted replacements, as one change to the lines from the first of them to the last. */
export function rewrittenLines(document: Document, replacements: readonly Replacement[]): RewrittenLines {
  const lines = document.lines();
  const first = lines.lineAt(replacements[0]?.start ?? 0);
  const start = lines.startOf(first);
  const local = replacements.map((part) => ({ ...part, start: part.start - start, end: part.end - start }));
  const through = (last: number): RewrittenLines => {
    const text = applyReplacements(document.text.slice(start, lines.startOf(last + 1)), local);
    const joinsNextLine = text !== "" && !text.endsWith("\n") && last < lines.count;
    return joinsNextLine ? through(last + 1) : { first, last, text };
  };
  return through(lines.lastLineOf(replacements.at(-1) ?? { start, end: start }));
}
