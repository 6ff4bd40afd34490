import { join } from "node:path";
import { v7 as uuidV7 } from "uuid";
import { Journal } from "../schemas/stored.ts";
import { Refusal } from "../scripts/lib/system/errors.ts";
import { readIfPresent } from "../scripts/lib/system/files.ts";
import { readStored, type StateDirectory } from "./directory.ts";
import { asWriter, currentHash, type FileChange, Transaction, writeChanges } from "./journal.ts";
import { findRun, JOURNAL_FILE, listRuns, type Run, UNDONE_STEP } from "./runs.ts";

export interface UndoResult {
  run: string;
  restored: string[];
  /** Changed since the run. */
  refused: string[];
  /** Unchanged, but edited together with a refused file. */
  kept: string[];
}

/** A pipe's id stands for the newest `apply` that ran in it. */
function runToUndo(state: StateDirectory, wanted: string | undefined): Run {
  const named = wanted === undefined ? undefined : findRun(state, wanted);
  const run = listRuns(state)
    .filter(({ id, readableRecord }) => !named || named.id === id || named.id === readableRecord?.options.run)
    .find((candidate) => candidate.canBeUndone);
  if (run) return run;
  throw new Refusal(
    named
      ? `${named.name} wrote nothing, or is undone already. \`tidyline runs\` shows what can be undone.`
      : "there is nothing to undo.",
  );
}

function undoRun(run: Run): UndoResult {
  const { state } = run;
  const journal = readStored(join(run.path, JOURNAL_FILE), Journal);
  if (!journal) throw new Refusal(`${run.name} has no journal, so it cannot be undone.`);
  const original = new Transaction(state, { ...journal, folder: `${run.name}/journal` });
  const pending = journal.entries
    .map((entry, index) => ({ ...entry, index, now: currentHash(state.root, entry.path) }))
    .filter(({ now, before }) => now !== before);
  const refused = pending.filter(({ now, after }) => now !== after);
  const blocked = new Set(refused.map(({ group }) => group));
  const changes: FileChange[] = pending
    .filter(({ group }) => !blocked.has(group))
    .map(({ path, index, group, mode }) => {
      const before = readIfPresent(join(state.root, path)) ?? null;
      return { path, before, after: original.backupOf(index), group, mode };
    });

  if (changes.length > 0) writeChanges(state, `${run.name}/undo-${uuidV7()}`, changes);
  original.removeEmptyFolders();
  original.warnOfLateWrites();
  if (refused.length === 0) run.completeStep(UNDONE_STEP);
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
    // Rolling back a killed run is the undo that was asked for; the run before it must stay.
    const killed = listRuns(state).find(({ name }) => rolledBack?.folder === `${name}/journal`);
    if (killed && rolledBack && [undefined, killed.id, killed.name].includes(wanted)) {
      return { run: killed.id, restored: rolledBack.restored, refused: [], kept: [] };
    }
    const run = runToUndo(state, wanted);
    run.requireReadable();
    return undoRun(run);
  });
}
