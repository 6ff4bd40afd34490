import { dollarNamesIn, macroCallsIn, reactiveStatementsIn } from "../languages/components/compiled-names.ts";
import type { Component } from "../languages/components/source.ts";
import type { Reference } from "../languages/javascript/bindings.ts";
import { canComplete } from "../languages/javascript/flow.ts";
import { scopesOf } from "../languages/javascript/scopes.ts";
import { contains, overlaps, type Replacement, type Span } from "../languages/text.ts";
import { subjectOf } from "./comments/blocks.ts";
import type { Fix, Match, Rule } from "./rule.ts";

/** Sharing so few lines would take more code than they do, once the state that they use is passed in. */
const LINES_OF_GLUE = 8;

function isGlue(source: Component, span: Span): boolean {
  if (source.lines.lastLineOf(span) - source.lines.lineAt(span.start) >= LINES_OF_GLUE) return false;
  const scopes = scopesOf(source);
  const isState = ({ binding }: Reference): boolean =>
    binding?.scope === scopes.top &&
    binding.kind !== "import" &&
    !contains(span, binding.identifiers[0]) &&
    source.scriptAround(binding.identifiers[0])?.isPerInstance === true;
  return (
    scopes.referencesIn(span).some(isState) ||
    source.nodes("ThisExpression").some((node) => contains(span, node))
  );
}

/** Tools make a component's manual from the comments on its props, events and slots. */
function documentsInterface(source: Component, comment: Span): boolean {
  const subject = subjectOf(source, comment);
  return subject?.kind === "member" || source.text.startsWith("export", subject?.start);
}

/** By rule: what would be a fault in a module, and is how a component is written. */
const IS_USUAL: Record<string, (source: Component, span: Span) => boolean> = {
  "shared-state": (source, span) => source.scriptAround(span)?.isPerInstance === true,
  "duplicate-function": isGlue,
  "echo-doc-comment": documentsInterface,
};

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
  if (IS_USUAL[rule.name]?.(source, span)) return undefined;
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
