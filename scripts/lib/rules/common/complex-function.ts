import { type Construct, constructsIn, isUnit } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { functionsOf, nameOf, nests, overThreshold } from "../measures.ts";
import type { Rule } from "../rule.ts";

/** Cognitive complexity: each break in the flow costs one, and one more for each level that it is nested. */
function complexityOf(construct: Construct, depth: number): number {
  if (isUnit(construct)) return 0;
  const { kind, name, parent } = construct;
  const branches = nests(construct) || kind === "ternary" || kind === "catch";
  const startsChain =
    kind === "logical" && name !== "??" && !(parent?.kind === "logical" && parent.name === name);
  const own = branches ? 1 + depth : Number(startsChain || kind === "else" || kind === "else-if");
  const inner = branches || kind === "function" ? depth + 1 : depth;
  return construct.children.reduce((sum, child) => sum + complexityOf(child, inner), own);
}

export const complexityOfUnit = ({ children }: Construct): number =>
  children.reduce((sum, child) => sum + complexityOf(child, 0), 0);

/** The innermost statement that holds much of the complexity without being nearly all of it. */
function hardestPart(construct: Construct, total: number): Construct | undefined {
  const [hardest] = construct.children
    .map((child) => ({ child, cost: complexityOf(child, 0) }))
    .sort((a, b) => b.cost - a.cost);
  if (!hardest || hardest.cost < total / 8) return undefined;
  const isWhole = hardest.cost > total * 0.7 || !hardest.child.isStatement;
  return isWhole ? hardestPart(hardest.child, total) : hardest.child;
}

function adviceFor(source: Source, unit: Construct, total: number): string {
  const { lines } = source;
  const dispatch = constructsIn(source.outline(), unit).find(
    (one) => one.kind === "switch" && complexityOf(one, 0) > total / 2,
  );
  const branch = source.path.endsWith(".rs") ? "arm of the match" : "case of the switch";
  if (dispatch)
    return `Give each long ${branch} on line ${lines.lineAt(dispatch.start)} a function of its own.`;
  const part = hardestPart(unit, total);
  if (!part)
    return "Split it where its branches deal with separate things, and return early from the simple cases.";
  return `Start by moving lines ${lines.lineAt(part.start)} to ${lines.lastLineOf(part)} into a function of their own.`;
}

export const complexFunction: Rule = {
  name: "complex-function",
  cat: "tc-04",
  summary: "A function with too many paths to follow",
  explanation: `The measure is cognitive complexity. Each branch, loop, error handler and sequence of boolean
    operators counts one. A branch or loop counts one more for each level of nesting. Named inner functions
    are measured separately.`,
  refactoring: "Extract function",
  threshold: { value: 35, meaning: "cognitive complexity" },
  examples: [
    {
      file: "prices.py",
      before: `def total(rows):\n    for row in rows:\n${"        add(row.tax if row.due and row.net else 0)\n".repeat(13)}`,
    },
  ],
  check: ({ source, threshold }) =>
    functionsOf(source).flatMap((unit) => {
      const complexity = complexityOfUnit(unit);
      if (complexity <= threshold) return [];
      return {
        ...overThreshold(unit, complexity, threshold),
        message: `${nameOf(unit)} has a cognitive complexity of ${complexity} (the limit is ${threshold})`,
        advice: adviceFor(source, unit, complexity),
      };
    }),
};
