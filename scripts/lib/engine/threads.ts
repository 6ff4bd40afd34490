import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { FileRecord } from "../../../schemas/records.ts";
import { noStore } from "../../../state/store.ts";
import { cloneFacts } from "../graph/clones/facts.ts";
import { usageFacts } from "../graph/usage/languages.ts";
import { Problem } from "../system/errors.ts";
import { isBundled, packageRoot } from "../system/installation.ts";
import { warn } from "../system/terminal.ts";
import type { Project } from "../workspace/project.ts";
import { sharedCounter, takeFrom } from "./queue.ts";
import { type Summarised, summarise } from "./summary.ts";

/** A thread loads the rules and the repository's text afresh, which pays only with this much work for it. */
const CHARACTERS_A_THREAD = 2_000_000;
/** Each takes some hundreds of megabytes. */
const MOST_THREADS = 4;
/** The native parser recurses, and the guard against deep files counts on a main thread's stack. */
const STACK_MEGABYTES = 8;

export interface WorkerJob {
  files: readonly FileRecord[];
  taken: Int32Array;
  withGrades: boolean;
  usesCache: boolean;
}

export interface WorkerResult extends Summarised {
  path: string;
  hash: string | undefined;
  /** The files that the worker has read since its last result. */
  reads: string[];
  hasReadHidden: boolean;
}

function threadsFor(characters: number): number {
  const asked = process.env.TIDYLINE_THREADS;
  if (!asked)
    return Math.min(availableParallelism(), MOST_THREADS, Math.floor(characters / CHARACTERS_A_THREAD));
  if (!/^[1-9]\d?$/.test(asked)) throw new Problem("TIDYLINE_THREADS must be a whole number from 1 to 99.");
  return Number(asked);
}

function startWorker(job: WorkerJob, onResult: (result: WorkerResult) => void) {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(join(packageRoot, "dist/worker.js"), {
    workerData: job,
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
  });
  worker.on("message", (text: string) => onResult(JSON.parse(text)));
  worker.on("error", (error) =>
    warn(`a thread failed (${error.message}); the main one takes over its work.`),
  );
  return { ended: new Promise((resolve) => worker.on("exit", resolve)), stop: () => worker.terminate() };
}

/** Summarises files, on several threads if there is enough work. Each result is given as it comes, in any order. */
export async function summariseAll(
  project: Project,
  unordered: readonly FileRecord[],
  withGrades: boolean,
  onSummary: (file: FileRecord, summary: Summarised["summary"]) => void,
): Promise<void> {
  const { tree, index, cache } = project;
  const sizeOf = ({ path }: FileRecord): number => tree.document(path)?.text.length ?? 0;
  // With the largest first, no thread is left alone with one at the end.
  const files = unordered.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const waiting = new Map(files.map((file) => [file.path, file]));
  const arrived: WorkerResult[] = [];
  const takeInResults = (): void => {
    for (const { path, hash, reads, hasReadHidden, summary, clones, usage } of arrived.splice(0)) {
      // A whole audit is cached against what this thread has read.
      for (const read of reads) tree.original(read);
      if (hasReadHidden) index.hidden();
      const file = waiting.get(path);
      // The file changed on the disk between the two threads' reads.
      if (!file || hash !== tree.document(path)?.hash()) continue;
      if (clones) index.adoptFacts(cloneFacts, path, clones);
      index.adoptFacts(usageFacts, path, usage);
      waiting.delete(path);
      onSummary(file, summary);
    }
  };
  const doHere = async (file: FileRecord): Promise<void> => {
    waiting.delete(file.path);
    onSummary(file, (await summarise(project, file, withGrades)).summary);
  };

  const threads = Math.min(files.length, threadsFor(files.reduce((sum, file) => sum + sizeOf(file), 0)));
  const helpers = isBundled && tree.snapshot.isWorkingTree && !tree.hasEdits ? Math.max(threads - 1, 0) : 0;
  const job = { files, taken: sharedCounter(), withGrades, usesCache: cache !== noStore };
  const workers = Array.from({ length: helpers }, () => startWorker(job, (result) => arrived.push(result)));
  try {
    for (const file of takeFrom(files, job.taken)) {
      await doHere(file);
      if (helpers > 0) await setImmediate();
      takeInResults();
    }
    await Promise.all(workers.map(({ ended }) => ended));
  } finally {
    await Promise.all(workers.map(({ stop }) => stop()));
  }
  takeInResults();
  for (const file of waiting.values()) await doHere(file);
}
