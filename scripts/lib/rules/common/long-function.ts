import { constructsIn } from "../../languages/outline.ts";
import { functionsOf, linesOfCode, nameOf, overThreshold, unitsIn } from "../measures.ts";
import type { Rule } from "../rule.ts";

/** A function that returns one long table is long without being hard to follow. */
const MAX_LINES_A_STATEMENT = 5;

export const longFunction: Rule = {
  name: "long-function",
  cat: "tc-04",
  summary: "A function too long to take in",
  explanation: `A long function usually does several jobs, and none of them can be named, tested or reused.

    Comments, blank lines, the inside of long strings and named inner functions are not counted. A function that
    is mostly one table of data is left alone.`,
  refactoring: "Extract function",
  threshold: { value: 80, meaning: "lines of code" },
  examples: [
    { file: "report.js", before: `export function report(out) {\n${"  out.write(next());\n".repeat(90)}}\n` },
  ],
  check: ({ source, threshold }) =>
    functionsOf(source).flatMap((unit) => {
      if (source.lines.lastLineOf(unit) - source.lines.lineAt(unit.start) < threshold) return [];
      const lines = unitsIn(unit).reduce(
        (own, inner) => own - linesOfCode(source, inner),
        linesOfCode(source, unit),
      );
      const statements = constructsIn(source.outline(), unit).filter(({ isStatement }) => isStatement);
      if (lines <= threshold || lines > statements.length * MAX_LINES_A_STATEMENT) return [];
      return {
        ...overThreshold(unit, lines, threshold),
        message: `${nameOf(unit)} has ${lines} lines of code (the limit is ${threshold})`,
        advice: "Give each of its steps a function with a name, and leave only their order here.",
      };
    }),
};
