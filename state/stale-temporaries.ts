import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isMissing } from "../scripts/lib/system/errors.ts";
import { writerOfTemporary } from "../scripts/lib/system/files.ts";
import { isRunning } from "../scripts/lib/system/processes.ts";
import type { StateDirectory } from "./directory.ts";
import { listRuns } from "./runs.ts";

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** Removes the temporary files and folders of killed processes. The cache drops its own as they age. */
export function removeStaleTemporaries(state: StateDirectory): void {
  for (const folder of [state.path, ...listRuns(state).map(({ path }) => path)]) {
    for (const name of namesIn(folder)) {
      const writer = writerOfTemporary(name);
      if (writer && !isRunning(writer)) rmSync(join(folder, name), { recursive: true, force: true });
    }
  }
}
