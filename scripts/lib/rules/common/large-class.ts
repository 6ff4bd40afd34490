import { type Construct, ofKind } from "../../languages/outline.ts";
import { appendTo } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { aggregateIn, linesOfCode, nameOf, overThreshold, unitsIn } from "../measures.ts";
import type { Rule } from "../rule.ts";

const MIN_METHODS = 20;

const MIN_METHODS_OF_A_TOPIC = 4;
/** These name no topic. The first word of a name is mostly a verb, and is left out too. */
const FILLER = /^(\w{0,2}|all|and|for|from|with|into|sync|async|count|data|value|list)$/;

const topicsOf = ({ name = "" }: Construct): Set<string> =>
  new Set(
    (name.match(/[A-Z]?[a-z]+/g) ?? [])
      .slice(1)
      .map((word) =>
        word
          .toLowerCase()
          .replace(/ies$/, "y")
          .replace(/(?<![su])s$/, ""),
      )
      .filter((word) => !FILLER.test(word)),
  );

/** The most methods whose names share a word, unless that is what the whole class is about. */
function whereToStart(unit: Construct, methods: Construct[]): string {
  const byTopic = new Map<string, Construct[]>();
  for (const method of methods) for (const topic of topicsOf(method)) appendTo(byTopic, topic, method);
  const [topic, group = []] =
    [...byTopic]
      .filter(([word, own]) => own.length <= methods.length / 3 && !unit.name?.toLowerCase().includes(word))
      .sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (group.length < MIN_METHODS_OF_A_TOPIC) return "";
  return ` Start with the ${group.length} that have "${topic}" in their names: ${listSome(group.map(nameOf))}.`;
}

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
        advice: `Move a group of methods, with the fields that only they use, into a ${aggregateIn(source, "class")} of its own.${whereToStart(unit, members)}`,
      };
    }),
};
