// A worker thread's entry. It summarises files from the queue that it shares with the main thread.
import { parentPort, workerData } from "node:worker_threads";
import { openProject } from "../workspace/project.ts";
import { takeFrom } from "./queue.ts";
import { summarise } from "./summary.ts";
import type { WorkerJob, WorkerResult } from "./threads.ts";

async function work({ files, taken, withGrades, usesCache }: WorkerJob): Promise<void> {
  const project = await openProject({ cache: usesCache });
  const { tree, index } = project;
  let readsSent = 0;
  for (const file of takeFrom(files, taken)) {
    const { path } = file;
    const summarised = await summarise(project, file, withGrades);
    const reads = tree.pathsRead().slice(readsSent);
    readsSent += reads.length;
    const hash = tree.document(path)?.hash();
    const result: WorkerResult = { ...summarised, path, hash, reads, hasReadHidden: index.hasReadHidden };
    // Text crosses between threads faster than objects do.
    parentPort?.postMessage(JSON.stringify(result));
  }
}

void work(workerData);
