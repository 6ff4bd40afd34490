// A worker thread's entry. It summarises files from the queue that it shares with the main thread.
import { parentPort, workerData } from "node:worker_threads";
import { openProject } from "../workspace/project.ts";
import { takeFrom } from "./queue.ts";
import { summarise } from "./summary.ts";
import type { WorkerJob, WorkerResult } from "./threads.ts";

async function work({ files, taken, withGrades, usesCache }: WorkerJob): Promise<void> {
  const project = await openProject({ cache: usesCache });
  for (const file of takeFrom(files, taken)) {
    const hash = project.tree.document(file.path)?.hash();
    const result: WorkerResult = { path: file.path, hash, ...(await summarise(project, file, withGrades)) };
    // Text crosses between threads faster than objects do.
    parentPort?.postMessage(JSON.stringify(result));
  }
}

void work(workerData);
