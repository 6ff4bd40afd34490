// Which lines of a file a reviewer needs, in order to judge one of them or to know what a name means.
import { type Construct, constructAround, enclosing, isUnit } from "../../../languages/outline.ts";
import type { Source } from "../../../languages/source.ts";
import type { Lines, Span } from "../../../languages/text.ts";
import { kindOf } from "../../../workspace/paths.ts";

const LONGEST_SIGNATURE = 10;
/** Of a block of code in Markdown. */
export const FENCE = /^\s*(```|~~~)/;
const CLOSING_LINE = /^\s*[)\]}]+[;,]?\s*$/;

/** Lines of one file, to be shown together or not at all. */
export interface Quote {
  path: string;
  lines: number[];
}

export const linesBetween = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

export const linesOf = (lines: Lines, span: Span): number[] =>
  linesBetween(lines.lineAt(span.start), lines.lastLineOf(span));

export const windowAround = (lines: Lines, line: number, reach: number): number[] =>
  linesBetween(Math.max(1, line - reach), Math.min(lines.count, line + reach));

/** A function's or a class's lines up to its body. */
export function signatureOf({ lines }: Source, unit: Construct): number[] {
  const { start } = unit.body ?? unit;
  const first = lines.lineAt((unit.head ?? unit).start);
  const last = lines.lineAt(start) - Number(lines.startsLine(start));
  return linesBetween(first, Math.max(first, Math.min(last, first + LONGEST_SIGNATURE - 1)));
}

const isTestCase = ({ path }: Source, { name = "" }: Construct): boolean =>
  kindOf(path) === "test" && /^(test|it\b)/i.test(name);

/** The top-level statement around a span. */
export const statementAround = (source: Source, { start, end }: Span): Construct | undefined =>
  source.outline().root.children.find((statement) => statement.start <= start && end <= statement.end);

/** The function or test case around a line. Of one that is longer than `most` lines, the largest part that is not. */
export function passageAround(source: Source, line: number, most: number): number[] {
  const { lines } = source;
  const start = lines.startOf(line) + lines.indentOf(line).length;
  // The end of the line lies in the function of `const f = () => {`, and its start does not.
  const end = Math.max(start, lines.startOf(line) + lines.textOf(line).trimEnd().length - 1);
  let passage: Construct | undefined;
  let around = constructAround(source.outline(), { start: end, end: end + 1 });
  for (; around.parent && around.kind !== "class"; around = around.parent) {
    if (lines.lastLineOf(around) - lines.lineAt(around.start) >= most) break;
    passage = around;
    if (around.kind === "function" && around.name !== undefined) break;
    if (isTestCase(source, around)) break;
  }
  return passage ? linesOf(lines, passage) : [];
}

/** The lines that open the blocks around a line. Indentation tells that in any language, and in data too. */
export function openersOf(lines: Lines, line: number, source?: Source): number[] {
  const literals = source?.outline().literals ?? [];
  const isInString = (offset: number): boolean =>
    literals.some(({ start, end }) => start < offset && offset < end);
  const openers: number[] = [];
  let depth = lines.indentOf(line).length;
  for (let above = line - 1; above >= 1 && depth > 0; above -= 1) {
    const indent = lines.indentOf(above).length;
    if (indent >= depth || lines.isBlank(above) || CLOSING_LINE.test(lines.textOf(above))) continue;
    if (isInString(lines.startOf(above))) continue;
    openers.push(above);
    // The last line of a long signature says little without its first.
    depth = indent + Number(lines.textOf(above).charAt(indent) === ")");
  }
  return openers;
}

/** The first line of each function, class, method and top-level declaration, but for test cases. */
export function outlineOf(source: Source): number[] {
  const isListed = (construct: Construct): boolean => {
    if (construct.name === undefined || isTestCase(source, construct)) return false;
    if (isUnit(construct)) return !enclosing(construct, "function");
    const isImported = construct.children.some(({ name }) => name === "require");
    return (
      construct.parent?.kind === "file" &&
      ["declaration", "assignment"].includes(construct.kind) &&
      !isImported
    );
  };
  const heads = source.outline().constructs.filter(isListed);
  return [...new Set(heads.map((construct) => source.lines.lineAt((construct.head ?? construct).start)))];
}
