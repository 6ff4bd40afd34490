import { compiledIn } from "../../languages/python/compiled.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains } from "../../languages/text.ts";
import type { Fix, Match, Rule } from "../rule.ts";
import { CATEGORY } from "../traits.ts";

/** `not (a == b)`, where a reader expects `a != b`, which may mean something else. */
const NEGATED_COMPARISON = /\bnot \((?:[^()]|\([^()]*\))*?(?:[<>]|[!=]=)/g;

/** Python shows a warning once for each line that gives it, so two such lines are not one. */
const WARNING = /\bwarn\(/g;

/** How many more matches of a pattern there are after a fix. */
function gainOf(source: PythonSource, { replacements }: Fix, pattern: RegExp): number {
  const countIn = (text: string): number => text.match(pattern)?.length ?? 0;
  return replacements.reduce((gain, one) => gain + countIn(one.text) - countIn(source.textOf(one)), 0);
}

const doesHarm = (source: PythonSource, rule: Rule, fix: Fix): boolean =>
  gainOf(source, fix, NEGATED_COMPARISON) > 0 ||
  (rule.cat !== CATEGORY.deadCode && gainOf(source, fix, WARNING) < 0);

/** What holds for every fix to Python code: it leaves alone what a compiler reads, and writes nothing awkward. */
export function restrainedInPython(source: PythonSource, rule: Rule, match: Match): Match | undefined {
  const touched = [match.span, ...(match.fix?.replacements ?? [])];
  if (match.fix && doesHarm(source, rule, match.fix)) return undefined;
  // A compiler may refuse the idiom that a rule asks for, so even the advice would be wrong.
  return compiledIn(source).some((definition) => touched.some((span) => contains(definition, span)))
    ? undefined
    : match;
}
