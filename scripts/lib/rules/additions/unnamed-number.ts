import type { Source } from "../../languages/source.ts";
import { lastNameOf, type Use } from "../../languages/symbols.ts";
import { byStart, type Span } from "../../languages/text.ts";
import { listSome } from "../../system/words.ts";
import { isExplained, occurrencesIn } from "../design/magic-number.ts";
import { textOf } from "../design/support/routines.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { citeLines, isAdded, oneMatchFor } from "./support/added.ts";

const CAT = "tc-11";
const WAITS = /^(setTimeout|setInterval|sleep|delay)$/;
/** A value of only numbers and constants, such as `5 * MINUTE`, is named by what it is given to. */
const IS_CONSTANT = /(?<![=!<>])[=:] [\dA-Z_.*/+() -]+[,;]?\s*$/;

/** A wait of 0 or 1 only yields. */
const delaysIn = (source: Source, use: Use): Span[] =>
  use.action === "call" && WAITS.test(lastNameOf(use))
    ? use.values.filter((value) => value.kind === "number" && !/^[01]$/.test(textOf(source, value)))
    : [];

/** The length at which a text is cut off or counts as long. A small one is more likely a position. */
const CUTS_AT =
  /(?:\[:|\.(?:slice|substring|substr)\(0, |(?:\.length|\blen\([\w.]+\)) [<>]=? )([2-9]\d|\d{3,})(?=[\]):]| [&|?aoe]|$)/gm;

const cutsIn = ({ source, focus = [] }: RuleContext): Span[] =>
  focus.flatMap((run) =>
    [...textOf(source, run).matchAll(CUTS_AT)].map(({ 0: text, 1: number = "", index }) => {
      const end = run.start + index + text.length;
      return { start: end - number.length, end };
    }),
  );

export const unnamedNumber: Rule = {
  name: "unnamed-number",
  cat: CAT,
  onlyInDiff: true,
  aliases: ["no-magic-numbers", "noMagicNumbers", "PLR2004"],
  summary: "New limits, factors and delays without a name",
  explanation: `Whoever wrote \`5000\` still knows what it stands for, and can say so in a name. This rule lists a diff's numbers that are
    delays or limits on a length, or that \`magic-number\` would count if they were repeated. A file gets one finding.`,
  refactoring: "Replace magic number with a named constant",
  examples: [
    {
      file: "poll.js",
      was: "export function poll() {}\n",
      before: code`
        export function poll(job) {
          if (job.attempts < 25) setTimeout(job.check, 3000);
        }`,
    },
  ],
  check(context) {
    const { source } = context;
    const { lines } = source;
    const { operations, uses } = source.symbols();
    const numbers = [
      ...operations.flatMap((operation) =>
        isAdded(context, operation) ? occurrencesIn(source, operation) : [],
      ),
      ...cutsIn(context),
      ...uses.flatMap((use) => delaysIn(source, use)),
    ]
      .filter((number) => isAdded(context, number) && !isExplained(source, number))
      .filter(({ start }) => !IS_CONSTANT.test(lines.textOf(lines.lineAt(start))))
      .sort(byStart);
    return oneMatchFor(context, CAT, numbers, () => {
      const texts = [...new Set(numbers.map((number) => textOf(source, number)))];
      const subject = texts.length > 1 ? `The numbers ${listSome(texts, 5)} have` : `The number ${texts} has`;
      return {
        message: `${subject} no name, on ${citeLines(context, numbers)}`,
        advice: "Use a constant whose name says what the number means.",
      };
    });
  },
};
