import { constructsIn } from "../../languages/outline.ts";
import { overlaps, type Span } from "../../languages/text.ts";
import { count } from "../../system/words.ts";
import type { Excerpt } from "../clones/comparison.ts";
import { textOf } from "../design/support/routines.ts";
import { linesOfCode } from "../measures.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { wasOnlyReformatted } from "./support/added.ts";
import { citePlaces, isToldEarlier, relatedTo } from "./support/change.ts";
import { reportedClones, spellingOf } from "./support/copies.ts";
import { repeatedRuns } from "./support/runs.ts";

/** Each constructor has to do this for itself. */
const STORES_ARGUMENTS = /^((this|self)\.#?\w+ = \w+(;\s*|\s+|$))+$/;

/** `if (!this.client) { … this.client = …`, which each lazy field needs for itself. */
const FILLS_LAZY_FIELD = /^if \(?(?:!|not )?((?:this|self)\.#?\w+)(?: is None)?[):].*?\1 = /s;
const PRINTS = /^(console\.|print\(|((self|this)\.)?_?(log|logger|logging|\w+Log)[.(])/;
/** With fewer copies than this, a call or a message is as plain as a helper for it would be. */
const MANY_COPIES = 4;

/** Whether sharing the copies would only wrap what is short or has a name already. */
function isPlainEnough({ source, span }: Excerpt, copies: number, areIdentical: boolean): boolean {
  const text = textOf(source, span);
  if (STORES_ARGUMENTS.test(text) || FILLS_LAZY_FIELD.test(text)) return true;
  if (copies >= MANY_COPIES) return false;
  const inside = constructsIn(source.outline(), span);
  const statements = inside.filter(({ isStatement }) => isStatement);
  const [only, other] = inside.filter(({ isStatement }) => !isStatement);
  if (statements.length === 1 && only?.kind === "call" && !other) return true;
  const steps = statements.filter(({ kind }) => kind !== "if");
  return !areIdentical && steps.length > 0 && steps.every((step) => PRINTS.test(textOf(source, step)));
}

const continuesClone = (context: RuleContext, span: Span, others: readonly Excerpt[]): boolean =>
  reportedClones(context).some(
    (clone) =>
      overlaps(clone.span, span) &&
      others.every(({ source }) => source !== context.source && source.path === clone.originalSource.path),
  );

const haveSameTokens = (copies: readonly Excerpt[]): boolean =>
  new Set(copies.map(({ source, span }) => spellingOf(source, span))).size === 1;

function matchFor(
  context: RuleContext,
  [first, ...others]: readonly Excerpt[],
  areIdentical: boolean,
): Match[] {
  if (!first || isToldEarlier(context, others) || wasOnlyReformatted(context, first.span)) return [];
  if (isPlainEnough(first, others.length + 1, areIdentical) || continuesClone(context, first.span, others))
    return [];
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
    statement is also reported if another is mostly the same. So are three or more lines that recur with other lines between them, in this or another
    changed file.

    It ignores a series of one-line calls with different values, getters that fill a field on first use, two or three copies of
    a single call, two or three messages that differ, and two short lines that the change writes fewer than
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
