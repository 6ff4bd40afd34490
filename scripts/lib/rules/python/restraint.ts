import { compiledIn } from "../../languages/python/compiled.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains } from "../../languages/text.ts";
import type { Fix, Match, Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";

const warningsIn = (text: string): number => text.match(/\bwarn\(/g)?.length ?? 0;

/** Python shows a warning once for each line that gives it, so two such lines are not one. */
const mergesWarnings = (source: PythonSource, { replacements }: Fix): boolean =>
  replacements.reduce((lost, one) => lost + warningsIn(source.textOf(one)) - warningsIn(one.text), 0) > 0;

/** What holds for every fix to Python code: it keeps each warning, and leaves alone what a compiler reads. */
export function restrainedInPython(source: PythonSource, rule: Rule, match: Match): Match | undefined {
  const touched = [match.span, ...(match.fix?.replacements ?? [])];
  if (match.fix && rule.cat !== CATEGORY.deadCode && mergesWarnings(source, match.fix)) return undefined;
  // A compiler may refuse the idiom that a rule asks for, so even the advice would be wrong.
  return compiledIn(source).some((definition) => touched.some((span) => contains(definition, span)))
    ? undefined
    : match;
}
