import { type Construct, constructsIn, isUnit } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { byStart } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { functionsOf, linesOfCode, nameOf, overThreshold, unitsIn } from "../measures.ts";
import type { Rule } from "../rule.ts";

/** A function that returns one long table is long without being hard to follow. */
const MAX_LINES_A_STATEMENT = 5;

const MIN_PART_LINES = 10;

type Fits = (statement: Construct, lines: number) => boolean;

function partsOf(source: Source, construct: Construct, fits: Fits): Construct[] {
  return construct.children.flatMap((child) => {
    const lines = isUnit(child) ? 0 : linesOfCode(source, child);
    if (lines < MIN_PART_LINES) return [];
    return child.isStatement && fits(child, lines) ? child : partsOf(source, child, fits);
  });
}

/** The statements that would be worth a function each: long, but well short of the whole. */
export function longestParts(source: Source, unit: Construct, fits: Fits = () => true): Construct[] {
  const most = linesOfCode(source, unit) * 0.6;
  return partsOf(source, unit, (part, lines) => lines < most && fits(part, lines))
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .slice(0, 3)
    .sort(byStart);
}

export function adviceFor(
  source: Source,
  parts: readonly Construct[],
  cite = (line: number) => line,
): string {
  const ranges = parts.map(
    (part) => `${cite(source.lines.lineAt(part.start))} to ${cite(source.lines.lastLineOf(part))}`,
  );
  const start = ranges.length > 0 ? `, starting with lines ${listSome(ranges)}` : "";
  return `Give each of its steps a function with a name${start}.`;
}

/** Lines that are only an entry such as `email: "e-mail",` are data. */
function tableRows(source: Source, construct: Construct): number {
  if (isUnit(construct)) return 0;
  const { kind, children, start, end } = construct;
  const isRow =
    kind === "member" &&
    source.lines.startsLine(start) &&
    /^[^\n]*: *["'{\d][^\n(]*$/.test(source.text.slice(start, end));
  return isRow ? 1 : children.reduce((sum, child) => sum + tableRows(source, child), 0);
}

export function ownLines(source: Source, unit: Construct): number {
  const inner = unitsIn(unit).reduce((sum, one) => sum + linesOfCode(source, one), 0);
  const data = unit.children.reduce((sum, child) => sum + tableRows(source, child), 0);
  return linesOfCode(source, unit) - inner - data;
}

export const longFunction: Rule = {
  name: "long-function",
  cat: "tc-04",
  summary: "A function that is too long",
  explanation: `A long function usually does several jobs, and none of them can be named, tested or reused.

    Comments, blank lines, long strings, plain data and named inner functions are not counted. A function that
    is mostly a table of data is ignored.`,
  refactoring: "Extract function",
  threshold: { value: 80, meaning: "lines of code" },
  examples: [
    { file: "report.js", before: `export function report(out) {\n${"  out.write(next());\n".repeat(90)}}\n` },
  ],
  check: ({ source, threshold }) =>
    functionsOf(source).flatMap((unit) => {
      if (source.lines.lastLineOf(unit) - source.lines.lineAt(unit.start) < threshold) return [];
      const lines = ownLines(source, unit);
      const statements = constructsIn(source.outline(), unit).filter(({ isStatement }) => isStatement);
      if (lines <= threshold || lines > statements.length * MAX_LINES_A_STATEMENT) return [];
      return {
        ...overThreshold(unit, lines, threshold),
        message: `${nameOf(unit)} has ${lines} lines of code (the limit is ${threshold})`,
        advice: adviceFor(source, longestParts(source, unit)),
      };
    }),
};
