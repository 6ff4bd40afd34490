import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { once } from "../scripts/lib/system/collections.ts";
import { readIfPresent, statIfPresent, writeAtomically } from "../scripts/lib/system/files.ts";
import type { StateDirectory } from "./directory.ts";
import { MAX_STORED_BYTES, type Store } from "./store.ts";

/** One JSON file a result. For models' answers, which are few, are paid for, and outlive a release. */
export class FolderStore implements Store {
  readonly #path: string;
  readonly #prepare: () => void;

  constructor(state: StateDirectory, name: string) {
    this.#path = state.resolve(name);
    this.#prepare = once(() => trimFolder(state.makeFolder(name)));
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

/** Drops the oldest files beyond the size cap. */
export function trimFolder(folder: string): void {
  const entries = readdirSync(folder).flatMap((name) => {
    const stats = statIfPresent(join(folder, name));
    return stats ? [{ name, size: stats.size, age: -stats.mtimeMs }] : [];
  });
  let total = 0;
  for (const { name, size } of entries.sort((a, b) => a.age - b.age)) {
    total += size;
    if (total > MAX_STORED_BYTES) rmSync(join(folder, name), { force: true });
  }
}
