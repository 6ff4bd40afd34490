import { count } from "../../system/words.ts";
import type { Excerpt } from "../clones/comparison.ts";
import { textOf } from "../design/support/routines.ts";
import { linesOfCode } from "../measures.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { wasOnlyReformatted } from "./support/added.ts";
import { citePlaces, isToldEarlier, relatedTo } from "./support/change.ts";
import { codeTokens } from "./support/copies.ts";
import { repeatedRuns } from "./support/runs.ts";

/** Each constructor has to do this for itself. */
const STORES_ARGUMENTS = /^((this|self)\.#?\w+ = \w+(;\s*|\s+|$))+$/;

const haveSameTokens = (copies: readonly Excerpt[]): boolean =>
  new Set(
    copies.map(({ source, span }) =>
      codeTokens(source, span)
        .map(({ text }) => text)
        .join(" "),
    ),
  ).size === 1;

function matchFor(
  context: RuleContext,
  [first, ...others]: readonly Excerpt[],
  areIdentical: boolean,
): Match[] {
  if (!first || isToldEarlier(context, others) || wasOnlyReformatted(context, first.span)) return [];
  if (STORES_ARGUMENTS.test(textOf(first.source, first.span))) return [];
  const lines = linesOfCode(first.source, first.span);
  const subject = lines > 1 ? `These ${lines} lines are` : "This line is";
  return [
    {
      span: first.span,
      related: relatedTo(others),
      message: `${subject} also at ${citePlaces(context, others)}${areIdentical ? "" : ", with small differences"}`,
      advice: `Write one function or loop for the ${count(others.length + 1, "copy", "copies")}.`,
    },
  ];
}

export const repeatedLines: Rule = {
  name: "repeated-lines",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  summary: "A few new lines that are repeated in the changed files",
  explanation: `The rule finds copies that are too short for \`duplicate-block\`. They may differ in up to
    four names and literals, and are reported if one shared function would be clearly shorter. A multi-line
    statement is also reported if another is mostly the same, and so is a record that is returned four times
    with the same keys. So are three or more lines that recur with other lines between them, in this or another
    changed file.

    It ignores a series of one-line calls with different values, and two short lines that the change writes fewer than
    three times. It also ignores one or two new copies that follow three or more old copies, because that is the file's convention.`,
  refactoring: "Extract function",
  examples: [
    {
      file: "schema.py",
      was: "def show(table):\n    pass\n",
      before: code`
        def show(table):
            if table.columns:
                log.info("Columns:")
                for column in sorted(table.columns, key=str.lower):
                    log.info(indent(column.strip()))
            if table.indexes:
                log.info("Indexes:")
                for index in sorted(table.indexes, key=str.lower):
                    log.info(indent(index.strip()))`,
    },
  ],
  check(context) {
    const { source } = context;
    const { repeats, drifted } = repeatedRuns(context);
    return [
      ...repeats.flatMap(({ spans, areIdentical }) =>
        matchFor(
          context,
          spans.map((span) => ({ source, span })),
          areIdentical,
        ),
      ),
      ...drifted.flatMap((copies) => matchFor(context, copies, haveSameTokens(copies))),
    ];
  },
};
