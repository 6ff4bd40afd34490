import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Deferral,
  Deferrals,
  PublishedPage,
  ServerAddress,
  Shown,
  StackRecord,
} from "../schemas/stack.ts";
import { FORMAT } from "../schemas/stored.ts";
import { compareText } from "../scripts/lib/system/collections.ts";
import { statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import { sha256 } from "../scripts/lib/system/hash.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";
import { holdersOf, ownTicket, withLock } from "./lock.ts";
import { EventLog } from "./stack-events.ts";

const HOME = "stack";
const RECORD = "stack.json";
const PAGE_DATA = "page.json";
const SHOWN = "shown.json";

/** What is stored of the stack under one branch prefix. */
export class StackStore {
  readonly state: StateDirectory;
  readonly prefix: string;
  readonly events: EventLog;
  readonly #name: string;

  constructor(state: StateDirectory, prefix: string) {
    this.state = state;
    this.prefix = prefix;
    // The hash keeps `a/b` apart from `a-b`.
    this.#name = `${HOME}/${prefix.replace(/\W+/g, "-").slice(0, 80)}-${sha256(prefix).slice(0, 6)}`;
    this.events = new EventLog(this.pathOf("threads.jsonl"));
  }

  pathOf(file: string): string {
    return this.state.resolve(`${this.#name}/${file}`);
  }

  /** Undefined before the first build. */
  read(): StackRecord | undefined {
    return readStored(this.pathOf(RECORD), StackRecord);
  }

  save(record: StackRecord): void {
    this.state.makeFolder(this.#name);
    writeAtomically(this.pathOf(RECORD), toStored(record), { durable: true });
  }

  /** The data of the published version. */
  readPage(): unknown {
    return readStored(this.pathOf(PAGE_DATA), PublishedPage);
  }

  savePage(json: string): void {
    writeAtomically(this.pathOf(PAGE_DATA), json, { durable: true });
  }

  shownReplies(): Set<string> {
    return new Set(readStored(this.pathOf(SHOWN), Shown)?.replies);
  }

  /** It takes no lock: an id that is lost to a race only has its reply read once more. */
  addShownReplies(ids: readonly string[]): void {
    const shown = this.shownReplies();
    const fresh = ids.filter((id) => !shown.has(id));
    if (fresh.length > 0)
      writeAtomically(this.pathOf(SHOWN), toStored({ format: FORMAT, replies: [...shown, ...fresh] }));
  }

  /** Differs whenever the published version or the threads do. */
  stamp(): string {
    return [this.pathOf(PAGE_DATA), this.events.path]
      .map(statIfPresent)
      .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
      .join();
  }

  whileLocked<Result>(work: () => Promise<Result>): Promise<Result> {
    return withLock(this.state, `${this.#name}/lock`, work);
  }

  async whileListening<Result>(work: () => Promise<Result>): Promise<Result> {
    const ticket = join(this.state.makeFolder(`${this.#name}/listeners`), ownTicket());
    writeFileSync(ticket, "");
    try {
      return await work();
    } finally {
      rmSync(ticket, { force: true });
    }
  }

  hasListener(): boolean {
    return holdersOf(this.state, `${this.#name}/listeners`).length > 0;
  }
}

/** The last built first. */
export function listStacks(state: StateDirectory): StackRecord[] {
  const home = state.resolve(HOME);
  return (statIfPresent(home) ? readdirSync(home) : [])
    .flatMap((name) => readStored(state.resolve(`${HOME}/${name}/${RECORD}`), StackRecord) ?? [])
    .sort((a, b) => compareText(b.builtAt, a.builtAt));
}

export const readDeferrals = (state: StateDirectory): Deferral[] =>
  readStored(state.resolve(`${HOME}/deferred.json`), Deferrals)?.deferred ?? [];

export function saveDeferrals(state: StateDirectory, deferred: Deferral[]): void {
  writeAtomically(join(state.makeFolder(HOME), "deferred.json"), toStored({ format: FORMAT, deferred }));
}

export const readServerAddress = (state: StateDirectory): ServerAddress | undefined =>
  readStored(state.resolve(`${HOME}/server.json`), ServerAddress);

export function saveServerAddress(state: StateDirectory, address: ServerAddress): void {
  writeAtomically(join(state.makeFolder(HOME), "server.json"), toStored(address), { mode: 0o600 });
}
