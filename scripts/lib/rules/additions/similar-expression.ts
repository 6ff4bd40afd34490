import type { Source } from "../../languages/source.ts";
import { startingIn } from "../../languages/symbols.ts";
import { byStart, type Span } from "../../languages/text.ts";
import { appendTo } from "../../system/collections.ts";
import { quoted } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { repeatedExpressions } from "./repeated-expression.ts";
import { citeLines, isAdded, oneMatchFor } from "./support/added.ts";
import { Coverage } from "./support/coverage.ts";
import { expressionsOf, isEffect, tokenTextsOf } from "./support/expressions.ts";
import { repeatedRuns } from "./support/runs.ts";

/** The tokens that an expression needs if it has two, three, or more copies. */
const FEWEST_TOKENS = [20, 15, 12] as const;
/** `repeated-lines` has the longer ones. */
const MOST_TOKENS = 60;
const HOLE = "…";

/** The expression with one of its names or literals left out, in each possible way. What it calls stays. */
function patternsOf(tokens: readonly string[]): string[] {
  const values = tokens.filter((text, at) => /^["'\w$]/.test(text) && tokens[at + 1] !== "(");
  return [...new Set(values)].map((value) => tokens.map((text) => (text === value ? HOLE : text)).join(" "));
}

/** A chain of calls on an import, such as a schema, declares something and reads best in full. */
const readsOwnValue = (source: Source, span: Span): boolean =>
  startingIn(source.symbols().uses, span).some(({ variable }) => variable && !variable.isTopLevel);

export const similarExpression: Rule = {
  name: "similar-expression",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  summary: "New expressions that differ in only one name or literal",
  explanation: `The same calculation on several values is a function with one parameter. A long expression is reported from two
    copies, and a short one from three or four, all of them new. The rule ignores calls that are whole statements or are awaited,
    and expressions that read no local variable, such as schemas.`,
  refactoring: "Extract function",
  examples: [
    {
      file: "memory.js",
      was: "export function describe() {}\n",
      before: code`
        export function describe(usage) {
          return [
            (usage.total / 1024 / 1024).toFixed(2) + " MB",
            (usage.used / 1024 / 1024).toFixed(2) + " MB",
            (usage.free / 1024 / 1024).toFixed(2) + " MB",
          ];
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    const byPattern = new Map<string, Span[]>();
    for (const span of [...expressionsOf(source).values()].flat()) {
      const tokens = isAdded(context, span) ? tokenTextsOf(source, span) : [];
      if (tokens.length < FEWEST_TOKENS[2] || tokens.length > MOST_TOKENS) continue;
      if (isEffect(source, span) || !readsOwnValue(source, span)) continue;
      for (const pattern of patternsOf(tokens)) appendTo(byPattern, pattern, span);
    }
    const groups = [...byPattern]
      .filter(([, same]) => same.length > 1)
      .sort(([a], [b]) => b.length - a.length);
    if (groups.length === 0) return [];
    const taken = new Coverage(source.text, [
      ...repeatedRuns(context).covered,
      ...repeatedExpressions(context).flatMap(({ copies }) => copies),
    ]);
    return groups.flatMap(([, same]) => {
      const copies = same.filter((copy) => taken.isFree(copy)).sort(byStart);
      const [first, second] = copies;
      const fewest = FEWEST_TOKENS[copies.length - 2] ?? FEWEST_TOKENS[2];
      if (!first || !second || tokenTextsOf(source, first).length < fewest) return [];
      taken.add(copies);
      return oneMatchFor(context, CATEGORY.duplicate, copies, () => ({
        message: `${quoted(source, first)} is written ${copies.length} times but for one value, on ${citeLines(context, copies)}`,
        advice: "Write one function that takes that value.",
      }));
    });
  },
};
