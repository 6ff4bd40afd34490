import { describeDifferences, isIdentical, isLarge } from "../clones/comparison.ts";
import { functionClones } from "../clones/functions.ts";
import { nameOf } from "../measures.ts";
import { code, type Rule } from "../rule.ts";

export const duplicateFunction: Rule = {
  name: "duplicate-function",
  cat: "tc-12",
  summary: "A function that the repository already has",
  explanation: `When a function is copied, a bug tends to get fixed in only one copy. Functions are compared
    across the repository, ignoring variable names. If two nearly match, the finding shows the differences.

    The exported copy, or else the first, counts as the original; in a diff, the old code does. Tests and
    benchmarks are ignored. A short function must match exactly, and is ignored if it is a callback in an
    options object or calls something that each file defines separately. In Go, Rust and Java the types must
    match too, and overloads and platform variants are ignored.`,
  refactoring: "Reuse the existing function",
  examples: [
    {
      file: "invoice.js",
      before: code`
        function toCents(value) {
          return Math.round((value + Number.EPSILON) * 100) / 100;
        }

        export const total = (net, tax) => toCents(net + tax);`,
      beside: {
        "money.js": code`
          export function roundMoney(amount) {
            return Math.round((amount + Number.EPSILON) * 100) / 100;
          }`,
      },
    },
  ],
  check: (context) =>
    functionClones(context).map(({ copy, original, originalSource, comparison }) => {
      const { path, lines } = originalSource;
      const line = lines.lineAt((original.head ?? original).start);
      const cited = context.cite(path, line);
      const place = path === context.source.path ? `on line ${cited}` : `in ${path}:${cited}`;
      const other =
        copy.name && copy.name === original.name ? "the function of the same name" : nameOf(original);
      return {
        span: copy,
        at: copy.head?.start,
        related: [{ file: path, line, end_line: lines.lastLineOf(original), cat: "tc-12" }],
        facts: { identical: isIdentical(comparison), large: isLarge(context.source, copy) },
        message: `${nameOf(copy)} repeats ${other.replace(/^[A-Z]/, (letter) => letter.toLowerCase())} ${place}${describeDifferences(comparison, context)}`,
        advice: isIdentical(comparison)
          ? "Keep one of the two, in a place that both callers can import."
          : "Keep one of the two. If the difference matters, make it a parameter.",
      };
    }),
};
