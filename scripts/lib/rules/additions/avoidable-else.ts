import type { ByFamily } from "../../languages/language.ts";
import { type Construct, ofKind, statementsOf } from "../../languages/outline.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Source } from "../../languages/source.ts";
import { byStart, overlaps } from "../../languages/text.ts";
import { guardClause as javaScriptGuard } from "../javascript/guard-clause.ts";
import { needlessElse as javaScriptElse } from "../javascript/needless-else.ts";
import { linesOfCode } from "../measures.ts";
import { guardClause as pythonGuard } from "../python/guard-clause.ts";
import { needlessElse as pythonElse } from "../python/needless-else.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, isAdded, oneMatchFor, openingOf } from "./support/added.ts";
import { armsOf, exits } from "./support/arms.ts";

const FIXING_RULES: ByFamily<Rule[]> = {
  javascript: [javaScriptElse, javaScriptGuard],
  python: [pythonElse, pythonGuard],
};

/** Type checkers pick one branch by such a test, and skip the other. */
const IS_STATIC = /\b(TYPE_CHECKING|sys\.platform|sys\.version_info)\b/;
const FEWEST_LINES_OF_WORK = 8;
const MOST_STATEMENTS_OF_A_GUARD = 2;

interface Fork {
  statement: Construct;
  otherwise: Construct;
}

/** Each new `if` that has an `else` and no other branch. */
const newForksIn = (context: RuleContext): Fork[] =>
  ofKind(context.source.outline(), "if").flatMap((statement) => {
    const { lines } = context.source;
    const [, otherwise] = armsOf(statement);
    if (
      otherwise?.kind !== "else" ||
      ![statement, otherwise].every((arm) => isAdded(context, openingOf(arm)))
    )
      return [];
    return IS_STATIC.test(lines.textOf(lines.lineAt(statement.start))) ? [] : { statement, otherwise };
  });

function endsWithGuard(source: Source, { statement, otherwise }: Fork): boolean {
  const work = linesOfCode(source, { start: statement.start, end: otherwise.start });
  return (
    exits(otherwise) &&
    statementsOf(otherwise).length <= MOST_STATEMENTS_OF_A_GUARD &&
    work > Math.max(FEWEST_LINES_OF_WORK, 2 * linesOfCode(source, otherwise))
  );
}

function matchFor(context: RuleContext, forks: Fork[], fault: string, advice: string): Match[] {
  const places = forks.map(({ otherwise }) => openingOf(otherwise)).sort(byStart);
  return oneMatchFor(context, CATEGORY.nestedPyramid, places, () => ({
    message: `\`else\` ${fault}, on ${citeLines(context, places)}`,
    advice,
  }));
}

export const avoidableElse: Rule = {
  name: "avoidable-else",
  cat: CATEGORY.nestedPyramid,
  onlyInDiff: true,
  aliases: [javaScriptElse, pythonElse].flatMap(({ aliases = [] }) => aliases),
  summary: "A new `else` that an early exit would make needless",
  explanation: `\`needless-else\` and \`guard-clause\` flatten code only where the result certainly reads better. This rule lists the
    other cases that a diff adds: an \`else\` after a branch that always leaves, and a short \`else\` that only gives up after a
    long branch. It ignores chains of three or more branches. A file gets one finding of each kind.`,
  refactoring: "Replace nested conditional with guard clause",
  examples: [
    {
      file: "page.py",
      was: "def render(page):\n    pass\n",
      before: code`
        def render(page):
            if page.body:
                return f"{page.head}\n{page.body}"
            else:
                return f"{page.head}\n"`,
    },
  ],
  check(context) {
    const { source } = context;
    const forks = newForksIn(context).filter((fork) => exits(fork.statement) || endsWithGuard(source, fork));
    if (forks.length === 0) return [];
    const fixable = (forFamilyOf(source.path, FIXING_RULES) ?? [])
      .flatMap((rule) => rule.check(context))
      .flatMap(({ at, span, fix }) =>
        fix ? source.lines.around(openingOf({ start: at ?? span.start })) : [],
      );
    const left = forks.filter(({ statement, otherwise }) =>
      [statement, otherwise].every((arm) => !fixable.some((line) => overlaps(line, openingOf(arm)))),
    );
    const late = left.filter((fork) => endsWithGuard(source, fork));
    const needless = left.filter((fork) => !late.includes(fork));
    return [
      ...matchFor(
        context,
        needless,
        "follows a branch that always leaves",
        "Drop the `else` and unindent what it holds.",
      ),
      ...matchFor(
        context,
        late,
        "only gives up, far below its test",
        "Test for that case first and leave, so that the main work is not indented.",
      ),
    ];
  },
};
