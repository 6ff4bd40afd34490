import pLimit from "p-limit";
import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { FORMAT } from "../../../schemas/stored.ts";
import type { Coverage } from "../../../schemas/verdicts.ts";
import { toStored } from "../../../state/directory.ts";
import { PackedStore } from "../../../state/packed-store.ts";
import type { Run } from "../../../state/runs.ts";
import { noStore } from "../../../state/store.ts";
import type { FileGrades } from "../engine/grades.ts";
import type { Model } from "../models/model.ts";
import { gapFor, warnOfSkipped } from "../reports/gaps.ts";
import type { RuleReview } from "../reviewers/builtin.ts";
import { batchesOf, charactersFor, requireModestScope } from "../reviewers/model/batches.ts";
import type { ModelReview, Objections } from "../reviewers/model/file-review.ts";
import { allFinished, chunk, groupBy, once } from "../system/collections.ts";
import { toJsonl } from "../system/jsonl.ts";
import { showProgress, tell, warn } from "../system/terminal.ts";
import { optimiseLess } from "../system/v8.ts";
import { count, listSome } from "../system/words.ts";
import { unlessUnchanged } from "../workspace/index/unchanged.ts";
import type { Project } from "../workspace/project.ts";
import { ARTIFACTS, WAVE_FILE } from "./artifacts.ts";

const BATCHES_A_WAVE = 5;
/** With this many, even recalling their results is long enough for V8's optimiser to matter. */
const MANY_FILES = 500;

export interface ReviewContext {
  project: Project;
  concurrency: number;
  builtin: boolean;
  model?: Model | undefined;
  objections?: Objections | undefined;
  run?: Run | undefined;
  /** Grade the rules' fixes while each file is parsed. */
  withGrades?: boolean;
}

export interface Review {
  findings: Finding[];
  coverage: Coverage;
  /** By path, if they were asked for. */
  grades: Map<string, FileGrades>;
}

type Reviews = Partial<ModelReview> & RuleReview;

function warnOfGaps({ files_skipped: skipped, files_unreviewed: unreviewed }: Coverage): void {
  warnOfSkipped(skipped);
  for (const [reason, files] of groupBy(unreviewed, (file) => file.reason))
    warn(`the model did not review ${listSome(files.map(({ path }) => path))}: ${reason}.`);
}

/** A file counts as skipped when neither reviewer read it. */
function together(byRules: RuleReview | undefined, byModel: ModelReview): Reviews {
  const { path, findings, hallucinations, unreviewed } = byModel;
  const reviews = { ...byRules, path, findings: [...(byRules?.findings ?? []), ...findings], hallucinations };
  if (byRules && !byRules.skipped) return { ...reviews, unreviewed };
  return { ...reviews, skipped: unreviewed };
}

type ByRules = (batch: FileRecord[]) => Promise<RuleReview[]>;

const gradedIn = (reviews: RuleReview[]): string[] =>
  reviews.flatMap(({ path, grades }) => (grades ? path : []));

/** The first batch has the rules review every file, since a file's clones can be in any other. */
function ruleReviewer(files: FileRecord[], { project, run, withGrades = false }: ReviewContext): ByRules {
  const runStore = run ? new PackedStore(project.state, `${run.name}/${ARTIFACTS.reviews}`) : noStore;
  const review = async () =>
    (await import("../reviewers/builtin.ts")).reviewFiles(project, files, { runStore, withGrades });
  // A diff's review also reads history, and a resumed run tells which of its reviews it kept.
  const mayRecall = !files.some(({ base }) => base) && !run?.has(ARTIFACTS.reviews);
  const byPath = once(async () => {
    const reviews = await (mayRecall
      ? unlessUnchanged(project, "review", [files, withGrades], review, gradedIn)
      : review());
    return new Map(reviews.map((one) => [one.path, one]));
  });
  return async (batch) => {
    const reviews = await byPath();
    return batch.flatMap(({ path }) => reviews.get(path) ?? []);
  };
}

async function reviewBatch(
  batch: FileRecord[],
  context: ReviewContext,
  byRulesIn: ByRules,
): Promise<Reviews[]> {
  const { builtin, model } = context;
  if (!model) return byRulesIn(batch);
  const { reviewWithModel } = await import("../reviewers/model/file-review.ts");
  // The rules work while the model thinks.
  const [byModel, byRules] = await allFinished([
    reviewWithModel({ ...context, model }, batch),
    builtin ? byRulesIn(batch) : [],
  ]);
  return byModel.map((review, index) => together(byRules[index], review));
}

function coverageOf(reviews: readonly Reviews[], { tree }: Project): Coverage {
  const skipped = reviews.flatMap(({ path, skipped: reason }) => (reason ? gapFor(path, reason, tree) : []));
  return {
    files_reviewed: reviews.length - skipped.length,
    files_skipped: skipped,
    files_unreviewed: reviews.flatMap(({ path, unreviewed: reason }) => (reason ? { path, reason } : [])),
    dropped_hallucinations: reviews.reduce((sum, { hallucinations = 0 }) => sum + hallucinations, 0),
  };
}

/** Reviews files in batches. With a run, each result is saved as it comes, and none is computed twice. */
export async function reviewWave(records: readonly FileRecord[], context: ReviewContext): Promise<Review> {
  const { project, concurrency, model, run } = context;
  const files = [...new Map(records.map((file) => [file.path, file])).values()];
  if (model) requireModestScope(files, model);
  if (files.length > MANY_FILES) optimiseLess();
  const byRules = ruleReviewer(files, context);
  const limit = pLimit(concurrency);
  let done = 0;

  const findingsIn = (reviews: Reviews[]): Finding[] => reviews.flatMap(({ findings }) => findings);
  const runBatch = async (batch: FileRecord[]): Promise<Reviews[]> => {
    const reviews = await reviewBatch(batch, context, byRules);
    done += batch.length;
    if (model) showProgress("Reviewing", done, files.length);
    return reviews;
  };
  const runWave = async (batches: FileRecord[][], index: number): Promise<Reviews[]> => {
    const reviews = (await allFinished(batches.map((batch) => limit(runBatch, batch)))).flat();
    run?.save(ARTIFACTS.wave(index + 1), await toJsonl(findingsIn(reviews)));
    return reviews;
  };

  const sizeOf = ({ path }: FileRecord): number => (model && project.tree.document(path)?.text.length) ?? 0;
  const waves = chunk(batchesOf(files, model ? charactersFor(model) : 0, sizeOf), BATCHES_A_WAVE);
  const expected = new Set(waves.map((_, index) => ARTIFACTS.wave(index + 1)));
  for (const name of run?.files() ?? []) if (WAVE_FILE.test(name) && !expected.has(name)) run?.drop(name);
  const reviews = (await allFinished(waves.map(runWave))).flat();

  const coverage = coverageOf(reviews, project);
  run?.save(ARTIFACTS.coverage, toStored({ format: FORMAT, ...coverage }));
  const resumed = reviews.filter(({ wasResumed }) => wasResumed).length;
  if (resumed > 0 && !context.objections)
    tell(`Kept this run's earlier review of ${count(resumed, "file")}.`);
  warnOfGaps(coverage);
  const grades = new Map(reviews.flatMap(({ path, grades: own }) => (own ? [[path, own] as const] : [])));
  return { findings: findingsIn(reviews), coverage, grades };
}
