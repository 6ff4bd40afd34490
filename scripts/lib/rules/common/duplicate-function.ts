import { describeDifferences, isIdentical } from "../clones/comparison.ts";
import { functionClones } from "../clones/functions.ts";
import { nameOf } from "../measures.ts";
import { code, type Rule } from "../rule.ts";

export const duplicateFunction: Rule = {
  name: "duplicate-function",
  cat: "tc-12",
  summary: "A function that the repository already has",
  explanation: `Two copies of a function get one bug fix between them. Functions are compared with the names of
    their variables set aside, across the whole repository, and a near-clone is shown with what differs.

    The original is the exported copy, or else the first; in a diff, it is the old code. Tests are not compared,
    nor are short functions unless they are exactly alike.`,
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
      const place = path === context.source.path ? `on line ${line}` : `in ${path}:${line}`;
      return {
        span: copy,
        at: copy.head?.start,
        related: [{ file: path, line, cat: "tc-12" }],
        facts: { identical: isIdentical(comparison) },
        message: `${nameOf(copy)} repeats ${nameOf(original)} ${place}${describeDifferences(comparison)}`,
        advice: isIdentical(comparison)
          ? "Keep one of the two, in a place that both callers can import."
          : "Keep one function, and pass in what differs.",
      };
    }),
};
