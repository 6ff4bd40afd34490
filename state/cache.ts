import { errorCode } from "../scripts/lib/system/errors.ts";
import type { StateDirectory } from "./directory.ts";
import { FolderStore } from "./folder-store.ts";
import { PackedStore } from "./packed-store.ts";
import type { Store } from "./store.ts";

const FOLDER = "cache";

/** It gives up, rather than fail a run, on a full, read-only or unreadable disk. */
function forgiving(store: Store): Store {
  const untilFault = <Args extends unknown[]>(action: (...args: Args) => unknown) => {
    let hasFailed = false;
    return (...args: Args): unknown => {
      try {
        return hasFailed ? undefined : action(...args);
      } catch (error) {
        if (!errorCode(error)) throw error;
        hasFailed = true;
        return undefined;
      }
    };
  };
  return {
    get: untilFault((key: string) => store.get(key)),
    put: untilFault((key: string, value: unknown) => store.put(key, value)),
  };
}

/** The results that runs share. */
export const openCache = (state: StateDirectory): Store => forgiving(new PackedStore(state, FOLDER));

/** The models' answers that runs share. */
export const openAnswerCache = (state: StateDirectory): Store => forgiving(new FolderStore(state, FOLDER));
