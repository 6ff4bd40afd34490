// How a file lays its code out, and new code in that layout.
import { indentAt, indentUnit, LINE_WIDTH, reindent } from "../../languages/layout.ts";
import { is, type Node, siblingOf, undecorated } from "../../languages/python/ast.ts";
import { endOf } from "../../languages/python/block-edits.ts";
import { commentsAbove } from "../../languages/python/removal.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { applyReplacements, contains, type Replacement, type Span } from "../../languages/text.ts";
import { memoize } from "../../system/collections.ts";

const USUAL_WIDTHS = [79, LINE_WIDTH, 100, 120];
/** A shorter file may fit a narrow width by chance. */
const TELLING_LINES = 200;

/** The narrowest of the usual widths that nearly all of a file's lines keep to. */
const widthOf = memoize(({ text }: PythonSource): number => {
  const lengths = text.split(/\r?\n/).map(({ length }) => length);
  const widths = USUAL_WIDTHS.slice(lengths.length < TELLING_LINES ? 1 : 0);
  const isKept = (width: number): boolean =>
    lengths.filter((length) => length > width).length <= lengths.length / 200;
  return widths.find(isKept) ?? 120;
});

/** `head(a, b)tail` for a line with this indentation, broken as Black would if it is too long. */
export function bracketed(
  source: PythonSource,
  indent: string,
  head: string,
  items: string[],
  tail = "",
): string {
  const [inner, joined] = [indent + indentUnit(source), items.join(", ")];
  const fits = (line: string): boolean => !line.includes("\n") && line.length <= widthOf(source);
  if (items.length === 0 || fits(`${indent}${head}(${joined})${tail}`)) return `${head}(${joined})${tail}`;
  const lines = fits(inner + joined) ? [joined] : items.map((item) => `${item},`);
  return `${head}(\n${lines.map((line) => `${inner}${line}\n`).join("")}${indent})${tail}`;
}

/** The text of a span at another indentation, with some parts replaced. The first line is the caller's to place. */
export function movedText(
  source: PythonSource,
  span: Span,
  indent: string,
  replacements: readonly Replacement[] = [],
): string {
  const from = indentAt(source, span.start);
  const pieces = [span.start, ...replacements.flatMap(({ start, end }) => [start, end]), span.end].sort(
    (a, b) => a - b,
  );
  const between = replacements.length + 1;
  const moved = Array.from({ length: between }, (_, index): Replacement => {
    const part = { start: pieces[2 * index] as number, end: pieces[2 * index + 1] as number };
    return { ...part, text: reindent(source, part, from, indent) };
  });
  const own = [...moved, ...replacements].filter((part) => contains(span, part));
  return applyReplacements(source.text.slice(0, span.end), own).slice(span.start).replaceAll("\r\n", "\n");
}

/** The blank lines that this file puts between the definitions beside a statement. */
function gapAround(source: PythonSource, statement: Node): string {
  const { lines } = source;
  const isDefinition = (node: Node | undefined): node is Node =>
    node !== undefined && is(undecorated(node), "function_definition", "class_definition");
  const second = statement.parent?.children.find(
    (one) => isDefinition(one) && isDefinition(siblingOf(one, -1)),
  );
  const line = second && lines.lineAt((commentsAbove(source, second)[0] ?? second).start);
  const hasTwo = line ? lines.isBlank(line - 1) && lines.isBlank(line - 2) : is(statement.parent, "module");
  return hasTwo ? "\n\n\n" : "\n\n";
}

/** Adds a definition beside another. Its first line comes without indentation. */
export function insertBeside(
  source: PythonSource,
  statement: Node,
  side: "before" | "after",
  text: string,
): Replacement {
  const gap = gapAround(source, statement) + indentAt(source, statement.start);
  const [heading] = commentsAbove(source, statement);
  const start = heading && heading.start > 0 ? heading.start : statement.start;
  const at = side === "before" ? start : endOf(source, statement);
  return { start: at, end: at, text: side === "before" ? text + gap : gap + text };
}
