import type { Source } from "../../languages/source.ts";
import {
  lastNameOf,
  type Operation,
  routineAround,
  type Symbols,
  type Value,
} from "../../languages/symbols.ts";
import { byStart, overlapping, type Span } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { code, type Rule } from "../rule.ts";
import { textOf } from "./support/routines.ts";

/** Units of time, angle and size, percentages and halves, which a reader knows on sight. */
const FAMILIAR = new Set([
  0.5, 12, 24, 30, 60, 90, 100, 180, 360, 365, 1000, 3600, 60_000, 86_400, 1e6, 3_600_000, 86_400_000, 1e9,
]);
const LARGEST_SMALL = 10;
const LARGEST_ASCII = 127;
const READS_CHARACTERS = /charCodeAt|codePointAt|\bord\(/;
const NAMES_ITS_NUMBERS = /status|code|version|_v(er|sn)$/i;

interface Occurrence extends Value {
  number: number;
}

const isFamiliar = (number: number): boolean =>
  FAMILIAR.has(number) ||
  (Number.isInteger(number) &&
    (number <= LARGEST_SMALL || [number, number + 1].some((near) => Number.isInteger(Math.log2(near)))));

export function occurrencesIn(source: Source, { operands, operator }: Operation): Occurrence[] {
  const other = operands.find(({ kind }) => kind !== "number");
  if (!other || other.kind === "string" || /[&|^%]|<<|>>/.test(operator)) return [];
  if (other.use && NAMES_ITS_NUMBERS.test(lastNameOf(other.use))) return [];
  return operands.flatMap((operand) => {
    const text = operand.kind === "number" ? textOf(source, operand).replaceAll("_", "") : "";
    return /^(?!0[box])[\d.]+(e-?\d+)?$/i.test(text) && !isFamiliar(Number(text))
      ? { ...operand, number: Number(text) }
      : [];
  });
}

export function isExplained({ lines, comments }: Source, { start }: Span): boolean {
  const line = lines.lineAt(start);
  return (
    overlapping(comments, lines.spanOf(line)).length > 0 ||
    /^\s*(\w+ )*[A-Z][A-Z\d_]+\b[^=]*= /.test(lines.textOf(line))
  );
}

/** The 85 in `base85Encode`. */
const namesItsFunction = (symbols: Symbols, occurrence: Occurrence): boolean =>
  routineAround(symbols, occurrence)?.name?.match(/\d+/g)?.includes(String(occurrence.number)) ?? false;

export const magicNumber: Rule = {
  name: "magic-number",
  cat: "tc-11",
  summary: "The same unexplained number in several places",
  explanation: `Whoever changes one of these numbers has to find the others, and guess which mean the same.
    The rule looks for a number in the arithmetic or comparisons of at least two functions in a file.

    It ignores small integers, powers of two, units such as 60 and 1000, versions, status and character codes,
    bit masks and moduli. It also ignores a number that has a comment, or is part of its function's name.`,
  refactoring: "Replace magic number with a named constant",
  threshold: { value: 3, meaning: "lines, at least" },
  examples: [
    {
      file: "vat.py",
      before: code`
        def gross(net):
            return net * 1.19

        def net(gross):
            return gross / 1.19

        def tax(net):
            return net * 1.19 - net`,
    },
  ],
  check({ source, threshold }) {
    const symbols = source.symbols();
    const readsCharacters = READS_CHARACTERS.test(source.text);
    const isCharacter = ({ number }: Occurrence): boolean =>
      readsCharacters && Number.isInteger(number) && number <= LARGEST_ASCII;
    const occurrences = symbols.operations
      .flatMap((operation) => occurrencesIn(source, operation))
      .filter(
        (occurrence) =>
          !isCharacter(occurrence) &&
          !isExplained(source, occurrence) &&
          !namesItsFunction(symbols, occurrence),
      )
      .sort(byStart);
    return [...groupBy(occurrences, ({ number }) => number).values()].flatMap((same) => {
      const lines = [...new Set(same.map(({ start }) => source.lines.lineAt(start)))];
      const [first] = same;
      if (
        !first ||
        lines.length < threshold ||
        new Set(same.map((one) => routineAround(symbols, one))).size < 2
      )
        return [];
      return {
        span: first,
        related: lines.slice(1).map((line) => ({ file: source.path, line, cat: "tc-11" })),
        message: `The number ${textOf(source, first)} is repeated without a name on lines ${listSome(lines.map(String), 5)}`,
        advice: "Give it a name that says what it means, and use that in each place.",
      };
    });
  },
};
