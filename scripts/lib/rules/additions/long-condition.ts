import { type Construct, ofKind } from "../../languages/outline.ts";
import { tokensIn } from "../../languages/tokens.ts";
import { isMostlyNew } from "../clones/repeats.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";

/** A short test reads at a glance, however many parts it has. */
const FEWEST_TOKENS = 24;

const operatorsIn = (test: Construct): Construct[] => [
  test,
  ...test.children.filter(({ kind }) => kind === "logical").flatMap(operatorsIn),
];

export const longCondition: Rule = {
  name: "long-condition",
  cat: CATEGORY.compactOverClear,
  onlyInDiff: true,
  aliases: ["PLR0916", "too-many-boolean-expressions"],
  summary: "A new condition with many parts and no name",
  explanation: `A reader has to work out what a long condition in an \`if\` or a loop means, and a name would
    say so at once. A condition that mixes "and" with "or" counts as one part longer. One that is assigned or
    returned already has a name.`,
  refactoring: "Decompose conditional",
  threshold: { value: 5, meaning: "parts, at least" },
  examples: [
    {
      file: "retry.js",
      was: "export function onError() {}\n",
      before: code`
        export function onError(error, job) {
          if (job.attempts < job.limit && (error.type === "busy" || error.type === "slow" || error.isTimeout)) {
            job.retry();
          }
        }`,
    },
  ],
  check: (context) =>
    ofKind(context.source.outline(), "logical").flatMap((test) => {
      if (!["if", "else-if", "loop"].includes(test.parent?.kind ?? "") || !isMostlyNew(context, test))
        return [];
      const operators = operatorsIn(test);
      const parts = operators.length + 1;
      const isMixed = operators.some(({ name }) => name !== test.name);
      if (
        parts + Number(isMixed) < context.threshold ||
        tokensIn(context.source, test).length < FEWEST_TOKENS
      )
        return [];
      return {
        span: test,
        message: `This test has ${parts} parts and no name`,
        advice:
          "Put it, or the parts that belong together, in a variable or function that says what it asks.",
      };
    }),
};
