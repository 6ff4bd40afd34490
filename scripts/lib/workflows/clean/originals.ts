// Later passes work on text that earlier fixes have changed. A report speaks of the files as they were before the run.
import { BUILTIN, type Edit, type Finding, type Related } from "../../../../schemas/records.ts";
import { Hold } from "../../gate/hold.ts";
import { type Placement, place } from "../../gate/placement.ts";
import { applyReplacements, type Lines, type Replacement, type Span } from "../../languages/text.ts";
import { citationOf } from "../../rules/identity.ts";
import { groupBy, memoize } from "../../system/collections.ts";
import { movedTo } from "../../workspace/citations.ts";
import { Document, editOf } from "../../workspace/document.ts";
import type { Tree } from "../../workspace/tree.ts";

const INCLUDES_EARLIER = "The diff includes earlier fixes to the same lines.";

/** Some whole lines of the present text, and the lines of the original that they stand for. */
interface Region {
  now: Span;
  was: Span;
}

function linesByText(lines: Lines, span: Span): Map<string, number[]> {
  const first = lines.lineAt(span.start);
  const numbers = Array.from({ length: lines.lastLineOf(span) - first + 1 }, (_, index) => first + index);
  return groupBy(numbers, (line) => lines.textOf(line).trim());
}

/** A note may cite hundreds of lines in one long region, so a file keeps its pairs until it is edited again. */
const editedFilesOf = memoize((_: Tree) => new Map<string, EditedFile>());

/** A file that has been edited on the tree, beside its original. */
class EditedFile {
  readonly #tree: Tree;
  readonly #path: string;
  readonly #original: Document;
  readonly #current: Document;
  readonly #counterparts = new Map<number, number | undefined>();

