import { linkSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { FORMAT, Journal, type JournalEntry } from "../schemas/stored.ts";
import { describeError, Problem } from "../scripts/lib/system/errors.ts";
import {
  readIfPresent,
  statIfPresent,
  whyOutOfBounds,
  writeAtomically,
  writeNewFile,
} from "../scripts/lib/system/files.ts";
import { sha256 } from "../scripts/lib/system/hash.ts";
import { warn } from "../scripts/lib/system/terminal.ts";
import { count, listSome } from "../scripts/lib/system/words.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";
import { withLock } from "./lock.ts";

/** Exists from before the first write until after the last, when it moves in with its backups. */
const PENDING = "journal.pending.json";
const NEW_FILE_MODE = 0o644;

export interface FileChange {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
  group: number;
  /** For a file that does not exist now. */
  mode?: number | undefined;
}

/** The hash of a file's bytes now, null when there is none, and undefined when something else is there. */
export function currentHash(root: string, path: string): string | null | undefined {
  if (whyOutOfBounds(root, path)) return undefined;
  const stats = statIfPresent(join(root, path));
  if (stats && !stats.isFile()) return undefined;
  const bytes = readIfPresent(join(root, path));
  return bytes ? sha256(bytes) : null;
}

/** One journalled write of several files: the steps that make it, and those that take it back. */
export class Transaction {
  readonly #state: StateDirectory;
  readonly #journal: Journal;

  constructor(state: StateDirectory, journal: Journal) {
    this.#state = state;
    this.#journal = journal;
  }

  /** The bytes that an entry's file had before. */
  backupOf(index: number): Buffer | null {
    const entry = this.#journal.entries[index];
    if (!entry?.before) return null;
    const bytes = readIfPresent(this.#stored(`${index}.before`));
    if (bytes && sha256(bytes) === entry.before) return bytes;
    throw new Problem(
      `the backup of ${entry.path} in ${this.#stored("")} is damaged, so nothing was restored.`,
    );
  }

  /** Every byte is on the disk before the first rename, so a full disk stops it with nothing changed. */
  write(changes: readonly FileChange[]): void {
    const { root } = this.#state;
    this.#state.makeFolder(this.#journal.folder);
    for (const [index, { before }] of changes.entries()) {
      if (before) writeNewFile(this.#stored(`${index}.before`), before, { mode: 0o600, durable: true });
    }
    writeAtomically(this.#state.resolve(PENDING), toStored(this.#journal), { durable: true });
    for (const folder of this.#journal.folders) mkdirSync(join(root, folder));
    for (const [index, entry] of this.#journal.entries.entries())
      this.#stage(index, entry, changes[index]?.after);
    for (const [index, entry] of this.#journal.entries.entries()) this.#replace(index, entry);
    renameSync(this.#state.resolve(PENDING), this.#stored("journal.json"));
    this.warnOfLateWrites();
  }

  /** Puts back the files that were replaced, and gives their paths. */
  rollBack(): string[] {
    const { root } = this.#state;
    const entries = [...this.#journal.entries.entries()].filter(
      ([, { path }]) => !whyOutOfBounds(root, path),
    );
    const restored = [];
    // `force` forgives a missing file, but not a folder above it that has become a file.
    for (const staged of entries.map(([index, entry]) => this.#staged(index, entry)))
      if (statIfPresent(staged)) rmSync(staged);
    for (const [index, entry] of entries) {
      const now = currentHash(root, entry.path);
      if (now === entry.after) {
        this.#restore(index, entry);
        restored.push(entry.path);
      } else if (now !== entry.before) {
        warn(
          `${entry.path} has changed since, so it stays. Its earlier bytes: ${this.#stored(`${index}.before`)}`,
        );
      }
      this.#dropLinkToLiveFile(index, entry);
    }
    this.removeEmptyFolders();
    rmSync(this.#state.resolve(PENDING), { force: true });
    return restored;
  }

  removeEmptyFolders(): void {
    const { root } = this.#state;
    for (const folder of this.#journal.folders.toReversed()) {
      const path = join(root, folder);
      const isOurs = !whyOutOfBounds(root, folder) && statIfPresent(path)?.isDirectory();
      if (isOurs && readdirSync(path).length === 0) rmdirSync(path);
    }
  }

  /** An editor that held a file open writes to the inode that was replaced. */
  warnOfLateWrites(): void {
    for (const [index, { path, before }] of this.#journal.entries.entries()) {
      const replaced = this.#stored(`${index}.replaced`);
      const bytes = readIfPresent(replaced);
      if (bytes && sha256(bytes) !== before) {
        warn(`another program wrote to ${path} as it was replaced. What it wrote is kept in ${replaced}`);
      }
    }
  }

  #stage(index: number, entry: JournalEntry, bytes: Buffer | null | undefined): void {
    if (!bytes) return;
    const owner = statIfPresent(this.#target(entry));
    writeNewFile(this.#staged(index, entry), bytes, { mode: entry.mode, owner, durable: true });
  }

  #replace(index: number, entry: JournalEntry): void {
    if (entry.before) this.#keepInode(index, entry);
    if (currentHash(this.#state.root, entry.path) !== entry.before) {
      throw new Problem(`${entry.path} changed while Tidyline was writing. Run the command again.`);
    }
    if (entry.after) renameSync(this.#staged(index, entry), this.#target(entry));
    else rmSync(this.#target(entry));
  }

  #keepInode(index: number, entry: JournalEntry): void {
    try {
      linkSync(this.#target(entry), this.#stored(`${index}.replaced`));
    } catch {
      // Some file systems have no hard links; the copy still holds the bytes that were reviewed.
    }
  }

  #restore(index: number, entry: JournalEntry): void {
    const replaced = this.#stored(`${index}.replaced`);
    if (!entry.before) {
      rmSync(this.#target(entry));
    } else if (statIfPresent(replaced)) {
      renameSync(replaced, this.#target(entry));
    } else {
      this.#stage(index, entry, this.backupOf(index));
      renameSync(this.#staged(index, entry), this.#target(entry));
    }
  }

  /** A second link left on a file that was never replaced would bar every later edit to it. */
  #dropLinkToLiveFile(index: number, entry: JournalEntry): void {
    const replaced = this.#stored(`${index}.replaced`);
    const inode = statIfPresent(replaced)?.ino;
    if (inode !== undefined && inode === statIfPresent(this.#target(entry))?.ino) rmSync(replaced);
  }

  #target(entry: JournalEntry): string {
    return join(this.#state.root, entry.path);
  }

  #staged(index: number, entry: JournalEntry): string {
    return join(
      dirname(this.#target(entry)),
      `.tidyline-${sha256(this.#journal.folder).slice(0, 8)}-${index}.tmp`,
    );
  }

  #stored(name: string): string {
    return join(this.#state.path, this.#journal.folder, name);
  }
}

function missingFolders(root: string, path: string): string[] {
  const parent = posix.dirname(path);
  return statIfPresent(join(root, parent)) ? [] : [...missingFolders(root, parent), parent];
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
    transaction.rollBack();
    // On a full disk, backups of files that are as they were would keep it full.
    const isIntact = entries.every(({ path, before }) => currentHash(state.root, path) === before);
    if (isIntact) rmSync(state.resolve(folder), { recursive: true, force: true });
    throw new Problem(`no file was changed: ${describeError(error)}`);
  }
}

interface RolledBack {
  folder: string;
  restored: string[];
}

function recover(state: StateDirectory): RolledBack | undefined {
  const pending = readStored(state.resolve(PENDING), Journal);
  if (!pending) return undefined;
  const restored = new Transaction(state, pending).rollBack();
  const which = restored.length > 0 ? `: ${listSome(restored)}` : "";
  warn(`rolled back an unfinished write, restoring ${count(restored.length, "file")}${which}.`);
  return { folder: pending.folder, restored };
}

/** Runs `work` as the only writer of source files, after rolling back what a killed one left. */
export const asWriter = <Result>(
  state: StateDirectory,
  work: (rolledBack?: RolledBack) => Result,
): Promise<Result> => withLock(state, "lock", () => work(recover(state)));

/** For a command that will write, before it reads: a half-written tree must not be reviewed. */
export async function recoverUnfinishedWrite(state: StateDirectory): Promise<void> {
  if (statIfPresent(state.resolve(PENDING))) await asWriter(state, () => undefined);
}
