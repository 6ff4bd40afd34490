import { type Construct, enclosing, ofKind } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import { groupBy } from "../../system/collections.ts";
import { quoted } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { citeLines, oneMatchFor } from "./support/added.ts";
import { codeTokens, newCopyFirst } from "./support/copies.ts";
import { Coverage } from "./support/coverage.ts";
import { repeatedRuns } from "./support/runs.ts";

/** The tokens of all copies but one. A variable is cheaper than a function, so less is enough within one function. */
const LEAST_REPEATED = { inOneFunction: 13, across: 16 };
const FEWEST_TOKENS = 6;

/** A call that is a whole statement is there for its effect, and an awaited one gives a new answer each time. */
function isValue(source: Source, { kind, parent, start }: Construct): boolean {
  const isEffect = parent?.kind === "expression" && parent.start === start;
  return (
    kind !== "call" ||
    !(isEffect || /\b(await|raise|throw) $/.test(source.text.slice(Math.max(0, start - 6), start)))
  );
}

function isWorthAName(source: Source, copies: readonly Construct[]): boolean {
  const tokens = codeTokens(source, copies[0] as Construct).length;
  const isLocal = new Set(copies.map((copy) => enclosing(copy, "function"))).size === 1;
  return (
    tokens >= FEWEST_TOKENS &&
    (copies.length - 1) * tokens >= LEAST_REPEATED[isLocal ? "inOneFunction" : "across"]
  );
}

export const repeatedExpression: Rule = {
  name: "repeated-expression",
  cat: CATEGORY.duplicate,
  onlyInDiff: true,
  summary: "A new expression that is repeated in its file",
  explanation: `A call, a condition or a ternary that is written several times should have a name. A long one
    is reported from two copies, and a short one from three or four. The rule ignores calls that are whole
    statements or are awaited, class-level and module-level declarations, and new code that follows three or
    more old copies.`,
  refactoring: "Extract variable",
  examples: [
    {
      file: "errors.js",
      was: "export function isPassing() {}\n",
      before: code`
        export function isPassing(error) {
          if (error.message.toLowerCase().includes("denied")) return false;
          if (error.message.toLowerCase().includes("timeout")) return true;
          return error.message.toLowerCase().startsWith("network");
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    const expressions = ofKind(source.outline(), "call", "logical", "ternary").filter(
      (one) => enclosing(one, "function") && isValue(source, one),
    );
    const textOf = (one: Construct): string => source.text.slice(one.start, one.end).replace(/\s+/g, "");
    const taken = new Coverage(source.text, repeatedRuns(context).covered);
    return [...groupBy(expressions, textOf)]
      .filter(([, same]) => same.length > 1)
      .sort(([a], [b]) => b.length - a.length)
      .flatMap(([, same]) => {
        const copies = newCopyFirst(context, same).filter((copy) => taken.isFree(copy));
        const [first, ...others] = newCopyFirst(context, copies);
        if (!first || !isWorthAName(source, copies)) return [];
        taken.add(copies);
        return oneMatchFor(context, CATEGORY.duplicate, [first, ...others], () => ({
          message: `${quoted(source, first)} is written ${copies.length} times, on ${citeLines(context, copies)}`,
          advice: "Give it a name, as a variable or a function.",
        }));
      });
  },
};
