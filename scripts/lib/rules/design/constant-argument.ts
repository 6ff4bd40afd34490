import type { Source } from "../../languages/source.ts";
import type { Use, Value, Variable } from "../../languages/symbols.ts";
import { code, type Rule } from "../rule.ts";
import { callsOf, isInternal, textOf } from "./support/routines.ts";

function argumentFor({ values }: Use, { name }: Variable, position: number): Value | undefined {
  const positional = values[position];
  return values.find(({ keyword }) => keyword === name) ?? (positional?.keyword ? undefined : positional);
}

function literalText(source: Source, value: Value | undefined): string | undefined {
  if (!value || !["number", "string", "boolean", "null"].includes(value.kind)) return undefined;
  const text = textOf(source, value);
  return /[{\n]/.test(text) ? undefined : text;
}

export const constantArgument: Rule = {
  name: "constant-argument",
  cat: "tc-15",
  summary: "A parameter that gets the same literal from every call",
  explanation: `If every call passes the same value, the parameter is not needed. Only functions that are
    called solely from their own file are checked.`,
  refactoring: "Remove parameter",
  threshold: { value: 3, meaning: "calls, at least" },
  examples: [
    {
      file: "receipt.js",
      before: code`
        const money = (amount, currency) => amount.toFixed(2) + " " + currency;

        export const receipt = ({ net, tax }) => [money(net, "EUR"), money(tax, "EUR"), money(net + tax, "EUR")];`,
    },
  ],
  check(context) {
    const { source, threshold, file } = context;
    // A test spells out its values on purpose.
    if (file.kind === "test") return [];
    return source.symbols().routines.flatMap((routine) => {
      const calls = callsOf(source, routine) ?? [];
      if (
        calls.length < threshold ||
        calls.some(({ values }) => values.some(({ kind }) => kind === "spread"))
      )
        return [];
      return routine.positions.flatMap((parameter, position) => {
        if (!parameter) return [];
        const [only, ...others] = new Set(
          calls.map((call) => literalText(source, argumentFor(call, parameter, position))),
        );
        if (only === undefined || others.length > 0 || !isInternal(context, routine)) return [];
        return {
          span: parameter.head,
          message: `All ${calls.length} calls of \`${routine.name}\` pass \`${only}\` as \`${parameter.name}\``,
          advice: "Drop the parameter, and use the value inside the function.",
        };
      });
    });
  },
};
