import { compiledIn } from "../../languages/python/compiled.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains } from "../../languages/text.ts";
import type { Fix, Match, Rule } from "../rule.ts";

/** `not (a == b)`, where a reader expects `a != b`, which may mean something else. */
const NEGATED_COMPARISON = /\bnot \((?:[^()]|\([^()]*\))*?(?:[<>]|[!=]=)/g;

const countIn = (text: string): number => text.match(NEGATED_COMPARISON)?.length ?? 0;

const negatesComparison = (source: PythonSource, { replacements }: Fix): boolean =>
  replacements.reduce((added, one) => added + countIn(one.text) - countIn(source.textOf(one)), 0) > 0;

/** What holds for every fix to Python code: it leaves alone what a compiler reads, and writes nothing awkward. */
export function restrainedInPython(source: PythonSource, _rule: Rule, match: Match): Match | undefined {
  const touched = [match.span, ...(match.fix?.replacements ?? [])];
  if (match.fix && negatesComparison(source, match.fix)) return undefined;
  // A compiler may refuse the idiom that a rule asks for, so even the advice would be wrong.
  return compiledIn(source).some((definition) => touched.some((span) => contains(definition, span)))
    ? undefined
    : match;
}
