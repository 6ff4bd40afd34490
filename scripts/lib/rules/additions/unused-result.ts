import type { Routine } from "../../languages/symbols.ts";
import { bodyOf, callsOf, headOf, isInternal } from "../design/support/routines.ts";
import { code, type Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { isAdded } from "./support/added.ts";

/** `return send(reply)` is a short way to call and leave, and an arrow's body is returned without asking. */
const makesResult = (routine: Routine): boolean =>
  bodyOf(routine).length > 1 &&
  routine.returned.some(({ kind, use }) => kind === "boolean" || (use && use.action === "read"));

export const unusedResult: Rule = {
  name: "unused-result",
  cat: CATEGORY.deadCode,
  onlyInDiff: true,
  summary: "A new function whose result every caller drops",
  explanation: `A reader expects a returned flag or value to matter. Either a caller forgot to check it, or the function need not return it.
    The rule covers functions that only their own file can call, and ignores those that only return the result of another call.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "log.js",
      was: "export function append() {}\n",
      before: code`
        function trim(log) {
          if (log.length < log.limit) return false;
          log.shift();
          return true;
        }

        export function append(log, line) {
          trim(log);
          log.push(line);
        }`,
    },
  ],
  check: (context) =>
    context.source.symbols().routines.flatMap((routine) => {
      if (!isAdded(context, headOf(routine)) || !makesResult(routine)) return [];
      const calls = callsOf(context.source, routine) ?? [];
      const isDropped = calls.length > 0 && calls.every(({ isStatement }) => isStatement);
      if (!isDropped || !isInternal(context, routine)) return [];
      return {
        span: headOf(routine),
        message: `No caller uses what \`${routine.name}\` returns`,
        advice: "Check the result if that was the intent, or return nothing.",
      };
    }),
};
