import { dollarNamesIn, macroCallsIn, reactiveStatementsIn } from "../languages/components/compiled-names.ts";
import type { Component } from "../languages/components/source.ts";
import { canComplete } from "../languages/javascript/flow.ts";
import { contains, overlaps, type Replacement, type Span } from "../languages/text.ts";
import type { Fix, Match, Rule } from "./rule.ts";

/** It stays inside one script, and leaves something there. */
function staysInScript(source: Component, replacement: Replacement): boolean {
  const script = source.scriptAround(replacement);
  if (!script) return false;
  const { start, end, text } = replacement;
  return /\S/.test(source.text.slice(script.start, start) + text + source.text.slice(end, script.end));
}

/** Whether a fix moves or drops something that the compiler acts on wherever it stands. */
function disturbsCompiler(source: Component, { replacements }: Fix): boolean {
  const isReplaced = (node: Span): boolean => replacements.some((replacement) => overlaps(replacement, node));
  const written = new Set(replacements.flatMap(({ text }) => text.match(/\$[\p{ID_Continue}$]+/gu) ?? []));
  return (
    reactiveStatementsIn(source).some(isReplaced) ||
    macroCallsIn(source).some(({ callee }) => isReplaced(callee)) ||
    dollarNamesIn(source).some((node) => isReplaced(node) && !written.has(node.name))
  );
}

/** What holds for every match in a Vue or Svelte file, so that no rule has to know of them. */
export function restrainedInComponent(source: Component, rule: Rule, match: Match): Match | undefined {
  const { span, fix } = match;
  if (rule.fixes === "code") {
    // Code in a `$:` statement that seems to do nothing is how its dependencies are listed.
    if (reactiveStatementsIn(source).some((statement) => contains(statement, span))) return undefined;
    // What follows a `throw` in the text may be the other script, which runs all the same.
    if (source.scripts.length > 1 && !source.program.body.every(canComplete)) return undefined;
  }
  if (!fix) return match;
  const isSafe =
    fix.replacements.every((replacement) => staysInScript(source, replacement)) &&
    (rule.fixes !== "code" || !disturbsCompiler(source, fix));
  return isSafe ? match : { ...match, fix: undefined };
}
