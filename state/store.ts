import { FORMAT } from "../schemas/stored.ts";
import { once } from "../scripts/lib/system/collections.ts";
import { hashOf, sha256 } from "../scripts/lib/system/hash.ts";
import { codeIdentity } from "../scripts/lib/system/installation.ts";

export const MAX_STORED_BYTES = 128 * 1024 * 1024;
export const KEY_LENGTH = 32;

/** Results by key. Losing an entry costs time and nothing else. */
export interface Store {
  get(key: string): unknown;
  put(key: string, value: unknown): void;
}

export const noStore: Store = { get: () => undefined, put: () => undefined };

export const codeHash = once(() => sha256(codeIdentity()));

/** A key that also covers the code that computes the result. */
export const resultKey = (...inputs: unknown[]): string =>
  hashOf([FORMAT, codeHash(), inputs]).slice(0, KEY_LENGTH);
