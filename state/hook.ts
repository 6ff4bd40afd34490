import { join } from "node:path";
import { HookFile } from "../schemas/hook.ts";
import { writeAtomically } from "../scripts/lib/system/files.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";
import { withLock } from "./lock.ts";

const HOOK_FILE = "hook.json";

/** Covers all that the hook stores. `work` is synchronous, so that it also excludes others in this process. */
export const withHookLock = <Result>(state: StateDirectory, work: () => Result): Promise<Result> =>
  withLock(state, "hook/lock", work);

export const readHookFile = (state: StateDirectory): HookFile =>
  readStored(state.resolve(HOOK_FILE), HookFile) ?? HookFile.parse({});

export const updateHookFile = <Result>(
  state: StateDirectory,
  change: (file: HookFile) => Result,
): Promise<Result> =>
  withHookLock(state, () => {
    const file = readHookFile(state);
    const result = change(file);
    writeAtomically(join(state.path, HOOK_FILE), toStored(file));
    return result;
  });
