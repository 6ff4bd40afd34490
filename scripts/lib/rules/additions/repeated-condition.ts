import { type Construct, ofKind, statementsOf } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { startingIn } from "../../languages/symbols.ts";
import type { Span } from "../../languages/text.ts";
import { changedBy } from "../design/support/effects.ts";
import { quoted, textOf } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor, openingOf } from "./support/added.ts";
import { armsOf, exits } from "./support/arms.ts";

function testOf(source: Source, branch: Construct | undefined): Span | undefined {
  if (branch?.kind !== "if" || armsOf(branch).length > 1) return undefined;
  return startingIn(source.symbols().choices, openingOf(branch))[0]?.test;
}

/** Whether the second test is the first, alone or with an "and" after it. */
function startsWith(second: string, first: string): boolean {
  const rest = second.slice(first.length);
  return (
    second.startsWith(first) && (rest === "" || (/^\s+(&&|and)\s/.test(rest) && !/\|\||\bor\b/.test(second)))
  );
}

/** A test of plain local variables, which the branch does not assign, gives the same answer after it. */
function holdsAfter(source: Source, test: Span, branch: Construct): boolean {
  const { uses } = source.symbols();
  const later = startingIn(uses, { start: test.end, end: branch.end });
  return startingIn(uses, test).every(
    ({ variable, members, action }) =>
      variable &&
      !variable.isTopLevel &&
      action === "read" &&
      !later.some((use) => use.variable === variable && (members.length > 0 || changedBy(use))),
  );
}

export const repeatedCondition: Rule = {
  name: "repeated-condition",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  summary: "A new `if` that tests what the one before it just tested",
  explanation: `Two \`if\`s in a row with the same test are one block. The second may add a condition with "and". The rule
    ignores an \`if\` with an \`else\`, and a test that calls something or that the first block may change.`,
  refactoring: "Consolidate conditional",
  examples: [
    {
      file: "report.js",
      was: "export function report() {}\n",
      before: code`
        export function report(format, usage) {
          if (format === "text") {
            printSummary();
          }
          if (format === "text" && usage) {
            printUsage(usage);
          }
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    return ofKind(source.outline(), "if").flatMap((second) => {
      if (!second.parent || !isAdded(context, openingOf(second))) return [];
      const siblings = statementsOf(second.parent);
      const first = siblings[siblings.indexOf(second) - 1];
      const [test, again] = [testOf(source, first), testOf(source, second)];
      if (!first || !test || !again || !startsWith(textOf(source, again), textOf(source, test))) return [];
      if (exits(first) || !holdsAfter(source, test, first)) return [];
      return oneMatchFor(context, CATEGORY.duplicate, [again, test], () => ({
        message: `${quoted(source, test)} is tested twice in a row, on ${citeLines(context, [test, again])}`,
        advice: "Move the second block into the first, and test it once.",
      }));
    });
  },
};
