import { join, posix } from "node:path";
import { FORMAT, Journal } from "../schemas/stored.ts";
import { describeError, Problem } from "../scripts/lib/system/errors.ts";
import { statIfPresent } from "../scripts/lib/system/files.ts";
import { sha256 } from "../scripts/lib/system/hash.ts";
import { onInterruption } from "../scripts/lib/system/interruption.ts";
import { warn } from "../scripts/lib/system/terminal.ts";
import { count, listSome } from "../scripts/lib/system/words.ts";
import { PENDING_JOURNAL, readStored, type StateDirectory } from "./directory.ts";
import { withLock } from "./lock.ts";
import { JOURNAL_FILE, listRuns } from "./runs.ts";
import { removeStaleTemporaries } from "./stale-temporaries.ts";
import { type FileChange, Transaction, warnOfLateWrite } from "./transaction.ts";

const NEW_FILE_MODE = 0o644;

function missingFolders(root: string, path: string): string[] {
  const parent = posix.dirname(path);
  return statIfPresent(join(root, parent)) ? [] : [...missingFolders(root, parent), parent];
}

function rollBack(state: StateDirectory, transaction: Transaction, keptGroups?: Set<number>): string[] {
  try {
    return transaction.rollBack(keptGroups);
  } catch (error) {
    if (error instanceof Problem)
      throw new Problem(
        `${error.message} To go on with the files as they are, delete ${state.resolve(PENDING_JOURNAL)}`,
      );
    throw new Problem(
      `a change is half written. Fix this error, then run \`tidyline undo\`: ${describeError(error)}`,
    );
  }
}

/** Writes all the changes or none, with their backups in `folder`. Call it inside `asWriter`. */
export function writeChanges(state: StateDirectory, folder: string, changes: readonly FileChange[]): void {
  const entries = changes.map(({ path, before, after, group, mode = NEW_FILE_MODE }) => ({
    path,
    before: before && sha256(before),
    after: after && sha256(after),
    mode: (statIfPresent(join(state.root, path))?.mode ?? mode) & 0o7777,
    group,
  }));
  const folders = [...new Set(changes.flatMap(({ path }) => missingFolders(state.root, path)))];
  const transaction = new Transaction(state, { format: FORMAT, folder, entries, folders });
  try {
    transaction.write(changes);
  } catch (error) {
    rollBack(state, transaction);
    throw new Problem(`no file was changed: ${describeError(error)}`);
  }
}

interface RolledBack {
  folder: string;
  restored: string[];
}

function recover(state: StateDirectory): RolledBack | undefined {
  const pending = readStored(state.resolve(PENDING_JOURNAL), Journal);
  if (!pending) return undefined;
  const transaction = new Transaction(state, pending);
  const restored = rollBack(state, transaction, transaction.groupsBuiltOn());
  const which = restored.length > 0 ? `: ${listSome(restored)}` : "";
  warn(`rolled back an unfinished write, restoring ${count(restored.length, "file")}${which}.`);
  return { folder: pending.folder, restored };
}

/**
 * Runs `work` as the only writer of source files, after rolling back what a killed one left. It is
 * synchronous, so a signal that has a listener waits for its end.
 */
export async function asWriter<Result>(
  state: StateDirectory,
  work: (rolledBack?: RolledBack) => Result,
): Promise<Result> {
  let hasBegun = false;
  const stopListening = onInterruption(() => {
    if (hasBegun) warn("interrupted, and no file is half written. `tidyline runs` shows what can be undone.");
  });
  try {
    return await withLock(state, "lock", () => {
      hasBegun = true;
      const rolledBack = recover(state);
      removeStaleTemporaries(state);
      const lastWritten = listRuns(state).find((run) => run.has(JOURNAL_FILE));
      for (const late of lastWritten?.lateWrites() ?? []) warnOfLateWrite(late);
      return work(rolledBack);
    });
  } finally {
    await stopListening();
  }
}

/** For a command that will write, before it reads: a half-written tree must not be reviewed. */
export async function recoverUnfinishedWrite(state: StateDirectory): Promise<void> {
  if (statIfPresent(state.resolve(PENDING_JOURNAL))) await asWriter(state, () => undefined);
}
