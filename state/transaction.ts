import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Journal, JournalEntry } from "../schemas/stored.ts";
import { Problem } from "../scripts/lib/system/errors.ts";
import {
  readIfPresent,
  statIfPresent,
  syncFolders,
  whyOutOfBounds,
  writeAtomically,
  writeNewFile,
} from "../scripts/lib/system/files.ts";
import { sha256 } from "../scripts/lib/system/hash.ts";
import { warn } from "../scripts/lib/system/terminal.ts";
import { copyAttributes } from "./attributes.ts";
import { withDependents } from "./dependence.ts";
import { PENDING_JOURNAL, type StateDirectory, toStored } from "./directory.ts";
import { currentBytes, currentHash, isSameFile, swap } from "./swap.ts";

export const FINISHED_JOURNAL = "journal.json";

export interface FileChange {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
  group: number;
  /** For a file that does not exist now. */
  mode?: number | undefined;
}

/** What another program wrote, through a descriptor, to an inode that has lost its name. */
export interface LateWrite {
  path: string;
  keptIn: string;
}

const warnedOf = new Set<string>();

export function warnOfLateWrite({ path, keptIn }: LateWrite): void {
  if (warnedOf.has(keptIn)) return;
  warnedOf.add(keptIn);
  warn(`another program wrote to ${path} as it was replaced. What it wrote is kept in ${keptIn}`);
}

const changedMeanwhile = (path: string): Problem =>
  new Problem(`${path} changed while Tidyline was writing. Run the command again.`);

