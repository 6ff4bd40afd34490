import pLimit from "p-limit";
import type { FileRecord, Finding } from "../../../schemas/records.ts";
import { FORMAT } from "../../../schemas/stored.ts";
import type { Coverage } from "../../../schemas/verdicts.ts";
import { FolderStore, noStore } from "../../../state/cache.ts";
import { toStored } from "../../../state/directory.ts";
import type { Run } from "../../../state/runs.ts";
import { citationHolds } from "../project/citations.ts";
import type { Project } from "../project/project.ts";
import { NO_GRAMMAR } from "../project/tree.ts";
import type { FileReview } from "../reviewers/builtin.ts";
import { chunk } from "../system/collections.ts";
import { toJsonl } from "../system/jsonl.ts";
import { showProgress, tell, warn } from "../system/terminal.ts";
import { count, listSome } from "../system/words.ts";
import { ARTIFACTS, WAVE_FILE } from "./artifacts.ts";

const FILES_A_BATCH = 10;
const BATCHES_A_WAVE = 5;

export interface ReviewContext {
  project: Project;
  concurrency: number;
  run?: Run | undefined;
}

export interface Review {
  findings: Finding[];
  coverage: Coverage;
}

function warnOfSkipped({ files_skipped: skipped }: Coverage): void {
  const inOtherLanguages = skipped
    .filter(({ reason }) => reason === NO_GRAMMAR.reason)
    .map(({ path }) => path);
  for (const { path, reason } of skipped)
    if (reason !== NO_GRAMMAR.reason) warn(`skipped ${path}: ${reason}`);
  if (inOtherLanguages.length > 0) {
    warn(
      `did not review ${count(inOtherLanguages.length, "file")} in other languages: ${listSome(inOtherLanguages)}`,
    );
  }
}

/** Reviews files in batches. With a run, each result is saved as it comes, and none is computed twice. */
export async function reviewWave(
  records: readonly FileRecord[],
  { project, concurrency, run }: ReviewContext,
): Promise<Review> {
  const files = [...new Map(records.map((file) => [file.path, file])).values()];
  const store = run ? new FolderStore(project.state, `${run.name}/reviews`) : noStore;
  const limit = pLimit(concurrency);
  let done = 0;

  const reviewBatch = async (batch: FileRecord[]): Promise<FileReview[]> => {
    const { reviewFile } = await import("../reviewers/builtin.ts");
    const reviews = [];
    for (const file of batch) {
      reviews.push(await reviewFile(project, file, store));
      done += 1;
      showProgress("Reviewing", done, files.length);
    }
    return reviews;
  };
  const citedIn = (reviews: FileReview[]): Finding[] =>
    reviews.flatMap(({ findings }) => findings).filter((finding) => citationHolds(project.tree, finding));
  const runWave = async (batches: FileRecord[][], index: number): Promise<FileReview[]> => {
    const reviews = (await limit.map(batches, reviewBatch)).flat();
    run?.save(ARTIFACTS.wave(index + 1), await toJsonl(citedIn(reviews)));
    return reviews;
  };

  const waves = chunk(chunk(files, FILES_A_BATCH), BATCHES_A_WAVE);
  const expected = new Set(waves.map((_, index) => ARTIFACTS.wave(index + 1)));
  for (const name of run?.files() ?? []) if (WAVE_FILE.test(name) && !expected.has(name)) run?.drop(name);
  const reviews = (await Promise.all(waves.map(runWave)).finally(() => limit.clearQueue())).flat();

  const findings = citedIn(reviews);
  const skipped = reviews.flatMap(({ path, skipped: reason }) => (reason ? { path, reason } : []));
  const coverage = {
    files_reviewed: reviews.length - skipped.length,
    files_skipped: skipped,
    dropped_hallucinations:
      reviews.reduce((sum, review) => sum + review.findings.length, 0) - findings.length,
  };
  run?.save(ARTIFACTS.coverage, toStored({ format: FORMAT, ...coverage }));
  const resumed = reviews.filter(({ wasResumed }) => wasResumed).length;
  if (resumed > 0) tell(`Kept this run's earlier review of ${count(resumed, "file")}.`);
  warnOfSkipped(coverage);
  return { findings, coverage };
}
