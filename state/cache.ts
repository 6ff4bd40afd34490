import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FORMAT } from "../schemas/stored.ts";
import { once } from "../scripts/lib/system/collections.ts";
import { errorCode } from "../scripts/lib/system/errors.ts";
import { readIfPresent, statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import { hashOf, sha256 } from "../scripts/lib/system/hash.ts";
import { codeIdentity } from "../scripts/lib/system/installation.ts";
import type { StateDirectory } from "./directory.ts";

const MAX_BYTES = 128 * 1024 * 1024;

/** Results by key. Losing an entry costs time and nothing else. */
export interface Store {
  get(key: string): unknown;
  put(key: string, value: unknown): void;
}

export const noStore: Store = { get: () => undefined, put: () => undefined };

const codeHash = once(() => sha256(codeIdentity()));

/** A key that also covers the code that computes the result. */
export const resultKey = (...inputs: unknown[]): string => hashOf([FORMAT, codeHash(), inputs]).slice(0, 32);

/** One JSON file a result, in a folder of the state directory. */
export class FolderStore implements Store {
  readonly #path: string;
  readonly #prepare: () => void;

  constructor(state: StateDirectory, name: string) {
    this.#path = state.resolve(name);
    this.#prepare = once(() => trim(state.makeFolder(name)));
  }

  get(key: string): unknown {
    const bytes = readIfPresent(join(this.#path, `${key}.json`));
    try {
      return bytes && JSON.parse(bytes.toString());
    } catch {
      // A power cut can leave an entry empty; it is computed again.
      return undefined;
    }
  }

  put(key: string, value: unknown): void {
    this.#prepare();
    writeAtomically(join(this.#path, `${key}.json`), JSON.stringify(value));
  }
}

/** Drops the oldest entries beyond the size cap. */
function trim(folder: string): void {
  const entries = readdirSync(folder).flatMap((name) => {
    const stats = statIfPresent(join(folder, name));
    return stats ? [{ name, size: stats.size, age: -stats.mtimeMs }] : [];
  });
  let total = 0;
  for (const { name, size } of entries.sort((a, b) => a.age - b.age)) {
    total += size;
    if (total > MAX_BYTES) rmSync(join(folder, name), { force: true });
  }
}

/** The cache that runs share. It gives up writing, rather than fail a run, on a full or read-only disk. */
export function openCache(state: StateDirectory): Store {
  const store = new FolderStore(state, "cache");
  let isWritable = true;
  return {
    get: (key) => store.get(key),
    put(key, value) {
      try {
        if (isWritable) store.put(key, value);
      } catch (error) {
        if (!errorCode(error)) throw error;
        isWritable = false;
      }
    },
  };
}
