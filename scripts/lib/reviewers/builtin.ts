import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { noStore, resultKey, type Store } from "../../../state/cache.ts";
import { languageOf, loadParserFor } from "../languages/registry.ts";
import { NO_GRAMMAR, Skipped } from "../languages/source.ts";
import { cloneFacts } from "../project/clone-facts.ts";
import { hasLookalikes, searchIn } from "../project/clones.ts";
import { stillHolds, type Trace } from "../project/cross-file.ts";
import type { Project } from "../project/project.ts";
import { rules as allRules } from "../rules/catalogue.ts";
import { isWanted, toFinding, wantedMatches } from "../rules/findings.ts";
import { changedSpans, oldCodeTest, scopeTest } from "../rules/line-scope.ts";
import type { Rule } from "../rules/rule.ts";
import type { RunOptions } from "../rules/run.ts";
import { showProgress } from "../system/terminal.ts";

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

const cloneRules = allRules.filter(({ cat }) => cat === "tc-12");
const otherRules = allRules.filter((rule) => !cloneRules.includes(rule));

const byPosition = (a: Finding, b: Finding): number => a.line - b.line || (a.column ?? 0) - (b.column ?? 0);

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
  options?: RunOptions,
): FileReview {
  const { path } = file;
  const source = project.tree.source(path);
  if (source instanceof Skipped) return { path, findings: [], skipped: source.reason };
  const focus = changedSpans(project.tree, file);
  const rewritesOldCode = oldCodeTest(project.tree, file, source);
  const matches = wantedMatches(project, file, source, rules, { ...options, focus })
    .filter(scopeTest(project.tree, file, source))
    .map((match) => (rewritesOldCode(match) ? { ...match, fix: undefined } : match));
  return { path, findings: matches.map((match) => toFinding(project, source, match)) };
}

/** Reviews a file, unless the run or the cache has a result that still holds. */
async function recallOrReview(
  project: Project,
  file: FileRecord,
  rules: readonly Rule[],
  runStore: Store,
): Promise<FileReview> {
  const { path, kind, changed, base } = file;
  const { config, tree, cache, index } = project;
  const names = rules.map(({ name }) => name);
  const hash = tree.document(path)?.hash();
  const key = resultKey("review", names, path, kind, changed, base, hash, config.rules, config.dismissed);
  await loadParserFor(path);
  const recall = (store: Store): StoredReview | undefined => {
    const stored = store.get(key) as StoredReview | undefined;
    return stored && stillHolds(index, stored.trace) ? stored : undefined;
  };
  const resumed = recall(runStore);
  if (resumed) return { ...resumed.review, wasResumed: true };

  let stored = recall(cache);
  if (!stored) {
    const trace: Trace = [];
    stored = { review: reviewWithRules(project, file, rules, { trace }), trace };
    cache.put(key, stored);
  }
  runStore.put(key, stored);
  return stored.review;
}

const wantsClones = ({ config }: Project, file: FileRecord): boolean =>
  cloneRules.some((rule) => isWanted(rule, file, config));

/**
 * The first half of a review: all but the clones. Those need facts about every file, which are taken
 * now, while this one is parsed.
 */
async function beginReview(project: Project, file: FileRecord, runStore: Store): Promise<FileReview> {
  const { path } = file;
  const skipped = whyUnreviewable(project, path);
  if (skipped) return { path, findings: [], skipped };
  const review = await recallOrReview(project, file, otherRules, runStore);
  if (wantsClones(project, file)) project.index.facts(cloneFacts, path);
  return review;
}

/** The second half, which parses a file again only if something in it looks like a copy. */
async function finishReview(
  project: Project,
  file: FileRecord,
  begun: FileReview,
  runStore: Store,
): Promise<FileReview> {
  if (begun.skipped || !wantsClones(project, file)) return begun;
  if (!hasLookalikes(project.index, file.path, searchIn(file, changedSpans(project.tree, file))))
    return begun;
  const { findings } = await recallOrReview(project, file, cloneRules, runStore);
  return { ...begun, findings: [...begun.findings, ...findings].sort(byPosition) };
}

/** Reviews files with every rule. Each result is saved in the run's store as it comes. */
export async function reviewFiles(
  project: Project,
  files: readonly FileRecord[],
  runStore: Store = noStore,
): Promise<FileReview[]> {
  const begun: [FileRecord, FileReview][] = [];
  for (const file of files) {
    begun.push([file, await beginReview(project, file, runStore)]);
    showProgress("Reviewing", begun.length, files.length);
  }
  const reviews: FileReview[] = [];
  for (const [file, review] of begun) {
    reviews.push(await finishReview(project, file, review, runStore));
    showProgress("Comparing", reviews.length, files.length);
  }
  return reviews;
}
