import { errorCode } from "../scripts/lib/system/errors.ts";
import type { StateDirectory } from "./directory.ts";
import { FolderStore } from "./folder-store.ts";
import { PackedStore } from "./packed-store.ts";
import type { Store } from "./store.ts";

const FOLDER = "cache";

/** It gives up writing, rather than fail a run, on a full or read-only disk. */
function forgiving(store: Store): Store {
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

/** The results that runs share. */
export const openCache = (state: StateDirectory): Store => forgiving(new PackedStore(state, FOLDER));

/** The models' answers that runs share. */
export const openAnswerCache = (state: StateDirectory): Store => forgiving(new FolderStore(state, FOLDER));
