import type { ByFamily } from "../../languages/language.ts";
import { constructAround } from "../../languages/outline.ts";
import { forFamilyOf } from "../../languages/registry.ts";
import type { Variable } from "../../languages/symbols.ts";
import { contains, touches } from "../../languages/text.ts";
import { groupBy } from "../../system/collections.ts";
import { listSome } from "../../system/words.ts";
import { asWord } from "../design/support/renames.ts";
import { quoted } from "../design/support/routines.ts";
import { unreadParameter } from "../design/unread-parameter.ts";
import { unusedFunction } from "../javascript/unused-function.ts";
import { unusedImport } from "../javascript/unused-import.ts";
import { unusedLocal } from "../javascript/unused-local.ts";
import { unusedFunction as unusedPythonFunction } from "../python/unused-function.ts";
import { unusedImport as unusedPythonImport } from "../python/unused-import.ts";
import { unusedLocal as unusedPythonLocal } from "../python/unused-local.ts";
import { restrained } from "../restraint.ts";
import { code, type Match, type Rule, type RuleContext } from "../rule.ts";
import { CATEGORY } from "../traits.ts";
import { oneMatchFor, openingOf } from "./support/added.ts";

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

function matchForImport(context: RuleContext, matches: readonly Match[]): Match[] {
  const spans = matches.map(({ span }) => span);
  const names = spans.map((span) => quoted(context.source, span));
  return oneMatchFor(context, CATEGORY.deadCode, spans, () => ({
    message: `${listSome(names, names.length)} are imported and never used after this change`,
    advice: "Remove them from the import.",
  })).map((match) => ({ ...match, isCausedByDiff: true }));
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
    const matches = (forFamilyOf(source.path, JUDGES) ?? [])
      .flatMap((rule) =>
        rule.check({ ...context, focus }).flatMap((match) => restrained(source, rule, match) ?? []),
      )
      .flatMap(({ span, at = span.start, message, advice }) => {
        const line = source.lines.around(openingOf({ start: at }));
        const isSuspect = focus.some((head) => contains(span, head) && contains(line, head));
        if (!isSuspect || touches(context.focus, span)) return [];
        return { span, at, advice, message: `${message} after this change`, isCausedByDiff: true };
      });
    const byImport = groupBy(matches, (match) => {
      const around = constructAround(source.outline(), match.span);
      return around.kind === "import" ? around : match;
    });
    return [...byImport.values()].flatMap((same) => (same.length > 1 ? matchForImport(context, same) : same));
  },
};
