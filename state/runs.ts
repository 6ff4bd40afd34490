import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { v7 as uuidV7 } from "uuid";
import { FORMAT, Journal, RunFile, type Workflow } from "../schemas/stored.ts";
import { compareText, groupBy } from "../scripts/lib/system/collections.ts";
import { describeError, isMissing, Problem } from "../scripts/lib/system/errors.ts";
import { readIfPresent, statIfPresent, temporaryFor, writeAtomically } from "../scripts/lib/system/files.ts";
import { warn } from "../scripts/lib/system/terminal.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";
import { FINISHED_JOURNAL, type LateWrite, Transaction } from "./transaction.ts";

const RUN_NAME = /^([a-z-]+)-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;
const RUN_FILE = "run.json";
const RUNS_KEPT = 20;

/** Present once a run's edits are all on the disk. */
export const JOURNAL_FILE = `journal/${FINISHED_JOURNAL}`;
export const UNDONE_STEP = "undo";

export class Run {
  readonly state: StateDirectory;
  readonly workflow: string;
  readonly id: string;

  constructor(state: StateDirectory, workflow: string, id: string) {
    this.state = state;
    this.workflow = workflow;
    this.id = id;
  }

  get name(): string {
    return `${this.workflow}-${this.id}`;
  }

  get path(): string {
    return join(this.state.path, this.name);
  }

  get record(): RunFile {
    const record = readStored(join(this.path, RUN_FILE), RunFile);
    if (!record) throw new Problem(`${this.path} has no ${RUN_FILE}. Move the folder away to go on.`);
    return record;
  }

  /** The record of a run that this release can read; others are listed and left alone. */
  get readableRecord(): RunFile | undefined {
    try {
      return this.record;
    } catch (error) {
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }

  get canBeUndone(): boolean {
    return this.has(JOURNAL_FILE) && !this.readableRecord?.progress.steps.includes(UNDONE_STEP);
  }

  /** Refuses a damaged run, and one of a newer format, by name. */
  requireReadable(): void {
    void this.record;
  }

  has(file: string): boolean {
    return statIfPresent(join(this.path, file)) !== undefined;
  }

  read(file: string): string | undefined {
    return readIfPresent(join(this.path, file))?.toString();
  }

  save(file: string, text: string): void {
    writeAtomically(join(this.path, file), text);
  }

  files(): string[] {
    return readdirSync(this.path);
  }

  drop(file: string): void {
    rmSync(join(this.path, file), { force: true });
  }

  update(change: (record: RunFile) => void): void {
    const { record } = this;
    change(record);
    this.save(RUN_FILE, toStored(record));
  }

  completeStep(step: string): void {
    this.update(({ progress }) => {
      if (!progress.steps.includes(step)) progress.steps.push(step);
    });
  }

  finish(): void {
    this.update(({ progress }) => {
      progress.finished = true;
    });
    pruneRuns(this.state, this.workflow);
  }

  /** For a run whose edits are on the disk: failing to note that must not read as a failure to write them. */
  finishQuietly(): void {
    try {
      this.finish();
    } catch (error) {
      warn(`the edits are written, but the run was not marked as finished: ${describeError(error)}`);
    }
  }

  /** What other programs wrote to the files that this run, or its undoing, had already replaced. */
  lateWrites(): LateWrite[] {
    try {
      return this.files().flatMap((name) => {
        const journal = readStored(join(this.path, name, FINISHED_JOURNAL), Journal);
        const folder = `${this.name}/${name}`;
        return journal ? new Transaction(this.state, { ...journal, folder }).lateWrites() : [];
      });
    } catch (error) {
      // A damaged or vanished run must not stand in the way of the next.
      if (error instanceof Problem || isMissing(error)) return [];
      throw error;
    }
  }

  /** An editor that had a file open may write, at any later time, to the version that rolling back took away. */
  get mayHoldSave(): boolean {
    try {
      const names = readdirSync(this.path, { recursive: true, encoding: "utf8" });
      return names.some((name) => name.endsWith(".withdrawn")) || this.lateWrites().length > 0;
    } catch (error) {
      if (isMissing(error)) return false;
      throw error;
    }
  }

  /** It loses its name first, so that a kill leaves no half of a run. */
  remove(): void {
    const doomed = temporaryFor(this.path);
    try {
      renameSync(this.path, doomed);
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
    rmSync(doomed, { recursive: true, force: true });
  }
}

const ownRuns: Run[] = [];

export function createRun(state: StateDirectory, workflow: Workflow, options: RunFile["options"]): Run {
  const run = new Run(state, workflow, uuidV7());
  const started = new Date().toISOString();
  const record: RunFile = {
    format: FORMAT,
    workflow,
    started,
    options,
    progress: { steps: [], finished: false },
  };
  const draft = state.makeFolder(temporaryFor(run.name));
  try {
    writeAtomically(join(draft, RUN_FILE), toStored(record));
    renameSync(draft, run.path);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  ownRuns.push(run);
  return run;
}

/** Removes the runs that this process made, and that have neither finished nor written any source. */
export function removeOwnUnfinishedRuns(): void {
  for (const run of ownRuns)
    if (!run.readableRecord?.progress.finished && !run.has(JOURNAL_FILE)) run.remove();
}

/** Newest first. */
export function listRuns(state: StateDirectory, workflow?: string): Run[] {
  if (!statIfPresent(state.path)) return [];
  return readdirSync(state.path, { withFileTypes: true })
    .flatMap((entry) => {
      const [, owner, id] = RUN_NAME.exec(entry.name) ?? [];
      return owner && id && entry.isDirectory() ? [new Run(state, owner, id)] : [];
    })
    .filter((run) => !workflow || run.workflow === workflow)
    .sort((a, b) => compareText(b.id, a.id));
}

export const hasSeenFinding = (state: StateDirectory, id: string): boolean =>
  listRuns(state).some((run) =>
    run.files().some((file) => file.endsWith(".jsonl") && run.read(file)?.includes(`"${id}"`)),
  );

/** Takes a run's id or the name of its folder. */
export function findRun(state: StateDirectory, wanted: string): Run {
  const run = listRuns(state).find(({ id, name }) => wanted === id || wanted === name);
  if (!run)
    throw new Problem(`there is no run ${wanted}. \`tidyline runs\` lists them; \`runs new\` makes one.`);
  run.requireReadable();
  return run;
}

/** Runs that can be undone are counted apart, so that the others never push one out. One that holds a save stays. */
function pruneRuns(state: StateDirectory, workflow: string): void {
  const finished = listRuns(state, workflow).filter((run) => run.readableRecord?.progress.finished);
  for (const runs of groupBy(finished, (run) => run.canBeUndone).values()) {
    for (const run of runs.slice(RUNS_KEPT)) if (!run.mayHoldSave) run.remove();
  }
}
