import { groupBy } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { describeDifferences, isIdentical, isLarge } from "../clones/comparison.ts";
import { type FunctionClone, functionClones } from "../clones/functions.ts";
import { isMostlyNew } from "../clones/repeats.ts";
import { nameOf } from "../measures.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";

const FEWEST_OF_A_COPIED_FILE = 3;

function matchFor(
  context: RuleContext,
  { copy, original, originalSource, comparison }: FunctionClone,
): Match {
  const { path, lines } = originalSource;
  const line = lines.lineAt((original.head ?? original).start);
  const cited = context.cite(path, line);
  const place = path === context.source.path ? `on line ${cited}` : `in ${path}:${cited}`;
  const other = copy.name && copy.name === original.name ? "the function of the same name" : nameOf(original);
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
}

/** A diff to a file that the project keeps two copies of did not make them, and need hear of that only once. */
const isCopiedFile = (context: RuleContext, path: string, clones: FunctionClone[]): boolean =>
  context.focus !== undefined &&
  path !== context.source.path &&
  clones.length >= FEWEST_OF_A_COPIED_FILE &&
  clones.some(({ copy }) => !isMostlyNew(context, copy));

function matchForFile(context: RuleContext, clones: FunctionClone[]): Match {
  const first = clones[0] as FunctionClone;
  const names = (some: FunctionClone[]): string => listSome(some.map(({ copy }) => nameOf(copy)));
  const drifted = clones.filter(({ comparison }) => !isIdentical(comparison));
  const which = drifted.length < clones.length ? names(drifted) : "each";
  const but = drifted.length > 0 ? `, where the code of ${which} differs` : "";
  return {
    ...matchFor(context, first),
    related: clones.flatMap((clone) => matchFor(context, clone).related ?? []),
    message: `${names(clones)} are also in ${first.originalSource.path}${but}`,
    advice: "If both files must stay, make the same change in each, or generate one from the other.",
  };
}

export const duplicateFunction: Rule = {
  name: "duplicate-function",
  cat: "tc-12",
  summary: "A function that the repository already has",
  explanation: `When a function is copied, a bug tends to get fixed in only one copy. Functions are compared
    across the repository, ignoring variable names. If two nearly match, the finding shows the differences.
    A diff that touches three or more functions that one other file also has gets a single finding.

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
  check(context) {
    const clones = functionClones(context);
    const byFile = groupBy(
      clones.filter(({ copy, original }) => copy.name && copy.name === original.name),
      ({ originalSource }) => originalSource.path,
    );
    const ofCopiedFiles = [...byFile].flatMap(([path, same]) =>
      isCopiedFile(context, path, same) ? [same] : [],
    );
    const single = clones.filter((clone) => !ofCopiedFiles.some((same) => same.includes(clone)));
    return [
      ...ofCopiedFiles.map((same) => matchForFile(context, same)),
      ...single.map((clone) => matchFor(context, clone)),
    ];
  },
};
