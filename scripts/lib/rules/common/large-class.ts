import { ofKind } from "../../languages/outline.ts";
import { aggregateIn, linesOfCode, nameOf, overThreshold, unitsIn } from "../measures.ts";
import type { Rule } from "../rule.ts";

const MIN_METHODS = 20;

export const largeClass: Rule = {
  name: "large-class",
  cat: "tc-04",
  summary: "A class with too much in it",
  explanation: `A class with this much code and at least ${MIN_METHODS} methods has several reasons to change, and every
    method can reach all of its state. Comments and blank lines are not counted.`,
  refactoring: "Extract class",
  threshold: { value: 600, meaning: "lines of code" },
  examples: [
    {
      file: "app.py",
      before: `class App:\n${`    def step(self):\n${"        self.advance()\n".repeat(30)}`.repeat(21)}`,
    },
  ],
  check: ({ source, threshold }) =>
    ofKind(source.outline(), "class").flatMap((unit) => {
      const methods = unitsIn(unit).length;
      const lines = methods < MIN_METHODS ? 0 : linesOfCode(source, unit);
      if (lines <= threshold) return [];
      return {
        ...overThreshold(unit, lines, threshold),
        message: `${nameOf(unit)} has ${lines} lines of code in ${methods} methods (the limit is ${threshold} lines)`,
        advice: `Move a group of methods, with the fields that only they use, into a ${aggregateIn(source, "class")} of its own.`,
      };
    }),
};
