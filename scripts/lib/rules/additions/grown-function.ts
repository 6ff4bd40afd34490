import { type Construct, constructsIn, enclosing } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { contains, overlapping } from "../../languages/text.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { complexityOfUnit } from "../common/complex-function.ts";
import { adviceFor, longestParts, ownLines } from "../common/long-function.ts";
import { functionsOf, linesOfCode, nameOf, unitsIn } from "../measures.ts";
import type { Rule, RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";

/** A function of a few long calls or literals is easy to follow. */
const MAX_LINES_A_STATEMENT = 3;
const MAX_COMPLEXITY = 20;
/** A function that was long already is the diff's business once it adds this share of the limit. */
const LEAST_GROWTH = 0.5;
/** The change must also have written this share of the function. */
const LEAST_SHARE = 0.1;

function addedLines(context: RuleContext, unit: Construct): number {
  const within = ({ start, end }: Construct): number =>
    overlapping(context.focus ?? [], { start, end })
      .map((run) =>
        linesOfCode(context.source, { start: Math.max(run.start, start), end: Math.min(run.end, end) }),
      )
      .reduce((sum, lines) => sum + lines, 0);
  return unitsIn(unit).reduce((left, inner) => left - within(inner), within(unit));
}

/** Code that returns, yields or jumps out cannot move to a function as it is. */
function runsToItsEnd(source: Source, part: Construct): boolean {
  const leaves = (one: Construct): boolean => {
    if (one.kind !== "return" && one.kind !== "jump") return false;
    const target = one.kind === "jump" ? enclosing(one, "loop", "switch") : enclosing(one, "function");
    return !target || !contains(part, target);
  };
  return (
    !constructsIn(source.outline(), part).some(leaves) &&
    !tokensIn(source, part).some(({ text }) => text === "yield")
  );
}

export const grownFunction: Rule = {
  name: "grown-function",
  cat: CATEGORY.godFunction,
  onlyInDiff: true,
  summary: "A long function that the change adds, or adds much to",
  explanation: `A function is easiest to split while it is being written, so the limit is lower than for
    \`long-function\`. Lines are counted in the same way. The change must add at least half as many lines as
    the limit, and a tenth of the function. A wholly new function also counts if its cognitive complexity
    is over ${MAX_COMPLEXITY}. The steps that it names are within the limit, and do not return, yield or jump out.`,
  refactoring: "Extract function",
  threshold: { value: 50, meaning: "lines of code" },
  examples: [
    {
      file: "report.js",
      was: "export function report(out) {}\n",
      before: `export function report(out) {\n${"  out.write(next());\n".repeat(55)}}\n`,
    },
  ],
  check(context) {
    const { source, threshold } = context;
    return functionsOf(source).flatMap((unit) => {
      const added = addedLines(context, unit);
      if (added < threshold * LEAST_GROWTH) return [];
      const lines = ownLines(source, unit);
      if (added < lines * LEAST_SHARE) return [];
      const inner = unitsIn(unit);
      const statements = constructsIn(source.outline(), unit).filter(
        (one) => one.isStatement && !inner.some((other) => contains(other, one)),
      );
      const isLong = Math.min(lines, statements.length * MAX_LINES_A_STATEMENT) > threshold;
      const isTangled = added >= lines && complexityOfUnit(unit) > MAX_COMPLEXITY;
      if (!isLong && !isTangled) return [];
      const share = added >= lines ? "all" : added;
      const steps = longestParts(
        source,
        unit,
        (part, size) => size <= threshold && runsToItsEnd(source, part),
      );
      return {
        span: unit,
        at: unit.head?.start,
        message: `${nameOf(unit)} has ${lines} ${isLong ? "lines of" : "lines of deeply branching"} code, and this change wrote ${share} of them`,
        advice: adviceFor(source, steps, (line) => context.cite(source.path, line)),
      };
    });
  },
};
