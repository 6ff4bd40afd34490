import { describeDifferences, isIdentical, isLarge } from "../clones/comparison.ts";
import { functionClones } from "../clones/functions.ts";
import { nameOf } from "../measures.ts";
import { code, type Rule } from "../rule.ts";

export const duplicateFunction: Rule = {
  name: "duplicate-function",
  cat: "tc-12",
  summary: "A function that the repository already has",
  explanation: `Two copies of a function get one bug fix between them. Functions are compared with the names of
    their variables set aside, across the whole repository, and a near-clone is shown with what differs.

    The original is the exported copy, or else the first; in a diff, it is the old code. Tests and benchmarks are
    not compared. A short function counts only when it is exactly alike, is not a callback among a call's options,
    and calls nothing that each file defines for itself. In Go, Rust and Java it must also have the same types, and
    overloads and the variants for each platform are left alone.`,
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