function removeIfEmpty(folder: string): void {
  if (statIfPresent(folder)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** One file of a journal, and the places where its versions are. */
interface Entry extends JournalEntry {
  target: string;
  staged: string;
  /** A copy of the bytes that were reviewed. */
  backup: string;
  /** The inode that the write took away. */
  replaced: string;
  /** The inode that rolling back took away. */
  withdrawn: string;
}

/** One journalled write of several files: the steps that make it, and those that take it back. */
export class Transaction {
  readonly #state: StateDirectory;
  readonly #journal: Journal;
  readonly #folder: string;
  readonly #entries: Entry[];

  constructor(state: StateDirectory, journal: Journal) {
    this.#state = state;
    this.#journal = journal;
    this.#folder = state.resolve(journal.folder);
    const tag = sha256(journal.folder).slice(0, 8);
    this.#entries = journal.entries.map((entry, index) => ({
      ...entry,
      target: join(state.root, entry.path),
      staged: join(state.root, dirname(entry.path), `.tidyline-${tag}-${index}.tmp`),
      backup: join(this.#folder, `${index}.before`),
      replaced: join(this.#folder, `${index}.replaced`),
      withdrawn: join(this.#folder, `${index}.withdrawn`),
    }));
  }

  /** The bytes that an entry's file had before. */
  backupOf(index: number): Buffer | null {
    const entry = this.#entries[index];
    return entry?.before ? this.#readBackup(entry) : null;
  }

  /** Every byte is on the disk before the first rename, so a full disk stops it with nothing changed. */
  write(changes: readonly FileChange[]): void {
    const { root } = this.#state;
    const pending = this.#state.resolve(PENDING_JOURNAL);
    this.#state.makeFolder(this.#journal.folder);
    for (const [index, { backup }] of this.#entries.entries()) {
      const bytes = changes[index]?.before;
      if (bytes) writeNewFile(backup, bytes, { mode: 0o600, durable: true });
    }
    writeAtomically(pending, toStored(this.#journal), { durable: true });
    syncFolders([this.#folder, dirname(this.#folder), this.#state.path]);
    for (const folder of this.#journal.folders) mkdirSync(join(root, folder), { recursive: true });
    for (const [index, entry] of this.#entries.entries()) this.#stage(entry, changes[index]?.after);
    this.#keepAttributes();
    for (const { path, before, after, staged, replaced } of this.#entries) {
      if (!swap(root, { path, expected: before, source: after && staged, keptAs: replaced }))
        throw changedMeanwhile(path);
    }
    // Rolling back gives that inode its name again, and so puts the save where it was meant to go.
    const [late] = this.lateWrites();
    if (late) throw changedMeanwhile(late.path);
    syncFolders(this.#entries.map(({ target }) => dirname(target)));
    renameSync(pending, join(this.#folder, FINISHED_JOURNAL));
  }

  /** Puts back the files that were replaced, and gives their paths. It may be killed and run again. */
  rollBack(keptGroups: ReadonlySet<number> = new Set()): string[] {
    const { root } = this.#state;
    const entries = this.#entries.filter(({ path }) => !whyOutOfBounds(root, path));
    const reached = new Set(this.#reached());
    // `force` forgives a missing file, but not a folder above it that has become a file.
    for (const { staged } of entries) if (statIfPresent(staged)) rmSync(staged);
    const restored = entries.filter((entry) =>
      this.#rollBackFile(entry, reached.has(entry), keptGroups.has(entry.group)),
    );
    this.removeEmptyFolders();
    rmSync(this.#state.resolve(PENDING_JOURNAL), { force: true });
    // On a full disk, backups of files that are as they were would keep it full.
    for (const { path, before, backup } of entries)
      if (currentHash(root, path) === before) rmSync(backup, { force: true });
    removeIfEmpty(this.#folder);
    return restored.map(({ path }) => path);
  }

  /** The groups that a killed run wrote whole and the user has worked on since, with those that go with them. */
  groupsBuiltOn(): Set<number> {
    const reached = new Set(this.#reached());
    const [changed, incomplete] = [new Set<number>(), new Set<number>()];
    for (const entry of this.#entries) {
      const now = currentHash(this.#state.root, entry.path);
      if (!reached.has(entry) || now === entry.before) incomplete.add(entry.group);
      else if (now !== entry.after) changed.add(entry.group);
    }
    const builtOn = [...changed].filter((group) => !incomplete.has(group));
    if (builtOn.length === 0) return new Set();
    const written = this.#entries
      .filter(({ group }) => !incomplete.has(group))
      .map(({ path, group, backup }) => ({
        path,
        group,
        before: readIfPresent(backup),
        after: currentBytes(this.#state.root, path),
      }));
    return new Set(withDependents(builtOn, written).keys());
  }

  removeEmptyFolders(): void {
    const { root } = this.#state;
    for (const folder of this.#journal.folders.toReversed())
      if (!whyOutOfBounds(root, folder)) removeIfEmpty(join(root, folder));
  }

  lateWrites(): LateWrite[] {
    return this.#entries.flatMap(({ path, before, replaced }) => writtenTo(path, replaced, before));
  }

  #readBackup({ path, before, backup }: Entry): Buffer {
    const bytes = readIfPresent(backup);
    if (bytes && sha256(bytes) === before) return bytes;
    throw new Problem(`the backup of ${path} in ${this.#folder} is damaged, so it was not restored.`);
  }

  #stage({ target, staged, mode }: Entry, bytes: Buffer | null | undefined): void {
    if (bytes) writeNewFile(staged, bytes, { mode, owner: statIfPresent(target), durable: true });
  }

  #keepAttributes(): void {
    const { root } = this.#state;
    const replacing = this.#entries.filter(({ before, after }) => before && after);
    copyAttributes(replacing.map(({ target, staged }) => [target, staged]));
    // If a staged file has been removed, `cp` makes an empty one.
    const lost = replacing.find(({ staged, after }) => currentHash(root, relative(root, staged)) !== after);
    if (lost) throw changedMeanwhile(lost.path);
  }

  /** Files are replaced in order, so from the first whose new bytes still wait, any change is the user's. */
  #reached(): Entry[] {
    const { root } = this.#state;
    const first = this.#entries.findIndex(
      ({ staged, target, after }) =>
        after &&
        currentHash(root, relative(root, staged)) === after &&
        !isSameFile(statIfPresent(staged), statIfPresent(target)),
    );
    return first === -1 ? this.#entries : this.#entries.slice(0, first);
  }

  #rollBackFile(entry: Entry, wasReached: boolean, isKept: boolean): boolean {
    const { root } = this.#state;
    const { path, before, after, backup, replaced, withdrawn } = entry;
    const wasNeverReplaced = isSameFile(statIfPresent(replaced), statIfPresent(entry.target));
    this.#dropLinksToLiveFile(entry);
    if (wasNeverReplaced) return false;
    const isAsWritten = wasReached && currentHash(root, path) === after;
    const isRestored = isAsWritten && !isKept && this.#restore(entry);
    this.#dropLinksToLiveFile(entry);
    if (!isRestored && currentHash(root, path) !== before) {
      const why = isAsWritten && isKept ? "was edited together with a file that has" : "has";
      warn(
        `${path} ${why} changed since, so it stays as it is.${before ? ` Its earlier contents: ${backup}` : ""}`,
      );
    }
    for (const late of [...writtenTo(path, replaced, before), ...writtenTo(path, withdrawn, after)])
      warnOfLateWrite(late);
    return isRestored;
  }

  #restore(entry: Entry): boolean {
    const { path, before, after, staged, replaced, withdrawn } = entry;
    const needsCopy = before !== null && !statIfPresent(replaced);
    if (needsCopy) this.#stage(entry, this.#readBackup(entry));
    const source = before && (needsCopy ? staged : replaced);
    rmSync(withdrawn, { force: true });
    const isRestored = swap(this.#state.root, { path, expected: after, source, keptAs: withdrawn });
    if (needsCopy) rmSync(staged, { force: true });
    return isRestored;
  }

  /** A second link left on a file would bar every later edit to it. */
  #dropLinksToLiveFile({ target, replaced, withdrawn }: Entry): void {
    for (const link of [replaced, withdrawn])
      if (isSameFile(statIfPresent(link), statIfPresent(target))) rmSync(link);
  }
}

function writtenTo(path: string, keptIn: string, hash: string | null): LateWrite[] {
  const bytes = readIfPresent(keptIn);
  return bytes && sha256(bytes) !== hash ? [{ path, keptIn }] : [];
}
