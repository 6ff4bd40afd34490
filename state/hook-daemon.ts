import { rmSync } from "node:fs";
import { join } from "node:path";
import { DaemonRecord } from "../schemas/hook.ts";
import { writeAtomically } from "../scripts/lib/system/files.ts";
import { readStored, type StateDirectory, toStored } from "./directory.ts";

/** The background process that was last started for this worktree. A copied folder's record is not its own. */
export function readDaemonRecord(state: StateDirectory): DaemonRecord | undefined {
  const record = readStored(state.resolve("hook/daemon.json"), DaemonRecord);
  return record?.root === state.root ? record : undefined;
}

export function writeDaemonRecord(state: StateDirectory, record: DaemonRecord): void {
  writeAtomically(join(state.makeFolder("hook"), "daemon.json"), toStored(record));
}

export function removeDaemonRecord(state: StateDirectory): void {
  rmSync(state.resolve("hook/daemon.json"), { force: true });
}
