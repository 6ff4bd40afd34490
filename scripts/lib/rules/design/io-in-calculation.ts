import type { Source } from "../../languages/source.ts";
import { type Operation, pathOf, type Routine, startingIn, type Use } from "../../languages/symbols.ts";
import { code, type Rule } from "../rule.ts";
import { doesIo } from "./support/effects.ts";
import { usesIn, verbOf, wordSet } from "./support/routines.ts";

const CALCULATES = wordSet("calculate calc compute estimate score total sum average price");
const MIN_OPERATIONS = { named: 2, eachSide: 2 };

/** `+` and `%` also build text, and `/` a path. */
function isArithmetic({ operator, operands }: Operation): boolean {
  if (operands.some(({ kind }) => kind === "string" || kind === "collection")) return false;
  return /^(-|\*\*?|\/\/?|\+)=?$/.test(operator);
}

const scales = ({ operator }: Operation): boolean => /^[*/]/.test(operator);

function interruptionOf(source: Source, routine: Routine): Use | undefined {
  const sums = startingIn(source.symbols().operations, routine).filter(isArithmetic);
  if (sums.length < MIN_OPERATIONS.named || !sums.some(scales) || routine.returned.length === 0)
    return undefined;
  if (!CALCULATES.has(verbOf(routine))) return undefined;
  return usesIn(source, routine).find(doesIo);
}

export const ioInCalculation: Rule = {
  name: "io-in-calculation",
  cat: "tc-10",
  summary: "A calculation that reads or writes the outside world",
  explanation: `Arithmetic that fetches its own inputs, or saves its own result, can only be tested with a disk, a
    network or a database. The rule looks at functions that are named as calculations, do arithmetic and return a
    value. Logging is not counted.`,
  refactoring: "Separate calculation from I/O",
  examples: [
    {
      file: "tax.js",
      before: code`
        import { readFileSync } from "node:fs";

        export function calculateTax(order) {
          const net = order.price * order.count;
          const rates = JSON.parse(readFileSync("rates.json", "utf8"));
          return net * rates[order.country];
        }`,
    },
  ],
  check: ({ source }) =>
    source.symbols().routines.flatMap((routine) => {
      const call = interruptionOf(source, routine);
      if (!call) return [];
      return {
        span: call,
        message: `\`${routine.name}\` is a calculation, but calls \`${pathOf(call)}\``,
        advice: "Move that call to the caller: pass in what it reads, and return what it would write.",
      };
    }),
};
