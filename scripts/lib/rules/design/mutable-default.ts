import { enclosing } from "../../languages/outline.ts";
import type { Source } from "../../languages/source.ts";
import type { Routine, Use, Variable } from "../../languages/symbols.ts";
import type { Span } from "../../languages/text.ts";
import { code, type Rule } from "../rule.ts";
import { changedBy } from "./support/effects.ts";
import { quoted, usesIn } from "./support/routines.ts";

const ON_PURPOSE = /^_|cache|memo/i;

/** Where the default is changed, or is kept or returned for other code to change. */
function exposureOf(source: Source, routine: Routine, parameter: Variable): Span | undefined {
  const isItself = (use: Use | undefined): boolean => use?.variable === parameter && use.members.length === 0;
  const rebound = parameter.uses.find((use) => use.action === "write" && isItself(use))?.end ?? Infinity;
  const exposures = [
    ...parameter.uses.filter((use) => changedBy(use) && !(use.action === "write" && isItself(use))),
    ...usesIn(source, routine).filter(
      ({ action, members, values }) => action === "write" && members.length > 0 && isItself(values[0]?.use),
    ),
    ...routine.returned.filter(({ use }) => isItself(use)).map(({ statement }) => statement),
  ];
  return exposures.find(({ start }) => start < rebound);
}

export const mutableDefault: Rule = {
  name: "mutable-default",
  cat: "tc-08",
  family: "python",
  aliases: ["B006", "W0102", "dangerous-default-value"],
  summary: "A default list, dict or set that every call shares",
  explanation: `Python creates a default value once, so what one call adds to it is still there in the next.
    The rule reports a default that the function changes, stores or returns.

    It ignores a default that is only read or is named as a cache, and those of inner functions, which are
    created again on each outer call.`,
  refactoring: "Default to None",
  examples: [
    {
      file: "tags.py",
      before: code`
        def with_tag(tag, tags=[]):
            tags.append(tag)
            return tags`,
    },
  ],
  check: ({ source }) =>
    source
      .symbols()
      .routines.filter(({ construct }) => !enclosing(construct, "function"))
      .flatMap((routine) =>
        routine.parameters.flatMap((parameter) => {
          const { name, initial, head } = parameter;
          const exposure =
            initial?.kind === "collection" &&
            !ON_PURPOSE.test(name) &&
            exposureOf(source, routine, parameter);
          if (!exposure) return [];
          return {
            span: head,
            facts: { concurrent: routine.isAsync },
            message: `Every call of \`${routine.name}\` shares the default of \`${name}\`, and it does ${quoted(source, exposure)}`,
            advice: `Default to \`None\`, and make a new ${quoted(source, initial)} inside the function.`,
          };
        }),
      ),
};
