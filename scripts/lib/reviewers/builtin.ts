import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { resultKey, type Store } from "../../../state/cache.ts";
import { languageOf, loadParserFor } from "../languages/registry.ts";
import { NO_GRAMMAR, Skipped } from "../languages/source.ts";
import { stillHolds, type Trace } from "../project/cross-file.ts";
import type { Project } from "../project/project.ts";
import { rules as allRules } from "../rules/catalogue.ts";
import { toFinding, wantedMatches } from "../rules/findings.ts";
import { scopeTest } from "../rules/line-scope.ts";
import type { Rule } from "../rules/rule.ts";

export interface FileReview {
  path: string;
  findings: Finding[];
  /** Why the file was not reviewed. */
  skipped?: string | undefined;
  /** The result is one that an earlier attempt at this run saved. */
  wasResumed?: boolean;
}

interface StoredReview {
  review: FileReview;
  trace: Trace;
}

/** Why the built-in rules cannot read a file, as far as is known without parsing it. */
export function whyUnreviewable({ eligibility, tree }: Project, path: string): string | undefined {
  const ineligible = eligibility.whyIneligible(path);
  if (ineligible || !tree.read(path)) return ineligible ?? "no such file";
  return languageOf(path) ? undefined : NO_GRAMMAR.reason;
}

/** Reviews the file as the tree has it now. Its parser must be loaded. */
export function reviewWithRules(
  project: Project,
  file: FileRecord,
  rules: readonly Rule[],
  trace?: Trace,
): FileReview {
  const { path } = file;
  const source = project.tree.source(path);
  if (source instanceof Skipped) return { path, findings: [], skipped: source.reason };
  const matches = wantedMatches(project, file, source, rules, trace).filter(
    scopeTest(project.tree, file, source),
  );
  return { path, findings: matches.map((match) => toFinding(project, source, match)) };
}

/** Reviews a file with every rule, unless the run or the cache has a result that still holds. */
export async function reviewFile(project: Project, file: FileRecord, runStore: Store): Promise<FileReview> {
  const { path, kind, changed, base } = file;
  const skipped = whyUnreviewable(project, path);
  if (skipped) return { path, findings: [], skipped };
  await loadParserFor(path);

  const { rules, dismissed } = project.config;
  const key = resultKey(
    "review",
    path,
    kind,
    changed,
    base,
    project.tree.document(path)?.hash(),
    rules,
    dismissed,
  );
  const recall = (store: Store): StoredReview | undefined => {
    const stored = store.get(key) as StoredReview | undefined;
    return stored && stillHolds(project.index, stored.trace) ? stored : undefined;
  };
  const resumed = recall(runStore);
  if (resumed) return { ...resumed.review, wasResumed: true };

  let stored = recall(project.cache);
  if (!stored) {
    const trace: Trace = [];
    stored = { review: reviewWithRules(project, file, allRules, trace), trace };
    project.cache.put(key, stored);
  }
  runStore.put(key, stored);
  return stored.review;
}
