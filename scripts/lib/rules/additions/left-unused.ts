import type { ByFamily } from "../../languages/language.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Variable } from "../../languages/symbols.ts";
import { contains, touches } from "../../languages/text.ts";
import { asWord } from "../design/support/renames.ts";
import { unreadParameter } from "../design/unread-parameter.ts";
import { unusedFunction } from "../javascript/unused-function.ts";
import { unusedImport } from "../javascript/unused-import.ts";
import { unusedLocal } from "../javascript/unused-local.ts";
import { unusedFunction as unusedPythonFunction } from "../python/unused-function.ts";
import { unusedImport as unusedPythonImport } from "../python/unused-import.ts";
import { unusedLocal as unusedPythonLocal } from "../python/unused-local.ts";
import { restrained } from "../restraint.ts";
import { code, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { openingOf } from "./support/added.ts";

const JUDGES: ByFamily<Rule[]> = {
  javascript: [unusedImport, unusedLocal, unusedFunction, unreadParameter],
  python: [unusedPythonImport, unusedPythonLocal, unusedPythonFunction, unreadParameter],
};

/** Old declarations with no use in their file, whose name the diff took out of a line. */
function suspectsIn({ source, focus, past }: RuleContext): Variable[] {
  const idle = source
    .symbols()
    .variables.filter(({ uses, head }) => uses.length === 0 && !touches(focus, head));
  const before = idle.length > 0 && past()?.documentOf(source.path)?.text;
  if (!before) return [];
  const times = (text: string, name: string): number => text.split(name).length;
  const timesAsWord = (text: string, name: string): number => text.split(asWord(name)).length;
  return idle.filter(
    ({ name }) =>
      times(before, name) !== times(source.text, name) &&
      timesAsWord(before, name) > timesAsWord(source.text, name),
  );
}

export const leftUnused: Rule = {
  name: "left-unused",
  cat: CATEGORY.deadCode,
  onlyInDiff: true,
  aliases: ["no-unused-vars", "noUnusedVariables", "F401"],
  summary: "Old code whose last use the change removed",
  explanation: `An import, a variable, a function or a parameter can become unused although its own line did not change.
    The rule reports one if the diff removed a mention of its name from that file, and the other rules for unused code agree. There is
    no fix, because \`clean\` edits only the lines of the diff; \`clean --all FILE\` covers the rest.`,
  refactoring: "Remove dead code",
  examples: [
    {
      file: "events.py",
      was: code`
        import json

        def show(event):
            print(json.dumps(event))`,
      before: code`
        import json

        def show(event):
            print(event)`,
    },
  ],
  check(context) {
    const { source } = context;
    const suspects = suspectsIn(context);
    if (suspects.length === 0) return [];
    const focus = suspects.map(({ head }) => head);
    return (forFamilyOf(source.path, JUDGES) ?? [])
      .flatMap((rule) =>
        rule.check({ ...context, focus }).flatMap((match) => restrained(source, rule, match) ?? []),
      )
      .flatMap(({ span, at = span.start, message, advice }) => {
        const line = source.lines.around(openingOf({ start: at }));
        const isSuspect = focus.some((head) => contains(span, head) && contains(line, head));
        if (!isSuspect || touches(context.focus, span)) return [];
        return { span, at, advice, message: `${message} after this change`, isCausedByDiff: true };
      });
  },
};
