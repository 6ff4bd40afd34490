import { join } from "node:path";
import { v7 as uuidV7 } from "uuid";
import { Journal } from "../schemas/stored.ts";
import { describeError, Refusal } from "../scripts/lib/system/errors.ts";
import { sha256 } from "../scripts/lib/system/hash.ts";
import { warn } from "../scripts/lib/system/terminal.ts";
import { withDependents } from "./dependence.ts";
import { readStored, type StateDirectory } from "./directory.ts";
import { asWriter, writeChanges } from "./journal.ts";
import { findRun, JOURNAL_FILE, listRuns, type Run, UNDONE_STEP } from "./runs.ts";
import { currentBytes } from "./swap.ts";
import { type FileChange, Transaction, warnOfLateWrite } from "./transaction.ts";

export interface UndoResult {
  run: string;
  restored: string[];
  /** Changed since the run. */
  refused: string[];
  /** Unchanged, but its edit and a refused file's are only right together. */
  kept: string[];
}

/** Newest first. A pipe's id stands for each `apply` that ran in it. */
const runsMeantBy = (state: StateDirectory, named: Run | undefined): Run[] =>
  listRuns(state).filter(
    (run) => !named || named.id === run.id || named.id === run.readableRecord?.options.run,
  );

function runToUndo(runs: readonly Run[], named: Run | undefined): Run {
  const run = runs.find(({ canBeUndone }) => canBeUndone);
  if (run) return run;
  throw new Refusal(
    named
      ? `${named.name} wrote nothing, or is undone already. \`tidyline runs\` shows what can be undone.`
      : "there is nothing to undo.",
  );
}

/** The files are back, so failing to note that must not read as a failure to restore them. */
function markUndone(run: Run): void {
  try {
    run.completeStep(UNDONE_STEP);
  } catch (error) {
    warn(`the files are restored, but the run was not marked as undone: ${describeError(error)}`);
  }
}

function undoRun(run: Run): UndoResult {
  const { state } = run;
  const journal = readStored(join(run.path, JOURNAL_FILE), Journal);
  if (!journal) throw new Refusal(`${run.name} has no journal, so it cannot be undone.`);
  const original = new Transaction(state, { ...journal, folder: `${run.name}/journal` });
  const pending = journal.entries
    .map((entry, index) => {
      // Read once: the bytes that are judged unchanged must be the bytes that are replaced.
      const bytes = currentBytes(state.root, entry.path);
      return { ...entry, index, bytes, now: bytes && sha256(bytes) };
    })
    .filter(({ now, before }) => now !== before);
  const refused = pending.filter(({ now, after }) => now !== after);
  // A refused file is taken as it is now, since the user's own change may lean on the run's edits too.
  const reversals: FileChange[] = pending.map(({ path, index, bytes = null, group, mode }) => ({
    path,
    before: bytes,
    after: original.backupOf(index),
    group,
    mode,
  }));
  const blocked = withDependents(
    refused.map(({ group }) => group),
    reversals,
  );
  const changes = reversals.filter(({ group }) => !blocked.has(group));

  if (changes.length > 0) writeChanges(state, `${run.name}/undo-${uuidV7()}`, changes);
  original.removeEmptyFolders();
  for (const late of run.lateWrites()) warnOfLateWrite(late);
  if (refused.length === 0) markUndone(run);
  return {
    run: run.id,
    restored: changes.map(({ path }) => path),
    refused: refused.map(({ path }) => path),
    kept: pending
      .filter(({ group, now, after }) => blocked.has(group) && now === after)
      .map(({ path }) => path),
  };
}

/** Restores the bytes from before a run: the one named, or the newest that can be undone. */
export function undo(state: StateDirectory, wanted: string | undefined): Promise<UndoResult> {
  return asWriter(state, (rolledBack) => {
    const named = wanted === undefined ? undefined : findRun(state, wanted);
    const runs = runsMeantBy(state, named);
    // Rolling back a killed run is the undo that was asked for; the run before it must stay.
    const killed = runs.find(({ name }) => rolledBack?.folder === `${name}/journal`);
    if (killed && rolledBack) return { run: killed.id, restored: rolledBack.restored, refused: [], kept: [] };
    const run = runToUndo(runs, named);
    run.requireReadable();
    return undoRun(run);
  });
}
