import type { Source } from "../../languages/source.ts";
import { type Choice, type Routine, startingIn, type Variable } from "../../languages/symbols.ts";
import { code, type Rule } from "../rule.ts";
import { bodyOf, callsOf, statementsIn, textOf } from "./support/routines.ts";

const MIN_BRANCH_STATEMENTS = 2;

function isFlag(source: Source, routine: Routine, parameter: Variable): boolean {
  if (/^bool(ean)?$/.test(parameter.type ?? "") || parameter.initial?.kind === "boolean") return true;
  const position = routine.positions.indexOf(parameter);
  return callsOf(source, routine)?.some(({ values }) => values[position]?.kind === "boolean") === true;
}

/** The `if` that is all of a function's body. */
function wholeChoice(source: Source, routine: Routine): Choice | undefined {
  const body = bodyOf(routine);
  const [first] = body;
  const [choice] = first?.kind === "if" ? startingIn(source.symbols().choices, first) : [];
  if (!choice?.otherwise || first?.children.some(({ kind }) => kind === "else-if")) return undefined;
  const isWhole = body.length === 1 || choice.otherwise.start === body[1]?.start;
  const sizes = [choice.branch, choice.otherwise].map((span) => statementsIn(source, span).length);
  return isWhole && Math.min(...sizes) >= MIN_BRANCH_STATEMENTS ? choice : undefined;
}

export const flagArgument: Rule = {
  name: "flag-argument",
  cat: "tc-06",
  summary: "A boolean parameter that chooses between two functions",
  explanation: `When the whole body is one \`if\` on a boolean parameter, the function is two functions, and \`true\` at a
    call does not say which one runs.

    A flag that adjusts one step of shared work is left alone, and so is a setter.`,
  refactoring: "Split the function",
  examples: [
    {
      file: "users.ts",
      before: code`
        export function removeUser(user: User, forGood: boolean) {
          if (forGood) {
            files.erase(user.folder);
            users.delete(user.id);
          } else {
            user.isHidden = true;
            mail.sendFarewell(user);
          }
        }`,
    },
  ],
  check: ({ source }) =>
    source.symbols().routines.flatMap((routine) => {
      if (
        routine.isConstrained ||
        routine.role === "accessor" ||
        /^_*(set|toggle|on|handle|update|show)/.test(routine.name)
      )
        return [];
      const choice = wholeChoice(source, routine);
      const tested = choice && textOf(source, choice.test).replace(/^(!|not )/, "");
      const flag = routine.parameters.find(({ name, kind }) => name === tested && kind === "parameter");
      if (flag?.uses.length !== 1 || !isFlag(source, routine, flag)) return [];
      return {
        span: flag.head,
        facts: { exported: routine.variable?.exportedAs !== undefined },
        message: `\`${flag.name}\` chooses between two whole bodies of \`${routine.name}\``,
        advice: "Make each branch a function with its own name, and call the one that is meant.",
      };
    }),
};
