import { ofKind } from "../../languages/outline.ts";
import { aggregateIn, linesOfCode, nameOf, overThreshold, unitsIn } from "../measures.ts";
import type { Rule } from "../rule.ts";

const MIN_METHODS = 20;

export const largeClass: Rule = {
  name: "large-class",
  cat: "tc-04",
  summary: "A class with too much in it",
  explanation: `A class with this much code and at least ${MIN_METHODS} methods has several reasons to change, and every
    method can reach all of its state. Comments, blank lines and nested classes are not counted.`,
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
      const members = unitsIn(unit);
      const nested = members.filter(({ kind }) => kind === "class");
      const methods = members.length - nested.length;
      if (methods < MIN_METHODS) return [];
      const lines = nested.reduce((own, one) => own - linesOfCode(source, one), linesOfCode(source, unit));
      if (lines <= threshold) return [];
      return {
        ...overThreshold(unit, lines, threshold),
        message: `${nameOf(unit)} has ${lines} lines of code in ${methods} methods (the limit is ${threshold} lines)`,
        advice: `Move a group of methods, with the fields that only they use, into a ${aggregateIn(source, "class")} of its own.`,
      };
    }),
};
