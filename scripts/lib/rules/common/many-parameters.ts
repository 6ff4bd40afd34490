import { aggregateIn, functionsOf, nameOf, overThreshold } from "../measures.ts";
import { code, type Rule } from "../rule.ts";

export const manyParameters: Rule = {
  name: "many-parameters",
  cat: "tc-04",
  summary: "A function with too many required parameters",
  explanation: `Callers mix up a long list of arguments, and some of them usually belong together. Parameters
    with a default, rest parameters, \`self\` and \`this\` are not counted.`,
  refactoring: "Introduce parameter object",
  threshold: { value: 7, meaning: "required parameters" },
  examples: [
    {
      file: "label.js",
      before: code`
        export function label(title, name, street, number, city, region, postcode, country) {
          return [title, name, street, number, city, region, postcode, country].join(" ");
        }`,
    },
  ],
  check: ({ source, threshold }) =>
    functionsOf(source).flatMap((unit) => {
      const required = unit.parameters?.filter(({ isRequired }) => isRequired).length ?? 0;
      if (required <= threshold) return [];
      return {
        ...overThreshold(unit, required, threshold),
        message: `${nameOf(unit)} takes ${required} required parameters (the limit is ${threshold})`,
        advice: `Pass the values that belong together as one ${aggregateIn(source, "object")}.`,
      };
    }),
};