  static at(tree: Tree, path: string): EditedFile | undefined {
    const [original, current] = [tree.original(path), tree.document(path)];
    const isEdited = original instanceof Document && current && current !== original;
    if (!isEdited) return undefined;
    const known = editedFilesOf(tree).get(path);
    if (known && known.#current === current && known.#original === original) return known;
    const file = new EditedFile(tree, path, original, current);
    editedFilesOf(tree).set(path, file);
    return file;
  }

  private constructor(tree: Tree, path: string, original: Document, current: Document) {
    this.#tree = tree;
    this.#path = path;
    this.#original = original;
    this.#current = current;
  }

  /** The original's line with the same text apart from its indent, and how much further that one is indented. */
  counterpartOf(line: number): { line: number; shift: number } | undefined {
    const [was, now] = [this.#original.lines(), this.#current.lines()];
    const origin = this.#tree.originOf(this.#path, line);
    if (origin.isNew && !this.#counterparts.has(line))
      this.#pairLinesOf(this.#regionAround(now.spanOf(line)));
    const isAlike = was.textOf(origin.line).trim() === now.textOf(line).trim();
    const found = origin.isNew ? this.#counterparts.get(line) : isAlike && origin.line;
    return found ? { line: found, shift: was.indentOf(found).length - now.indentOf(line).length } : undefined;
  }

  /** The first line with a text stands for the original's first with that text, the second for the second, and so on. */
  #pairLinesOf(region: Region): void {
    const originals = linesByText(this.#original.lines(), region.was);
    for (const [text, lines] of linesByText(this.#current.lines(), region.now))
      for (const [index, line] of lines.entries()) this.#counterparts.set(line, originals.get(text)?.[index]);
  }

  /** Edits to whole lines of the original. Where earlier edits changed the same lines, they include those. */
  editsFor(replacements: readonly Replacement[]): Edit[] {
    const regions: (Region & { parts: Replacement[] })[] = [];
    for (const part of replacements) {
      const { now, was } = this.#regionAround(part);
      const last = regions.at(-1);
      if (last && now.start < last.now.end) {
        [last.now.end, last.was.end] = [now.end, was.end];
        last.parts.push(part);
      } else regions.push({ now, was, parts: [part] });
    }
    return regions.map(({ now: { start, end }, was, parts }) => {
      const local = parts.map((part) => ({ ...part, start: part.start - start, end: part.end - start }));
      const text = applyReplacements(this.#current.text.slice(start, end), local);
      return editOf(this.#path, this.#original, { ...was, text });
    });
  }

  /** The number that a line had in the original, if no edit has touched it. The file's two ends count as such lines. */
  #keptFrom(line: number): number | undefined {
    const [was, now] = [this.#original.lines(), this.#current.lines()];
    if (line < 1) return 0;
    if (line > now.count) return was.count + 1;
    const origin = this.#tree.originOf(this.#path, line);
    return !origin.isNew && was.textOf(origin.line) === now.textOf(line) ? origin.line : undefined;
  }

  /** Goes up or down from a line for as long as the lines are edited ones. Gives the last, here and in the original. */
  #edgeFrom(line: number, step: 1 | -1): { now: number; was: number } {
    for (let at = line; ; at += step) {
      const kept = this.#keptFrom(at);
      if (kept !== undefined)
        return at === line ? { now: at, was: kept } : { now: at - step, was: kept - step };
    }
  }

  #regionAround(span: Span): Region {
    const lines = this.#current.lines();
    const [first, last] = [
      this.#edgeFrom(lines.lineAt(span.start), -1),
      this.#edgeFrom(lines.lastLineOf(span), 1),
    ];
    return {
      now: lines.spanOf(first.now, last.now),
      was: this.#original.lines().spanOf(first.was, last.was),
    };
  }
}

export const originalLine = (tree: Tree, file: string, line: number): number =>
  EditedFile.at(tree, file)?.counterpartOf(line)?.line ?? tree.originOf(file, line).line;

const originalPlace = (tree: Tree, { end_line: end, ...place }: Related): Related => ({
  ...place,
  line: originalLine(tree, place.file, place.line),
  ...(end && { end_line: originalLine(tree, place.file, end) }),
});

/** The same finding, with its lines and columns as they were before any edit. A rewritten line has no columns. */
export function atOriginalLine(tree: Tree, finding: Finding): Finding {
  const related = finding.related && { related: finding.related.map((one) => originalPlace(tree, one)) };
  const edited = EditedFile.at(tree, finding.file);
  if (!edited) return { ...finding, ...related };
  const { column, end_column: endColumn, ...rest } = finding;
  const { file, line, end_line: last } = finding;
  const [start, end] = [edited.counterpartOf(line), last && edited.counterpartOf(last)];
  const endOrigin = last && tree.originOf(file, last);
  const endLine = end ? end.line : endOrigin && !endOrigin.isNew && endOrigin.line;
  return {
    ...movedTo(rest as Finding, start?.line ?? tree.originOf(file, line).line),
    ...(endLine && { end_line: endLine }),
    ...(column && start && { column: Math.max(column + start.shift, 1) }),
    ...(endColumn && end && { end_column: Math.max(endColumn + end.shift, 1) }),
    ...related,
  };
}

function originalEdits(
  tree: Tree,
  edits: readonly Edit[],
  { path, replacements, deletesFile }: Placement,
): Edit[] {
  const edited = deletesFile ? undefined : EditedFile.at(tree, path);
  return edited?.editsFor(replacements) ?? edits.filter(({ file }) => file === path);
}

/** A rule's finding gets the id that an audit gives it, since the fixes so far may have removed lines like its own. */
function originalCitation(tree: Tree, { file, line, grep, rule, source }: Finding): Partial<Finding> {
  const original = tree.original(file);
  if (!(original instanceof Document) || grep === null) return {};
  const { id, ...quote } = citationOf(rule ?? "", file, original.lines(), line);
  if (source === BUILTIN && quote.grep === grep) return { id };
  return original.lines().textOf(line).includes(grep) ? {} : quote;
}

/** For a finding at its original line whose edits fit the tree: the same, quoting and editing the original files. */
export function onOriginals(tree: Tree, finding: Finding): Finding {
  const { file, edits = [] } = finding;
  if (![file, ...edits.map((edit) => edit.file)].some((path) => tree.edited(path))) return finding;
  const cited = { ...finding, ...originalCitation(tree, finding) };
  const placements = place(tree, edits);
  if (edits.length === 0 || placements instanceof Hold) return cited;
  const mapped = placements.flatMap((placement) => originalEdits(tree, edits, placement));
  const includesEarlier = mapped.some(
    (edit) => !edits.includes(edit) && !tree.document(edit.file)?.text.includes(edit.old_string ?? ""),
  );
  const suggested = includesEarlier ? `${finding.suggested} ${INCLUDES_EARLIER}`.trim() : finding.suggested;
  return { ...cited, suggested, edits: mapped };
}
