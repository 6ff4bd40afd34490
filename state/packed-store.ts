import { appendFileSync, closeSync, constants, openSync } from "node:fs";
import { join } from "node:path";
import { once } from "../scripts/lib/system/collections.ts";
import { readIfPresent, statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import type { StateDirectory } from "./directory.ts";
import { trimFolder } from "./folder-store.ts";
import { codeHash, KEY_LENGTH, MAX_STORED_BYTES, type Store } from "./store.ts";

const LINE_FEED = 10;
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;
/** Every run reads the whole pack, so it is rewritten once it holds this much that is of no use. */
const MOST_WASTED_BYTES = 8 * 1024 * 1024;

/** The last line for each key, oldest first. A line starts with its line feed, which ends one that was cut short. */
function linesByKey(pack: Buffer): Map<string, Buffer> {
  const lines = new Map<string, Buffer>();
  for (let start = pack.indexOf(LINE_FEED); start >= 0; ) {
    const next = pack.indexOf(LINE_FEED, start + 1);
    const key = pack.toString("latin1", start + 1, start + 1 + KEY_LENGTH);
    lines.delete(key);
    lines.set(key, pack.subarray(start, next < 0 ? undefined : next));
    start = next;
  }
  return lines;
}

function newestWithin(lines: Iterable<Buffer>, bytes: number): Buffer[] {
  let total = 0;
  const fits = (line: Buffer): boolean => {
    total += line.length;
    return total <= bytes;
  };
  return [...lines].reverse().filter(fits).reverse();
}

/**
 * Many small results in one file, a line for each. Processes and threads append to it without a lock.
 * Each release has its own file, since no other could use its results.
 */
export class PackedStore implements Store {
  readonly #state: StateDirectory;
  readonly #folder: string;
  readonly #path = once(() => join(this.#state.resolve(this.#folder), `${codeHash().slice(0, 16)}.pack`));
  readonly #pack = once(() => readIfPresent(this.#path()) ?? Buffer.alloc(0));
  readonly #lines = once(() => linesByKey(this.#pack()));
  readonly #prepare = once(() => this.#makeRoom());

  constructor(state: StateDirectory, folder: string) {
    this.#state = state;
    this.#folder = folder;
  }

  get(key: string): unknown {
    const line = this.#lines().get(key);
    try {
      return line && JSON.parse(line.toString("utf8", 1 + KEY_LENGTH))[0];
    } catch {
      // A kill or a full disk can cut a line short. Its brackets show that, and the result is computed again.
      return undefined;
    }
  }

  put(key: string, value: unknown): void {
    this.#prepare();
    const line = Buffer.from(`\n${key}${JSON.stringify([value])}`);
    this.#lines().set(key, line);
    const descriptor = openSync(this.#path(), APPEND);
    try {
      appendFileSync(descriptor, line);
    } catch (error) {
      throw Object.assign(error as Error, { path: this.#path() });
    } finally {
      closeSync(descriptor);
    }
  }

  #makeRoom(): void {
    const folder = this.#state.makeFolder(this.#folder);
    if (!statIfPresent(this.#path())) trimFolder(folder);
    const size = this.#pack().length;
    const kept = newestWithin(this.#lines().values(), size > MAX_STORED_BYTES ? MAX_STORED_BYTES / 2 : size);
    const keptBytes = kept.reduce((sum, { length }) => sum + length, 0);
    if (size - keptBytes > MOST_WASTED_BYTES) writeAtomically(this.#path(), Buffer.concat(kept));
  }
}
