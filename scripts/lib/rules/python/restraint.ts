import { compiledIn } from "../../languages/python/compiled.ts";
import type { PythonSource } from "../../languages/python/source.ts";
import { contains } from "../../languages/text.ts";
import type { Match, Rule } from "../rule.ts";

/** A compiler may refuse the idiom that a rule asks for, so even the advice would be wrong. */
export function restrainedInPython(source: PythonSource, _rule: Rule, match: Match): Match | undefined {
  const touched = [match.span, ...(match.fix?.replacements ?? [])];
  return compiledIn(source).some((definition) => touched.some((span) => contains(definition, span)))
    ? undefined
    : match;
}
