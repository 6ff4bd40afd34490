import type { FileRecord } from "../../../schemas/records.ts";
import { graphOf } from "../graph/usage/graph.ts";
import { Component } from "../languages/components/source.ts";
import { functionAround } from "../languages/outline.ts";
import { isOutlineOnly, languageOf } from "../languages/registry.ts";
import type { Source } from "../languages/source.ts";
import { byStart, type Span, spanOf } from "../languages/text.ts";
import { settingsFor } from "../workspace/config/config.ts";
import { pastOf } from "../workspace/git/history.ts";
import { isDeclarationFile } from "../workspace/paths.ts";
import type { Project } from "../workspace/project.ts";
import { commonRules } from "./common/index.ts";
import { restrainedInComponent } from "./components.ts";
import { restrained } from "./restraint.ts";
import type { Fix, Match, Rule, RuleContext } from "./rule.ts";

export interface RuleMatch extends Match {
  rule: Rule;
}

export type FixMatch = RuleMatch & { fix: Fix };

export const hasFix = (match: RuleMatch): match is FixMatch => match.fix !== undefined;

/** A declaration file has no code to fix, and any name in it may be one that others use. */
const appliesTo = (rule: Rule, path: string): boolean =>
  rule.family
    ? rule.family === languageOf(path)?.family && !isDeclarationFile(path)
    : !isOutlineOnly(path) || commonRules.includes(rule);

export interface RunOptions {
  focus?: readonly Span[] | undefined;
  skipUglyFixes?: boolean;
  /** The number by which a message names a line, if that is not the one that the line has in the tree. */
  cite?: RuleContext["cite"] | undefined;
}

/** What a rule is given. Its threshold is still to be set. */
export function contextFor(
  project: Project,
  file: FileRecord,
  source: Source,
  { focus, skipUglyFixes = true, cite = (_, line) => line }: RunOptions = {},
): RuleContext {
  const { ask, sourceOf } = project.index;
  const past = () => (file.base ? pastOf(project, file.base) : undefined);
  return {
    source,
    graph: graphOf(project.index),
    file,
    focus,
    threshold: 0,
    skipUglyFixes,
    ask,
    sourceOf,
    cite,
    past,
  };
}

/** Everything that the rules match in a file, whatever the scope. */
export function runRules(
  project: Project,
  file: FileRecord,
  source: Source,
  rules: readonly Rule[],
  options?: RunOptions,
): RuleMatch[] {
  const context = contextFor(project, file, source, options);
  return rules
    .filter((rule) => (!rule.onlyInDiff || context.focus) && appliesTo(rule, file.path))
    .flatMap((rule) => {
      const threshold =
        settingsFor(project.config, rule.cat, rule.name).threshold ?? rule.threshold?.value ?? 0;
      return rule.check(threshold === 0 ? context : { ...context, threshold }).flatMap((found) => {
        const safe = source instanceof Component ? restrainedInComponent(source, rule, found) : found;
        const match = safe && context.skipUglyFixes ? restrained(source, rule, safe) : safe;
        return match ? { rule, ...match } : [];
      });
    })
    .sort((a, b) => a.span.start - b.span.start);
}

export function footprintOf(source: Source, { replacements, footprint }: Fix): Span {
  const sorted = replacements.toSorted(byStart);
  const edited = spanOf(sorted[0] ?? { start: 0, end: 0 }, sorted.at(-1));
  const owner = functionAround(source.outline(), edited);
  const { start, end } = footprint ?? owner ?? source.outline().root;
  return { start: Math.min(start, edited.start), end: Math.max(end, edited.end) };
}
