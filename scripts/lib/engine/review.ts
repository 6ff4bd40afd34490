import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { languageOf } from "../languages/registry.ts";
import { NO_GRAMMAR, Skipped, type Source } from "../languages/source.ts";
import { toFinding, wantedMatches } from "../rules/findings.ts";
import { changedSpans, oldCodeTest, scopeTest } from "../rules/line-scope.ts";
import type { Rule } from "../rules/rule.ts";
import type { RuleMatch, RunOptions } from "../rules/run.ts";
import type { Project } from "../workspace/project.ts";

export interface FileReview {
  path: string;
  findings: Finding[];
  /** Why the file was not reviewed. */
  skipped?: string | undefined;
}

/** Why the built-in rules cannot read a file, as far as is known without parsing it. */
export function whyUnreviewable({ eligibility, tree }: Project, path: string): string | undefined {
  const ineligible = eligibility.whyIneligible(path);
  if (ineligible || !tree.read(path)) return ineligible ?? "no such file";
  return languageOf(path) ? undefined : NO_GRAMMAR.reason;
}

export function matchesInScope(
  project: Project,
  file: FileRecord,
  source: Source,
  rules: readonly Rule[],
  options?: RunOptions,
): RuleMatch[] {
  const focus = changedSpans(project.tree, file);
  const rewritesOldCode = oldCodeTest(project.tree, file, source);
  return wantedMatches(project, file, source, rules, { ...options, focus })
    .filter(scopeTest(project.tree, file, source))
    .map((match) => (rewritesOldCode(match) ? { ...match, fix: undefined } : match));
}

/** Reviews the file as the tree has it now. Its parser must be loaded. */
export function reviewWithRules(
  project: Project,
  file: FileRecord,
  rules: readonly Rule[],
  options?: RunOptions,
): FileReview {
  const { path } = file;
  const source = project.tree.source(path);
  if (source instanceof Skipped) return { path, findings: [], skipped: source.reason };
  const matches = matchesInScope(project, file, source, rules, options);
  return { path, findings: matches.map((match) => toFinding(project, source, match)) };
}
