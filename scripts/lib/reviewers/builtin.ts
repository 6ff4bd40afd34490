import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { noStore, resultKey, type Store } from "../../../state/store.ts";
import { reviewAllWithGraph } from "../engine/linked-reviews.ts";
import { manifestsCoveredBy, reviewWithGraph } from "../engine/project-review.ts";
import { reviewWithRules, whyUnreviewable } from "../engine/review.ts";
import { cloneRules, type FileSummary, wantsClones } from "../engine/summary.ts";
import { summariseAll } from "../engine/threads.ts";
import { cloneFacts } from "../graph/clones/facts.ts";
import { hasLookalikes, searchIn } from "../graph/clones/search.ts";
import { loadParserFor } from "../languages/registry.ts";
import { changedSpans } from "../rules/line-scope.ts";
import { showProgress } from "../system/terminal.ts";
import { stillHolds, type Traced } from "../workspace/index/cross-file.ts";
import type { Project } from "../workspace/project.ts";

export interface RuleReview extends FileSummary {
  /** The result is one that an earlier attempt at this run saved. */
  wasResumed?: boolean;
}

export interface ReviewOptions {
  /** Each result is saved here as it comes, so that a killed run can go on. */
  runStore?: Store;
  /** Also grade each file's fixes while it is parsed. */
  withGrades?: boolean;
}

const byPosition = (a: Finding, b: Finding): number => a.line - b.line || (a.column ?? 0) - (b.column ?? 0);

/** Reviews that the run or the cache has saved. One holds while its file and the answers that it got are the same. */
class SavedReviews {
  readonly #project: Project;
  readonly #runStore: Store;
  readonly #kind: string;

  constructor(project: Project, runStore: Store, kind: string) {
    this.#project = project;
    this.#runStore = runStore;
    this.#kind = kind;
  }

  recall(file: FileRecord): RuleReview | undefined {
    const key = this.#keyOf(file);
    const validIn = (store: Store): Traced<FileSummary> | undefined => {
      const saved = store.get(key) as Traced<FileSummary> | undefined;
      return saved && stillHolds(this.#project.index, saved.trace) ? saved : undefined;
    };
    const resumed = validIn(this.#runStore);
    return resumed ? { ...resumed.result, wasResumed: true } : validIn(this.#project.cache)?.result;
  }

  save(file: FileRecord, review: Traced<FileSummary>): FileSummary {
    const key = this.#keyOf(file);
    for (const store of [this.#project.cache, this.#runStore]) store.put(key, review);
    return review.result;
  }

  #keyOf(file: FileRecord): string {
    const { config, tree } = this.#project;
    return resultKey(this.#kind, file, tree.document(file.path)?.hash(), config.rules, config.dismissed);
  }
}

/** Summarise: each file's own findings, with the clone hashes that the next step needs. */
async function summariesOf(
  project: Project,
  files: readonly FileRecord[],
  { runStore = noStore, withGrades = false }: ReviewOptions,
): Promise<Map<string, RuleReview>> {
  const saved = new SavedReviews(project, runStore, withGrades ? "graded summary" : "summary");
  const reviews = new Map<string, RuleReview>();
  for (const file of files) {
    const { path } = file;
    const skipped = whyUnreviewable(project, path);
    if (!skipped) await loadParserFor(path);
    const known = skipped ? { path, findings: [], skipped } : saved.recall(file);
    if (known) reviews.set(path, known);
    if (known && !known.skipped && wantsClones(project, file)) project.index.facts(cloneFacts, path);
  }
  const unknown = files.filter(({ path }) => !reviews.has(path));
  await summariseAll(project, unknown, withGrades, (file, summary) => {
    reviews.set(file.path, saved.save(file, summary));
    showProgress("Reviewing", reviews.size, files.length);
  });
  return reviews;
}

/** Link and check: a file is parsed again only if something in it looks like a copy. */
async function clonesIn(project: Project, file: FileRecord, saved: SavedReviews): Promise<Finding[]> {
  const { index, tree } = project;
  const search = searchIn(file, changedSpans(tree, file));
  if (!wantsClones(project, file)) return [];
  const known = saved.recall(file);
  if (known || !hasLookalikes(index, file.path, search)) return known?.findings ?? [];
  return saved.save(file, await index.traced(() => reviewWithRules(project, file, cloneRules))).findings;
}

/** Reviews files with every rule. */
export async function reviewFiles(
  project: Project,
  files: readonly FileRecord[],
  options: ReviewOptions = {},
): Promise<RuleReview[]> {
  const summaries = await summariesOf(project, files, options);
  const saved = new SavedReviews(project, options.runStore ?? noStore, "clones");
  const fromGraph = reviewAllWithGraph(project, files);
  const reviews: RuleReview[] = [];
  for (const file of files) {
    const summary = summaries.get(file.path) as RuleReview;
    const clones = summary.skipped ? [] : await clonesIn(project, file, saved);
    const linked = [...clones, ...(fromGraph.get(file.path) ?? [])];
    const findings = linked.length > 0 ? [...summary.findings, ...linked].sort(byPosition) : summary.findings;
    reviews.push({ ...summary, findings });
    showProgress("Comparing", reviews.length, files.length);
  }
  // An audit lists no manifest, so the findings in those come with the last file's.
  const inManifests = manifestsCoveredBy(project, files).flatMap((file) => reviewWithGraph(project, file));
  const last = reviews.at(-1);
  if (last) last.findings = [...last.findings, ...inManifests];
  return reviews;
}
